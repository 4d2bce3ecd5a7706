// Package process runs programs so that none of them, and nothing that they start,
// outlives the command.
package process

import (
	"bytes"
	"cmp"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// Run runs a command that was made with exec.CommandContext.
func Run(cmd *exec.Cmd) error {
	cmd.WaitDelay = time.Second
	defer confine(cmd)()
	return cmd.Run()
}

// Output returns what a command prints. Its error has the command's own words,
// after those in what.
func Output(cmd *exec.Cmd, what string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := Run(cmd); err != nil {
		return nil, fmt.Errorf("%s failed:\n%s", what, cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return stdout.Bytes(), nil
}

// Package extract builds the extractor inside a provider's module, and runs it.
// An overlay adds the files, so nothing is written there, and the provider's own
// framework, vendor folder and build cache are used.
package extract

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/discover"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/extract/extractor"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/process"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
)

// TimeLimit is how long the provider's init, constructors and schema methods may
// take together.
var TimeLimit = time.Minute

// All returns the snapshot of each provider, and the findings of the schema rules.
func All(ctx context.Context, m *module.Module, providers []discover.Provider) (snapshots []*snapshot.Provider, found []finding.Finding, _ error) {
	for _, p := range providers {
		out, err := one(ctx, m, p)
		if err != nil {
			return nil, nil, err
		}
		snapshots, found = append(snapshots, out.Provider), append(found, out.Findings...)
	}
	return snapshots, found, nil
}

func one(ctx context.Context, m *module.Module, p discover.Provider) (*extractor.Output, error) {
	dir, err := os.MkdirTemp(m.Temp, "extract")
	if err != nil {
		return nil, err
	}
	framework, err := m.FrameworkVersion()
	if err != nil {
		return nil, err
	}
	overlay, target, err := writeOverlay(dir, p, framework, m.Overlay)
	if err != nil {
		return nil, err
	}
	program := filepath.Join(dir, "extractor.exe")
	if _, err := m.Go(ctx, slices.Concat([]string{"build", "-ldflags=-s -w", "-o", program}, m.BuildFlags(), []string{"-overlay", overlay, target})...); err != nil {
		return nil, fmt.Errorf("cannot build a program that calls %s: %w", p.Flag, err)
	}
	out, err := execute(ctx, program, dir, m.Env())
	if err != nil {
		return nil, fmt.Errorf("cannot get the schemas from %s: %w", p.Flag, err)
	}
	return out, nil
}

func execute(ctx context.Context, program, dir string, env []string) (*extractor.Output, error) {
	ctx, cancel := context.WithTimeout(ctx, TimeLimit)
	defer cancel()
	file := filepath.Join(dir, "output.json")
	var printed tail
	cmd := exec.CommandContext(ctx, program)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(env, "PWD="+dir, extractor.OutputVariable+"="+file), &printed, &printed
	runErr := process.Run(cmd)
	encoded, err := os.ReadFile(file)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, fmt.Errorf("an init function, a constructor or a schema method hangs: they had not finished after %v%s", TimeLimit, &printed)
	case err != nil:
		return nil, fmt.Errorf("an init function, a constructor or a schema method ended the program (%w). If the constructor needs real arguments, give them with -provider%s", cmp.Or(runErr, errors.New("exit status 0")), &printed)
	}
	out := new(extractor.Output)
	if err := json.Unmarshal(encoded, out); err != nil {
		return nil, err
	}
	out.Provider.Link()
	return out, nil
}

// tail keeps the end of what a program prints.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	const most = 4000
	t.text = append(t.text, p...)
	t.text = t.text[max(0, len(t.text)-most):]
	return len(p), nil
}

func (t *tail) String() string {
	if text := strings.TrimSpace(string(t.text)); text != "" {
		return "\nIt printed:\n" + text
	}
	return ""
}

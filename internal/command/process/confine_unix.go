//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// confine puts cmd in a process group whose leader kills the group when its
// standard input ends. We hold the other end, so that happens even after a SIGKILL,
// which we cannot catch. The result ends it.
func confine(cmd *exec.Cmd) (end func()) {
	leader := exec.Command("/bin/sh", "-c", "read line; kill -s KILL 0")
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := leader.StdinPipe()
	if err != nil || leader.Start() != nil {
		// With no shell, only the program itself is killed, when its context ends.
		return func() {}
	}
	cmd.SysProcAttr, cmd.Cancel = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Process.Pid}, input.Close
	// It may be closed already, and the leader always dies of its own signal.
	return func() { _, _ = input.Close(), leader.Wait() }
}

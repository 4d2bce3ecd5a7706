//go:build !unix

package process

import "os/exec"

// confine does nothing where there are no process groups. A program is killed when
// its context ends, and the console sends Ctrl-C to those that it started.
func confine(*exec.Cmd) (end func()) { return func() {} }

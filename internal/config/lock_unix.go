//go:build unix

package config

import (
	"errors"
	"os"
	"syscall"
	"time"
)

// lock makes the runs in one folder take turns. It leaves no file, and ends with
// the process. Where it cannot be had, the check in rewrite.Replace remains.
func lock(folder string) (unlock func()) {
	f, err := os.Open(folder)
	if err != nil {
		return func() {}
	}
	// The holder may be a script that waits for us, as with "flock . schemacheck".
	const patience, pause = 10 * time.Second, 10 * time.Millisecond
	for range patience / pause {
		if !errors.Is(syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
			break
		}
		time.Sleep(pause)
	}
	return func() { _ = f.Close() }
}

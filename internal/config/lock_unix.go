//go:build unix

package config

import (
	"io/fs"
	"os"
	"syscall"
)

// lock makes the runs in one folder take turns. It leaves no file, and ends with
// the process. A file system that has no locks is left to the check in replace.
func lock(folder string) (unlock func()) {
	f, err := os.Open(folder)
	if err != nil {
		return func() {}
	}
	_ = syscall.Flock(int(f.Fd()), syscall.LOCK_EX)
	return func() { _ = f.Close() }
}

// keepOwner matters to root, as in a container. Anyone else may be refused, and
// then owns the file as after any editor.
func keepOwner(f *os.File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok {
		_ = f.Chown(int(stat.Uid), int(stat.Gid))
	}
}

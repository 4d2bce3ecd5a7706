//go:build !unix

package config

import (
	"io/fs"
	"os"
)

// lock does nothing where a folder cannot be locked. The check in replace remains.
func lock(string) (unlock func()) { return func() {} }

func keepOwner(*os.File, fs.FileInfo) {}

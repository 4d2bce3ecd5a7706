//go:build !unix

package config

// lock does nothing where a folder cannot be locked. The check in rewrite.Replace remains.
func lock(string) (unlock func()) { return func() {} }

// Package rewrite replaces the content of a user's file, whole or not at all.
package rewrite

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrEdited says that the file no longer has the content that was expected.
var ErrEdited = errors.New("another program is changing it")

// Replace gives a file new content, whole or not at all, if it still has the old.
func Replace(file string, old, content []byte) error {
	file = FollowLinks(file)
	// The name is fixed, so that the next run removes what a killed one left.
	draft := file + ".schemacheck-draft"
	if err := os.Remove(draft); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err := writeLike(file, draft, content)
	if now, _ := os.ReadFile(file); err == nil && !bytes.Equal(now, old) {
		err = ErrEdited
	}
	if err == nil {
		err = os.Rename(draft, file)
	}
	if err != nil {
		// There may be none to remove.
		_ = os.Remove(draft)
	}
	return err
}

// writeLike writes a new file that has the mode and owner of the model, if that
// exists. It fails if the model is not ours to write.
func writeLike(model, name string, content []byte) error {
	var like fs.FileInfo
	if existing, err := os.OpenFile(model, os.O_WRONLY, 0); err == nil {
		like, err = existing.Stat()
		if err := errors.Join(err, existing.Close()); err != nil {
			return err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	out, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if like != nil {
		keepOwner(out, like)
		err = out.Chmod(like.Mode())
	}
	if err == nil {
		_, err = out.Write(content)
	}
	return errors.Join(err, out.Sync(), out.Close())
}

// FollowLinks returns the file that a link leads to, also if that is yet to be made.
func FollowLinks(file string) string {
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(file)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		file = target
	}
	return file
}

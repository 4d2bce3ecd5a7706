package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Update changes the entries of the file in a module's root, and returns what it
// then holds. The plan is given what it holds at that moment, and may be called
// again if someone else writes it meanwhile. The writing runs inside hold.
func Update(root string, plan func(*Config) Change, hold func(func() error) error) (*Config, error) {
	path, err := pathIn(root)
	if err != nil {
		return nil, err
	}
	defer lock(filepath.Dir(followLinks(path)))()
	const attempts = 5
	for range attempts {
		before, err := Read(root)
		if err != nil {
			return nil, err
		}
		change := plan(before)
		if len(change.Add)+len(change.Drop) == 0 {
			return before, nil
		}
		after, err := before.changed(change)
		if err == nil {
			err = hold(func() error { return replace(before.path, before.saved, after.saved) })
		}
		if err == nil {
			return after, nil
		} else if !errors.Is(err, errEdited) {
			return nil, fmt.Errorf("cannot write %s, which is as it was: %w", before.Name(), err)
		}
	}
	return nil, fmt.Errorf("cannot write %s: %w", filepath.Base(path), errEdited)
}

// errEdited comes of an editor, which takes no lock.
var errEdited = errors.New("another program keeps changing it")

// replace gives a file new content, whole or not at all, if it still has the old.
func replace(file string, old, content []byte) error {
	file = followLinks(file)
	// Only the holder of the lock uses this name, and it removes what a killed run left.
	draft := file + ".schemacheck-draft"
	if err := os.Remove(draft); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err := writeLike(file, draft, content)
	if now, _ := os.ReadFile(file); err == nil && !bytes.Equal(now, old) {
		err = errEdited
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

// followLinks returns the file that a link leads to, also if that is yet to be made.
func followLinks(file string) string {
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

package config

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rewrite"
)

// Update changes the entries of the file in a module's root, and returns what it
// then holds. The plan is given what it holds at that moment, and may be called
// again if someone else writes it meanwhile. The writing runs inside hold.
func Update(root string, plan func(*Config) Change, hold func(func() error) error) (*Config, error) {
	path, err := pathIn(root)
	if err != nil {
		return nil, err
	}
	defer lock(filepath.Dir(rewrite.FollowLinks(path)))()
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
			err = hold(func() error { return rewrite.Replace(before.path, before.saved, after.saved) })
		}
		if err == nil {
			return after, nil
		} else if !errors.Is(err, rewrite.ErrEdited) {
			return nil, fmt.Errorf("cannot write %s, which is as it was: %w", before.Name(), err)
		}
	}
	return nil, fmt.Errorf("cannot write %s: %w", filepath.Base(path), rewrite.ErrEdited)
}

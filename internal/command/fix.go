package command

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/repair"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/report"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rewrite"
)

// fixer applies the certain patches. It checks the module as it would be with them, and
// only then writes a file.
type fixer struct {
	module *module.Module
	opts   Options
	// after is the analysis with the admitted patches.
	before, after *analysis
	// saved holds the content of each file that has a patch.
	saved map[string][]byte
	// admitted holds the findings, as they are shown, whose patches have passed.
	admitted []finding.Finding
	// members gives, for a patch, all the findings that it is to cure.
	members map[string][]finding.Finding
	changes []report.Change
	// refusals holds a sentence for each patch that has not passed.
	refusals []string
}

func patchKey(f finding.Finding) string { return fmt.Sprint(f.Patch.Edits) }

func (x *fixer) run(ctx context.Context) (err error) {
	shown, _ := x.before.patched(x.opts)
	x.saved, x.members = map[string][]byte{}, map[string][]finding.Finding{}
	for _, f := range shown {
		if f.Patch != nil {
			x.members[patchKey(f)] = append(x.members[patchKey(f)], f)
		}
	}
	var certain []finding.Finding
	taken := map[string]bool{}
	for _, f := range report.Group(shown) {
		if !f.Patch.IsCertain() || taken[patchKey(f)] {
			continue
		}
		certain, taken[patchKey(f)] = append(certain, f), true
		file := f.Patch.Edits[0].Start.File
		if x.saved[file], err = os.ReadFile(file); err != nil {
			return err
		}
	}
	if err := x.admit(ctx, certain); err != nil || x.opts.Diff {
		return err
	}
	return x.module.Scratch.Hold(x.write)
}

// admit takes on all of some patches that pass. If they fail together, it tries each half.
func (x *fixer) admit(ctx context.Context, found []finding.Finding) error {
	if len(found) == 0 {
		return nil
	}
	x.opts.Stage("Trying " + finding.Plural(len(found), "edit"))
	refusal := x.try(ctx, slices.Concat(x.admitted, found))
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case refusal == nil:
	case len(found) == 1:
		x.refusals = append(x.refusals, x.describe("Not fixed", found[0])+", since "+refusal.Error()+".")
	default:
		return errors.Join(x.admit(ctx, found[:len(found)/2]), x.admit(ctx, found[len(found)/2:]))
	}
	return nil
}

var errBroken = errors.New("the module or its tests would no longer build")

// try admits the patches of some findings, in place of those so far, or says why it does not.
func (x *fixer) try(ctx context.Context, found []finding.Finding) error {
	edits, cured := map[string][]finding.Edit{}, []finding.Finding{}
	for _, f := range found {
		file := f.Patch.Edits[0].Start.File
		edits[file], cured = append(edits[file], f.Patch.Edits...), append(cured, x.members[patchKey(f)]...)
	}
	var changes []report.Change
	contents := map[string][]byte{}
	for _, file := range slices.Sorted(maps.Keys(edits)) {
		content, err := repair.Apply(x.saved[file], edits[file])
		if err != nil {
			return errors.New("it does not fit the file, or another edit of it")
		}
		contents[file], changes = content, append(changes, report.Change{File: file, Before: x.saved[file], After: content})
	}
	after, err := x.analyse(ctx, contents)
	if err == nil {
		err = worse(x.before, after, cured)
	}
	if err == nil {
		x.admitted, x.after, x.changes = found, after, changes
	}
	return err
}

// analyse checks the module as it would be with some files' new contents.
func (x *fixer) analyse(ctx context.Context, contents map[string][]byte) (*analysis, error) {
	settings, err := x.before.settings.Holding(contents)
	if err != nil {
		return nil, err
	}
	edited, err := x.module.Edited(contents)
	if err != nil {
		return nil, err
	}
	broken, err := edited.Broken(ctx)
	if err == nil && broken != nil {
		var before []string
		if before, err = x.module.Broken(ctx); slices.ContainsFunc(broken, func(path string) bool { return !slices.Contains(before, path) }) {
			return nil, errBroken
		}
	}
	if err != nil {
		return nil, errBroken
	}
	quiet := x.opts
	quiet.Stage = func(string) {}
	after, err := analyse(ctx, edited, quiet, settings)
	if err != nil || after.Types < x.before.Types {
		return nil, errors.New("the provider could no longer be checked")
	}
	return after, nil
}

// write saves the changes. If one fails, those before it are undone.
func (x *fixer) write() error {
	for i, c := range x.changes {
		if err := rewrite.Replace(c.File, c.Before, c.After); err != nil {
			for _, done := range x.changes[:i] {
				err = errors.Join(err, rewrite.Replace(done.File, done.After, done.Before))
			}
			return fmt.Errorf("cannot write %s, so nothing is fixed: %w", c.File, err)
		}
	}
	return nil
}

func (x *fixer) describe(verdict string, f finding.Finding) string {
	at := f.Patch.Edits[len(f.Patch.Edits)-1].Start.Position
	// It lies in the module.
	at.File, _ = filepath.Rel(x.module.Root, at.File)
	return finding.Printable(fmt.Sprintf("%s in %s: %s [%s]", verdict, at.File, f.Patch.Title, f.Rule))
}

// remarks says what was done, and what was not.
func (x *fixer) remarks() (lines []string) {
	for i := 0; i < len(x.admitted) && !x.opts.Diff; i++ {
		lines = append(lines, x.describe("Fixed", x.admitted[i])+".")
	}
	return append(lines, x.refusals...)
}

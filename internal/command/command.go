// Package command is one run of the schemacheck command, from a folder to a report.
package command

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/process"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/repair"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/report"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
)

// Options is what the flags ask for.
type Options struct {
	// Arguments holds folders, files and packages of the module. With none, it is the one around the working folder.
	Arguments               []string
	Provider, Tags, Against string
	// Accept is the reason with which to add the findings to the ignore list.
	Accept string
	// Fix applies the certain edits, and Diff only shows them.
	Fix, Diff bool
	Verbose   bool
	// Pedantic and Strict are nil where no flag is given, and the file decides.
	Pedantic, Strict *bool
	// Stage is told of each stage as it begins.
	Stage func(string)
}

// hides reports whether f is a note that was not asked for.
func (o Options) hides(f finding.Finding) bool { return f.Severity == finding.Note && !*o.Pedantic }

// Outcome is a report, and the root of the module that it is about.
type Outcome struct {
	report.Report
	Root string
	// Changes holds what Fix did, or with Diff would do, to each file.
	Changes []report.Change
	// Fails is set if there is an error, or under Strict a warning.
	Fails bool
	// Inconclusive, if set, says why no type was checked.
	Inconclusive error
}

// Run checks the provider in a folder. It returns soon after ctx ends, with its
// programs killed and its temporary folders removed.
func Run(ctx context.Context, opts Options) (*Outcome, error) {
	type result struct {
		out *Outcome
		err error
	}
	scratch, done := new(process.Scratch), make(chan result, 1)
	go func() {
		out, err := run(ctx, opts, scratch)
		done <- result{out, err}
	}()
	select {
	case r := <-done:
		return r.out, errors.Join(r.err, scratch.Remove())
	case <-ctx.Done():
	}
	// A run that waits for a program ends when that has died. One that is
	// computing has no program to wait for, and is left behind.
	select {
	case <-done:
	case <-time.After(200 * time.Millisecond):
	}
	return nil, errors.Join(ctx.Err(), scratch.Remove())
}

func run(ctx context.Context, opts Options, scratch *process.Scratch) (*Outcome, error) {
	dir, err := module.FolderOf(ctx, opts.Arguments)
	if err != nil {
		return nil, err
	}
	m, err := module.Open(ctx, dir, scratch)
	if err != nil {
		return nil, err
	}
	settings, err := config.Read(m.Root)
	if err == nil {
		err = settings.CheckRules(rules.Check)
	}
	if err != nil {
		return nil, err
	}
	m.Tags, opts.Provider = cmp.Or(opts.Tags, settings.Tags), cmp.Or(opts.Provider, settings.Provider)
	opts.Pedantic, opts.Strict = cmp.Or(opts.Pedantic, &settings.Pedantic), cmp.Or(opts.Strict, &settings.Strict)

	a, err := analyse(ctx, m, opts, settings)
	if err != nil {
		return nil, err
	}
	out := &Outcome{Root: m.Root}
	var remarks []string
	if (opts.Fix || opts.Diff) && a.Types > 0 {
		f := fixer{module: m, opts: opts, before: a, after: a}
		if err := f.run(ctx); err != nil {
			return nil, err
		}
		a, out.Changes, remarks = f.after, f.changes, f.remarks()
	}
	if a.Types == 0 {
		out.Inconclusive = nothingChecked(a.Findings)
	} else if opts.Accept != "" {
		var remark string
		if a.settings, remark, err = a.accept(m, opts, a.settings); err != nil {
			return nil, err
		}
		remarks = append(remarks, remark)
	}
	shown, hidden := a.patched(opts)
	out.Report = a.Report
	out.Findings, out.Remarks, out.WasFixed = report.Group(shown), remarks, opts.Fix
	out.Fails = slices.ContainsFunc(shown, func(f finding.Finding) bool {
		return f.Severity == finding.Error || f.Severity == finding.Warning && *opts.Strict
	})
	if out.HiddenNotes = len(report.Group(append(shown, hidden...))) - len(out.Findings); !opts.Verbose {
		out.Skipped = nil
	}
	return out, nil
}

// patched returns the findings that no ignore covers. Those that are to be shown have their patches.
func (a *analysis) patched(opts Options) (shown, hidden []finding.Finding) {
	for _, f := range a.applyIgnores(a.settings) {
		if opts.hides(f) {
			hidden = append(hidden, f)
		} else {
			shown = append(shown, f)
		}
	}
	repair.Attach(shown, a.module, a.loaded)
	return shown, hidden
}

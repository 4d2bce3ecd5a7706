// Package command is one run of the schemacheck command, from a folder to a report.
package command

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/baseline"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/discover"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/extract"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/process"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/report"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/usage"
)

// Options is what the flags ask for.
type Options struct {
	Dir, Provider, Tags, Against string
	// Accept is the reason with which to add the findings to the ignore list.
	Accept            string
	Pedantic, Verbose bool
	// Stage is told of each stage as it begins.
	Stage func(string)
}

// hides reports whether f is a note that was not asked for.
func (o Options) hides(f finding.Finding) bool { return f.Severity == finding.Note && !o.Pedantic }

// Outcome is a report, and the root of the module that it is about.
type Outcome struct {
	report.Report
	Root string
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
	m, err := module.Open(ctx, opts.Dir, scratch)
	if err != nil {
		return nil, err
	}
	settings, err := config.Read(m.Root)
	if err != nil {
		return nil, err
	}
	m.Tags, opts.Provider = cmp.Or(opts.Tags, settings.Tags), cmp.Or(opts.Provider, settings.Provider)

	a, err := analyse(ctx, m, opts)
	if err != nil {
		return nil, err
	}
	out := &Outcome{Root: m.Root, Report: a.Report}
	if a.comments, err = readComments(a.program); err != nil {
		return nil, err
	}
	if opts.Accept != "" {
		var remark string
		if settings, remark, err = a.accept(m, opts); err != nil {
			return nil, err
		}
		out.Remarks = append(out.Remarks, remark)
	}
	found := slices.DeleteFunc(a.heed(settings.Entries, opts.Against != ""), opts.hides)
	if out.Findings = report.Group(found); !opts.Verbose {
		out.Skipped = nil
	}
	return out, nil
}

// analysis is all that was found, before any is ignored or grouped.
type analysis struct {
	report.Report
	program *source.Program
	// comments holds the ignores that are written in the source.
	comments []config.Entry
	// superseded holds the findings that a comparison with a release has made needless.
	superseded []finding.Finding
}

func analyse(ctx context.Context, m *module.Module, opts Options) (*analysis, error) {
	a := new(analysis)
	var release *baseline.Release
	if opts.Against != "" {
		var err error
		// A wrong ref is worth knowing of before minutes of compiling.
		if release, err = baseline.Resolve(ctx, m, opts.Against); errors.Is(err, baseline.ErrNoRelease) {
			a.Remarks = append(a.Remarks, "Not compared with a release: "+err.Error()+".")
		} else if err != nil {
			return nil, err
		}
	}
	opts.Stage("Compiling the provider")
	found, err := discover.Find(ctx, m, opts.Provider)
	if err != nil {
		return nil, err
	}

	opts.Stage("Reading its schemas")
	var tracer *trace.Tracer
	var prepared sync.WaitGroup
	var unreadable error
	prepared.Go(func() {
		if a.program, unreadable = source.New(found.Loaded); unreadable == nil {
			tracer = trace.New(a.program)
		}
	})
	providers, schemaFindings, err := extract.All(ctx, m, found.Providers)
	if prepared.Wait(); err != nil {
		return nil, err
	} else if unreadable != nil {
		return nil, m.Unreadable(unreadable)
	}

	opts.Stage("Reading its code")
	code, coverage := tracer.Trace(providers)
	a.Calls, a.CallsChecked, a.Skipped = coverage.Calls, coverage.Checked, coverage.Skipped
	for _, p := range providers {
		for _, t := range p.Types {
			if !t.Kind.IsSingle() {
				a.Types++
			}
		}
	}
	if a.Types == 0 {
		a.Remarks = append(a.Remarks, "The provider lists no types. If its constructor needs real arguments, give them with -provider.")
	}
	// The schema rules know only the line of the Schema method.
	for i := range schemaFindings {
		schemaFindings[i].Position = finding.Position{}
	}
	rules.SoftenByCode(schemaFindings, code)
	a.Findings = slices.Concat(schemaFindings, rules.Code(code))

	if release != nil {
		opts.Stage("Reading " + release.Name)
		if err := a.compare(ctx, m, release, opts.Provider, found, providers, code); err != nil {
			return nil, err
		}
	}
	locate(a.Findings, m, a.program, tracer, providers)
	finding.Sort(a.Findings)
	return a, nil
}

// compare adds the findings of the release rules.
func (a *analysis) compare(ctx context.Context, m *module.Module, release *baseline.Release, flag string, found discover.Found, providers []*snapshot.Provider, code *usage.Code) error {
	current := snapshot.Join(providers)
	old, err := release.Load(ctx, m, flag, current)
	if err != nil {
		return err
	}
	c := rules.Comparison{Release: release.Name, Old: old, New: current, Partial: release.IsFile(), Code: code}
	for _, p := range m.Closure(found.Roots...) {
		if p.IsOwn() && p.UsesSDK() {
			c.MaybeInSDK = append(c.MaybeInSDK, p.Mentions)
		}
	}
	a.Findings = slices.DeleteFunc(a.Findings, func(f finding.Finding) bool {
		if c.Supersedes(f) {
			a.superseded = append(a.superseded, f)
		}
		return c.Supersedes(f)
	})
	a.Findings = append(a.Findings, c.Check()...)
	if a.Remarks = append(a.Remarks, "Compared with "+finding.Printable(release.Name)+"."); release.IsFile() {
		a.Remarks = append(a.Remarks, baseline.FileLimits)
	}
	return nil
}

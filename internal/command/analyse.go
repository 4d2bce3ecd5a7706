package command

import (
	"context"
	"errors"
	"sync"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/baseline"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/discover"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/extract"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/report"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/code"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// analysis is all that was found, before any is ignored or grouped.
type analysis struct {
	report.Report
	module   *module.Module
	settings *config.Config
	program  *source.Program
	loaded   []*source.Package
	// comments holds the ignores that are written in the source.
	comments []config.Entry
	scope    scope
	// superseded holds the findings that a comparison with a release has made needless.
	superseded []finding.Finding
}

func analyse(ctx context.Context, m *module.Module, opts Options, settings *config.Config) (*analysis, error) {
	a := &analysis{module: m, settings: settings}
	var against *baseline.Release
	if opts.Against != "" {
		var err error
		// A wrong ref is worth knowing of before minutes of compiling.
		if against, err = baseline.Resolve(ctx, m, opts.Against); errors.Is(err, baseline.ErrNoRelease) {
			a.Comparison = "Not compared with a release: " + err.Error() + "."
		} else if err != nil {
			return nil, err
		} else {
			stop := against.Begin(ctx, m, opts.Provider)
			defer stop()
		}
	}
	opts.Stage("Compiling the provider")
	found, err := discover.Find(ctx, m, opts.Provider)
	if err != nil {
		return nil, err
	}
	doubtful, err := found.Alone(ctx, m)
	if err != nil {
		return nil, err
	} else if doubtful != nil {
		a.Gaps = append(a.Gaps, "any other provider that "+report.Some(doubtful)+" may serve")
	}

	opts.Stage("Reading its schemas")
	var tracer *trace.Tracer
	var watched code.Seen
	var prepared sync.WaitGroup
	var unreadable error
	prepared.Go(func() {
		if a.program, unreadable = source.New(found.Loaded); unreadable == nil {
			tracer = trace.New(a.program, watched.Watch)
		}
	})
	providers, schemaFindings, err := extract.All(ctx, m, found.Providers)
	if prepared.Wait(); err != nil {
		return nil, err
	} else if unreadable != nil {
		return nil, m.Unreadable(unreadable)
	}

	opts.Stage("Reading its code")
	seen, coverage := tracer.Trace(providers)
	seen.StateReads = watched.StateReads
	a.loaded = found.Loaded
	a.Calls, a.CallsChecked, a.Skipped = coverage.Calls, coverage.Checked, coverage.Skipped
	a.Types = snapshot.CountTypes(providers)
	a.scope = scopeOf(m, opts, settings, found, providers)
	a.noteGaps(m, found.Roots, schemaFindings, coverage)
	a.Findings = watched.Beside(schemaFindings, seen)

	if against != nil && a.Types > 0 {
		opts.Stage("Reading " + against.Name)
		if err := a.compare(ctx, m, against, found, providers, seen); err != nil {
			return nil, err
		}
	}
	locate(a.Findings, m, a.program, tracer, providers)
	finding.Sort(a.Findings)
	a.comments, err = readComments(a.program)
	return a, err
}

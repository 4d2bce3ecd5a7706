package server

import (
	"context"
	"slices"
	"sync"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live/check"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
)

// startUp holds what the check of the whole provider found.
type startUp struct {
	// mu keeps that check on one goroutine at a time.
	mu      sync.Mutex
	checked bool
	found   []finding.Finding
}

// schemaProblems runs the framework's GetProviderSchema, through call, and
// returns what to add to its response. Some providers' lists are not safe to
// call twice, so the framework goes first.
//
// This is the one call whose panic is recovered. It carries no value and no
// state, and Terraform makes no other call once it has failed.
func (w *wrapper) schemaProblems(ctx context.Context, call func() (failed bool)) []problem {
	var failed bool
	var crash []finding.Finding
	func() {
		defer func() {
			if r := recover(); r != nil {
				crash = w.explainCrash(ctx, r)
			}
		}()
		failed = call()
	}()
	if crash != nil || w.opts.SkipStartUp {
		return problems(crash)
	}
	return problems(slices.DeleteFunc(w.startUpErrors(ctx), func(f finding.Finding) bool {
		// Our failure to check a schema must not stop a provider that works.
		return f.Rule == live.Uncheckable && ctx.Err() == nil || f.Repeats && failed
	}))
}

// explainCrash returns the errors to give in place of a panic in the framework's
// GetProviderSchema. With no start-up check, a panic that no error explains goes on.
func (w *wrapper) explainCrash(ctx context.Context, recovered any) []finding.Finding {
	var all, found []finding.Finding
	// The panic may have left a lock held that a Schema method needs.
	if !w.lists.closed.Load() && w.wait(ctx, w.start(ctx, func(ctx context.Context) {
		all, _ = check.Serving(ctx, inventory.New(ctx, w.provider), w.kinds, true)
	})) {
		found = w.ignores.Uncovered(all)
		logFindings(ctx, found)
		found = finding.Errors(found)
	}
	explained := slices.ContainsFunc(found, func(f finding.Finding) bool {
		return !f.Repeats && (f.Rule == live.Uncheckable || f.Rule == live.MissingType)
	})
	if !explained && w.opts.SkipStartUp {
		panic(recovered)
	}
	if crash := logPanic(ctx, recovered); !explained {
		found = slices.Insert(found, 0, live.Crashed(crash))
	}
	return found
}

// startUpErrors checks the provider, once.
func (w *wrapper) startUpErrors(ctx context.Context) []finding.Finding {
	s := &w.startUp
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.checked {
		found, err := check.Serving(ctx, w.lister(ctx), w.kinds, false)
		if err != nil {
			return []finding.Finding{live.Stopped(err)}
		}
		s.checked, s.found = true, w.ignores.Uncovered(found)
		logFindings(ctx, s.found)
	}
	return finding.Errors(s.found)
}

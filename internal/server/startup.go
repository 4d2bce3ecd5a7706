package server

import (
	"context"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/check"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
)

// schemaProblems runs the framework's GetProviderSchema, through call, and
// returns what to add to its response. Some providers' lists are not safe to
// call twice, so the framework goes first.
func (c *Core) schemaProblems(ctx context.Context, kinds []inventory.Kind, call func() (failed bool)) []problem {
	var failed bool
	var crash []finding.Finding
	func() {
		defer func() {
			if r := recover(); r != nil {
				crash = c.explainCrash(ctx, kinds, r)
			}
		}()
		failed = call()
	}()
	if crash != nil || c.opts.SkipStartUp {
		return problems(crash)
	}
	return problems(slices.DeleteFunc(c.errors(ctx, kinds, false), func(f finding.Finding) bool {
		// Our failure to check a schema must not stop a provider that works.
		return f.Rule == finding.Uncheckable && ctx.Err() == nil || f.Repeats && failed
	}))
}

// explainCrash returns the errors to give in place of a panic in the framework's
// GetProviderSchema. With no start-up check, a panic that no error explains goes on.
func (c *Core) explainCrash(ctx context.Context, kinds []inventory.Kind, recovered any) []finding.Finding {
	found := c.errors(ctx, kinds, true)
	explained := slices.ContainsFunc(found, func(f finding.Finding) bool {
		return !f.Repeats && (f.Rule == finding.Uncheckable || f.Rule == finding.MissingType)
	})
	if !explained && c.opts.SkipStartUp {
		panic(recovered)
	}
	if crash := logPanic(ctx, recovered); !explained {
		found = slices.Insert(found, 0, finding.Crashed(crash))
	}
	return found
}

// errors checks the provider, once. After a crash it takes no short cuts.
func (c *Core) errors(ctx context.Context, kinds []inventory.Kind, crashed bool) []finding.Finding {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.checked {
		found, err := check.Serving(ctx, c.provider, kinds, c.opts.Ignores, crashed)
		if err != nil {
			return []finding.Finding{finding.Stopped(err)}
		}
		c.checked, c.found = true, found
		logFindings(ctx, found)
	}
	return finding.Errors(c.found)
}

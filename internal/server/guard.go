package server

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server/result"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server/wire"
)

// mayWithhold reports whether a result of o needs to be inspected.
func (w *wrapper) mayWithhold(ctx context.Context, o finding.Owner, data []byte) bool {
	if !w.opts.GuardResponses {
		return false
	}
	checked := w.checkOf(ctx, o)
	return checked.risky || checked.root != nil && wire.MayHoldInfinity(data)
}

// inspect returns what Terraform could not use in a result of o, and the result
// without it.
//
// It gives ignored findings too. An ignore lets a provider start, but here the
// call fails whatever we do, and the finding says why.
func (w *wrapper) inspect(ctx context.Context, o finding.Owner, data []byte, use wire.Use) (mended []byte, found []finding.Finding) {
	if !w.mayWithhold(ctx, o, data) {
		return data, nil
	}
	checked := w.checkOf(ctx, o)
	n, prefix := checked.root, []string(nil)
	if o.Kind == finding.Function {
		if n, prefix = n.Return(), []string{"return"}; n == nil {
			return data, nil
		}
	}
	mended, faults := wire.Inspect(data, n, use)
	if faults == nil || w.servesAnother(ctx, o, n) {
		return data, nil
	}
	for _, fault := range faults {
		bad := fault.Finding(checked.owner)
		at := slices.Concat(prefix, bad.Path)
		causes := slices.DeleteFunc(slices.Clone(checked.errors), func(f finding.Finding) bool {
			below := len(f.Path) >= len(at) && slices.Equal(f.Path[:len(at)], at)
			// A missing type is served as dynamic, and either changes the type around it.
			dynamic := f.Rule == live.DynamicInCollection || f.Rule == live.MissingType
			return !slices.Equal(trigger(f), at) && (!below || !dynamic)
		})
		if fault.Kind != result.WrongType || len(causes) == 0 {
			found = append(found, bad)
		}
		found = append(found, causes...)
	}
	return mended, found
}

// servesAnother reports whether the inner server may have told Terraform of
// another type than n for the results of o, as one that adds attributes does.
// Asking is costly, so it waits until a result is about to be withheld.
func (w *wrapper) servesAnother(ctx context.Context, o finding.Owner, n *tree.Node) bool {
	if w.kept != nil {
		return false
	}
	if w.checks.served.Load() == nil && !w.wait(ctx, w.start(ctx, func(ctx context.Context) {
		// A server that panics here tells Terraform nothing that differs.
		served, _ := safe.Get(func() map[finding.Owner]tftypes.Type { return w.servedTypes(ctx) })
		w.checks.served.Store(&served)
	})) {
		return true
	}
	served := (*w.checks.served.Load())[o]
	return served != nil && !served.Equal(n.Terraform())
}

package check

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// Serving runs the serving rules on the served schemas of the given kinds. It
// fails only if ctx ends.
func Serving(ctx context.Context, p provider.Provider, kinds []inventory.Kind, ignores []finding.Ignore) ([]finding.Finding, error) {
	var r run
	inv := inventory.New(ctx, p)
	for _, kind := range kinds {
		for t, repeated := range r.types(ctx, inv, kind) {
			if repeated {
				continue
			}
			r.screen(ctx, t.Main(ctx))
			if identity, ok := t.Identity(ctx); ok {
				r.screen(ctx, identity)
			}
		}
	}
	found := slices.DeleteFunc(r.found, func(f finding.Finding) bool { return Ignored(f, ignores) })
	finding.Sort(found)
	return found, ctx.Err()
}

// screen runs the serving rules on the parts of s that are not plainly sound.
func (r *run) screen(ctx context.Context, s inventory.Schema) {
	if root := r.read(s); root != nil {
		if r.reader.Screen(ctx, root); len(root.Children) > 0 {
			r.apply(ctx, s, root, (*rules.Subject).Serving)
		}
	}
}

// One runs the serving rules on all of s, and also returns its tree, or nil if
// it cannot be read.
func One(ctx context.Context, s inventory.Schema) (*walk.Node, []finding.Finding) {
	var r run
	root := r.read(s)
	if root != nil {
		r.apply(ctx, s, root, (*rules.Subject).Serving)
	}
	if slices.ContainsFunc(r.found, func(f finding.Finding) bool { return f.Rule == finding.Uncheckable }) {
		root = nil
	}
	finding.Sort(r.found)
	return root, r.found
}

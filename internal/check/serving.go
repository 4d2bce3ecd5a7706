package check

import (
	"context"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// Serving runs the serving rules on the served schemas of the given kinds. It
// fails only if ctx ends. Unless it is thorough, it screens each schema first.
func Serving(ctx context.Context, inv inventory.Lister, kinds []inventory.Kind, thorough bool) ([]finding.Finding, error) {
	var r run
	for _, kind := range kinds {
		for t, repeated := range r.types(ctx, inv, kind) {
			if repeated {
				continue
			}
			r.serve(ctx, t.Main(ctx), thorough)
			if identity, ok := t.Identity(ctx); ok {
				r.serve(ctx, identity, thorough)
			}
		}
	}
	finding.Sort(r.found)
	return r.found, ctx.Err()
}

func (r *run) serve(ctx context.Context, s inventory.Schema, thorough bool) *walk.Node {
	root := r.read(s)
	if root != nil && !thorough {
		r.reader.Screen(ctx, root)
	}
	if root != nil && len(root.Children) > 0 {
		r.apply(ctx, s, root, (*rules.Subject).Serving)
	}
	return root
}

// One runs the serving rules on all of s, and also returns its tree, or nil if
// it cannot be read.
func One(ctx context.Context, s inventory.Schema) (*walk.Node, []finding.Finding) {
	var r run
	root := r.serve(ctx, s, true)
	if slices.ContainsFunc(r.found, func(f finding.Finding) bool { return f.Rule == finding.Uncheckable }) {
		root = nil
	}
	finding.Sort(r.found)
	return root, r.found
}

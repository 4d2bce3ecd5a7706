package check

import (
	"context"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/screen"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Serving runs the serving rules on the served schemas of the given kinds. It
// fails only if ctx ends. Unless it is thorough, it screens each schema first.
func Serving(ctx context.Context, lister inventory.Lister, kinds []finding.Kind, thorough bool) ([]finding.Finding, error) {
	var r run
	var sieve *screen.Screen
	if !thorough {
		sieve = new(screen.Screen)
	}
	for _, kind := range kinds {
		for t, repeated := range r.types(ctx, lister, kind) {
			if repeated {
				continue
			}
			r.serve(ctx, t.Main(ctx), sieve)
			if identity, ok := t.Identity(ctx); ok {
				r.serve(ctx, identity, sieve)
			}
		}
	}
	finding.Sort(r.found)
	return r.found, ctx.Err()
}

// One runs the serving rules on all of s, and also returns its tree, or nil if
// it cannot be read.
func One(ctx context.Context, s inventory.Schema) (*tree.Node, []finding.Finding) {
	var r run
	root := r.serve(ctx, s, nil)
	finding.Sort(r.found)
	return root, r.found
}

func (r *run) serve(ctx context.Context, s inventory.Schema, sieve *screen.Screen) *tree.Node {
	root := r.read(s)
	if root != nil && sieve != nil {
		sieve.Sift(ctx, root)
	}
	if root == nil || len(root.Children) == 0 {
		return root
	}
	subject := &live.Subject{Owner: s.Owner, Live: s, Root: root}
	if !r.apply(ctx, subject, func() { subject.Check(ctx, rule.Serving) }) {
		return nil
	}
	return root
}

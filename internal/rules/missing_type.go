package rules

import (
	"context"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// missingTypes finds nil declarations and types.
func (s *Subject) missingTypes(ctx context.Context) {
	seen := map[string]bool{}
	s.Root.Each(func(n *walk.Node) {
		if n.Role == walk.Return && n.Custom != nil && n.Kind >= walk.List && len(n.Children) == 0 && !n.Has(walk.Missing) && returnFails(ctx, n) {
			// Only a warning: the function may build its result by hand.
			s.report(finding.ReturnWithoutType(s.Owner, n))
		}
		if n.Kind != walk.Missing {
			return
		}
		s.condemn(n)
		if key := position(n); !seen[key] {
			seen[key] = true
			f := finding.NoType(s.Owner, n)
			// The framework looks at any depth in a function, and elsewhere
			// only at ElementType itself.
			d := n.Declaration()
			f.Repeats = s.Schema.Schema == "" && d != n && d.Custom == nil && (s.Kind == inventory.Function || d.Elem() == n)
			s.report(f)
		}
	})
}

package live

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// LostDefault is the rule's ID.
const LostDefault finding.Rule = "lost-default"

var lostDefaultRule = rule.Rule{
	ID: LostDefault, Runs: rule.Tests,
	Finds: "a default that overwrites a configured value, or is itself lost",
	Cases: []string{"overwrites", "lost-to-child"},
	Doc: `
~~~go
"rules": schema.SetNestedAttribute{ // faulty; as a ListNestedAttribute it is fixed
	NestedObject: {Attributes: {
		"action": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("allow")},
		"id":     schema.StringAttribute{Computed: true},
	}},
}
~~~

The framework finds a set's element in the configuration by its whole value. Once state holds a computed value there, it finds none, and applies every default. So the second plan changes a configured ~"deny"~ to ~"allow"~, with no error. That is an error, or a warning where your own plan modifier or ~ModifyPlan~ may make up for it. A default that is its element's only computed attribute works.

An object's default is lost to a computed child that has no default of its own. The plan shows that child as ~(known after apply)~, and if the provider then gives it another value, every later plan shows a change. That is a warning.
`,
}

func (s *Subject) lostDefaults(ctx context.Context) {
	if !s.Owner.Planned() {
		return
	}
	s.Root.Each(func(n *tree.Node) {
		def := n.Default()
		if def == nil || s.faulty[n] || !n.Flags().Computed {
			return
		}
		_, modifiesPlan := s.Live.Impl.(resource.ResourceWithModifyPlan)
		mayMakeUp := modifiesPlan || ownModifierAround(n)
		if set, other := computedInSameSet(n); other != nil && n.Configurable() {
			f := finding.Message{
				Case:    "overwrites",
				Summary: "Default Overwrites a Configured Value",
				Problem: fmt.Sprintf("%s gives %s a default inside the set %s, whose elements also hold the computed %s.", say.Subject(s.Owner), say.At(n), say.At(set), say.At(other)),
				Effect:  "Once state holds a value for that which the configuration lacks, the framework no longer finds the element there. The next plan replaces what the user wrote with the default, with no error.",
				Fix:     "Make " + say.At(set) + " a list or a map, or remove the Default and fill in the value in Create and Update.",
			}.Finding(s.Owner, LostDefault, n.Path(), finding.ErrorUnless(mayMakeUp))
			f.Hint.SharedAt = set.Path()
			s.report(f)
		}
		if n.Role != tree.Nested || mayMakeUp {
			return
		}
		// The rule invalid-default reports a default that fails.
		child, _ := safe.Get(func() *tree.Node {
			v, diags := def.Call(ctx, route.To(n).Path())
			if value, err := v.ToTerraformValue(ctx); err == nil && !diags.HasError() {
				return losesDefault(n, value)
			}
			return nil
		})
		if child != nil {
			f := finding.Message{
				Case:    "lost-to-child",
				Summary: "Default Is Lost to a Computed Child",
				Problem: fmt.Sprintf("%s gives %s a default that sets %s, but that is computed and has no default of its own.", say.Subject(s.Owner), say.At(n), say.At(child)),
				Effect:  `The plan shows it as "(known after apply)", in place of the default. If the provider then gives it another value, every later plan shows a change.`,
				Fix:     "Give " + say.At(child) + " the same default, or remove Computed from it.",
			}.Finding(s.Owner, LostDefault, n.Path(), finding.Warning)
			s.report(f)
		}
	})
}

// computedInSameSet returns a set around n, and another computed attribute in its
// elements. Both are nil if there is none.
func computedInSameSet(n *tree.Node) (set, other *tree.Node) {
	around := slices.Collect(n.Holder().Lineage())
	for _, set := range around {
		if set.Kind != tree.Set {
			continue
		}
		set.Each(func(c *tree.Node) {
			unrelated := !slices.Contains(around, c) && !slices.Contains(slices.Collect(c.Lineage()), n)
			if other == nil && c.Flags().Computed && unrelated && c.Holder().Configurable() {
				other = c
			}
		})
		if other != nil {
			return set, other
		}
	}
	return nil, nil
}

// losesDefault returns an attribute below n that v sets and the plan makes unknown.
func losesDefault(n *tree.Node, v tftypes.Value) *tree.Node {
	for i := 0; i < len(n.Children) && !n.IsPlain(); i++ {
		child := &n.Children[i]
		for _, part := range partsAt(v, child) {
			if part.IsNull() || ownModifierAround(child) {
				continue
			}
			if child.Flags().Computed && child.Default() == nil {
				return child
			}
			if lost := losesDefault(child, part); lost != nil {
				return lost
			}
		}
	}
	return nil
}

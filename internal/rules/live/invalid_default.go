package live

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/compare"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// InvalidDefault is the rule's ID.
const InvalidDefault finding.Rule = "invalid-default"

var invalidDefaultRule = rule.Rule{
	ID: InvalidDefault, Runs: rule.Tests,
	Finds: "a default that its attribute's type rejects",
	Cases: []string{"wrong-type", "rejected"},
	Doc: `
~~~go
CustomType: timetypes.RFC3339Type{},
Default:    stringdefault.StaticString("0"),                    // faulty
Default:    stringdefault.StaticString("1970-01-01T00:00:00Z"), // fixed
~~~

Users who leave the attribute unset see the type's own error, here ~Invalid RFC3339 String Value~. A default of another Terraform type gives ~Error Handling Schema Defaults~, and a set with an element twice gives ~Duplicate Set Element~. The finding never holds the value, which may be a secret. The check calls each default. One that returns an error is skipped, since it may only lack its environment.
`,
}

// invalidDefaults finds defaults that the type of their attribute rejects.
func (s *Subject) invalidDefaults(ctx context.Context) {
	if !s.Owner.Planned() {
		return
	}
	s.Root.Each(func(n *tree.Node) {
		if def := n.Default(); def != nil && !s.faulty[n] {
			if err := safe.Call(func() { s.checkDefault(ctx, n, def) }); err != nil {
				s.report(defaultRejected(s.Owner, n, n, errors.New("a panic")))
			}
		}
	})
}

func (s *Subject) checkDefault(ctx context.Context, n *tree.Node, def *tree.Default) {
	at := route.To(n).Path()
	// A default that fails may only be missing its environment.
	v, diags := def.Call(ctx, at)
	if diags.HasError() {
		return
	}
	// The framework takes a collection with no element type for no default.
	if c, ok := v.(interface {
		ElementType(context.Context) attr.Type
	}); ok && c.ElementType(ctx) == nil {
		return
	}
	value, err := v.ToTerraformValue(ctx)
	if err != nil {
		s.report(defaultRejected(s.Owner, n, n, errors.New("ToTerraformValue returns an error")))
		return
	}
	if value.Type().UsableAs(n.TerraformDecoded()) {
		if by, err := rejects(ctx, n, value, at); err != nil {
			s.report(defaultRejected(s.Owner, n, by, err))
		}
		return
	}
	got, _ := tree.TerraformTree(value.Type(), n)
	first := compare.Difference{Want: n.Decoded(), Got: got}
	var differences []compare.Difference
	compare.Trees(n.Decoded(), got, func(d compare.Difference) {
		if d.Want == nil || d.Got == nil || d.Want.Kind != tree.Dynamic {
			differences = append(differences, d)
		}
	})
	s.report(defaultOfWrongType(s.Owner, n, append(differences, first)[0]))
}

// rejects returns the innermost type at or below n that refuses its part of v.
func rejects(ctx context.Context, n *tree.Node, v tftypes.Value, at path.Path) (*tree.Node, error) {
	served := n.Served()
	for i := range served.Children {
		for _, part := range partsAt(v, &served.Children[i]) {
			if by, err := rejects(ctx, &served.Children[i], part, at); err != nil {
				return by, err
			}
		}
	}
	if elem := served.Elem(); served.Kind == tree.Set && elem != nil {
		elements := partsAt(v, elem)
		for i, e := range elements {
			if e.IsFullyKnown() && slices.ContainsFunc(elements[:i], e.Equal) {
				return n, errors.New("the framework's Duplicate Set Element")
			}
		}
	}
	if t := n.Decoded(); t.IsCustom() || t.IsType() && t.Type != nil && t.Kind.IsNumber() {
		return t, validate(ctx, t.Type, v, at)
	}
	return nil, nil
}

// partsAt returns the parts of v that child describes, in a fixed order.
func partsAt(v tftypes.Value, child *tree.Node) []tftypes.Value {
	var elems []tftypes.Value
	var entries map[string]tftypes.Value
	switch kind := child.Parent.Kind; {
	case v.IsNull() || !v.IsKnown():
		return nil
	case kind == tree.Object && v.As(&entries) == nil:
		return []tftypes.Value{entries[child.Name]}
	case kind == tree.Map && v.As(&entries) == nil:
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			elems = append(elems, entries[key])
		}
	case v.As(&elems) == nil && kind == tree.Tuple:
		i, _ := strconv.Atoi(child.Name)
		return elems[i : i+1]
	}
	return elems
}

// defaultOfWrongType words the default of n, whose type first differs from that
// of n at d.
func defaultOfWrongType(o finding.Owner, n *tree.Node, d compare.Difference) finding.Finding {
	m := finding.Message{
		Case:    "wrong-type",
		Summary: "Default Has the Wrong Type",
		Problem: fmt.Sprintf("%s gives %s a default that is not of its type.", say.Subject(o), say.At(n)),
		Rows:    say.DifferenceRows(d, "attribute", "default"),
		Effect:  "A plan that leaves " + say.At(n) + ` unset fails with "Error Handling Schema Defaults", or the framework refuses the schema.`,
		Fix:     "Build the default from the attribute's own attribute types.",
	}
	if elem := n.Decoded().Elem(); elem != nil {
		m.Fix = "Build the default with the attribute's own element type, " + say.TypeExpr(elem) + "."
	}
	return m.Finding(o, InvalidDefault, n.Path(), finding.Error)
}

// defaultRejected words the default of n, of which the type by refuses a part.
func defaultRejected(o finding.Owner, n, by *tree.Node, why error) finding.Finding {
	use := "that its type rejects"
	if by.Place() != n {
		use = "that cannot be used for " + say.Place(by)
	}
	return finding.Message{
		Case:    "rejected",
		Summary: "Default Is Not a Valid Value",
		Problem: fmt.Sprintf("%s gives %s a default %s.", say.Subject(o), say.At(n), use),
		Rows:    []finding.Row{{Label: "type", Text: say.TypeExpr(by)}, {Label: "error", Text: say.OneLine(why.Error())}},
		Effect:  "Leaving " + say.At(n) + " unset fails with that error.",
		Fix:     "Change the default to a valid value, or remove it.",
	}.Finding(o, InvalidDefault, n.Path(), finding.Error)
}

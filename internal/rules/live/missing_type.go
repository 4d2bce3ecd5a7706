package live

import (
	"context"
	"fmt"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// MissingType is the rule's ID.
const MissingType finding.Rule = "missing-type"

var missingTypeRule = rule.Rule{
	ID: MissingType, Runs: rule.Serving | rule.Tests,
	Finds: "a nil element type, attribute type, child or custom type",
	Cases: []string{"nil", "untyped-return"},
	Doc: `
~~~go
schema.ListAttribute{ElementType: types.StringType, CustomType: NamesType{}} // faulty
schema.ListAttribute{CustomType: NamesType{types.ListType{ElemType: types.StringType}}} // fixed
~~~

Users see a panic with ~types.ListType[!!! MISSING TYPE !!!]~ at apply, even when the attribute is unset. A nil child, a nil attribute type or a nil pointer as ~CustomType~ makes the provider panic at start-up, with ~invalid memory address or nil pointer dereference~.

A function's return with a custom type and no ~ElementType~ or ~AttributeTypes~ gets a warning: ~Result.Set~ panics, but the function may build its result by hand.
`,
}

// missingTypes finds nil declarations and types.
func (s *Subject) missingTypes(ctx context.Context) {
	seen := map[string]bool{}
	s.Root.Each(func(n *tree.Node) {
		if n.Role == tree.Return && n.Custom != nil && n.Kind.HasMembers() && len(n.Children) == 0 && !n.Has(tree.Missing) && returnFails(ctx, n) {
			// Only a warning: the function may build its result by hand.
			s.report(returnWithoutType(s.Owner, n))
		}
		if n.Kind != tree.Missing {
			return
		}
		s.markFaulty(n)
		if key := position(n); !seen[key] {
			seen[key] = true
			f := noType(s.Owner, n)
			// The framework looks at any depth in a function, and elsewhere
			// only at ElementType itself.
			d := n.Declaration()
			f.Repeats = s.Owner.Schema == "" && d != n && d.Custom == nil && (s.Owner.Kind == finding.Function || d.Elem() == n)
			s.report(f)
		}
	})
}

// noType words a nil declaration or type.
func noType(o finding.Owner, n *tree.Node) finding.Finding {
	m := finding.Message{
		Case:    "nil",
		Summary: "Type Is Missing",
		Problem: fmt.Sprintf("%s has no type for %s.", say.Subject(o), say.Place(n)),
		Effect:  `The provider panics with "invalid memory address or nil pointer dereference" when the framework builds the type.`,
	}
	switch {
	case !n.IsType():
		m.Problem = fmt.Sprintf("%s declares %s as nil.", say.Subject(o), say.At(n))
		m.Fix = "Give it a definition, or remove it."
	case n.Type != nil:
		m.Rows = []finding.Row{{Label: "type", Text: "a nil " + say.TypeName(n)}}
		m.Fix = "Set a value of that type, or leave the field unset."
	case n.Parent.Kind.IsCollection():
		m.Effect = `The provider panics with "!!! MISSING TYPE !!!", even when it is unset, or the framework refuses the schema.`
		m.Fix = "Set ElemType in that " + strings.ToLower(n.Parent.Kind.String()) + " type, as in ElemType: types.StringType."
		if !n.Parent.IsType() {
			m.Fix = "Set its ElementType, as in ElementType: types.StringType."
		}
	default:
		m.Fix = "Give it a type, such as types.StringType."
	}
	if n.Role == tree.Member && n.Declaration().Custom != nil {
		m.Rows = append(m.Rows, finding.Row{Label: "custom type", Text: say.TypeName(say.Editable(n.Parent)) + " (" + say.CustomField(n) + ")"})
		if n.Declaration().Role == tree.Plain && len(n.Declaration().Children) > 0 {
			m.Fix += " The framework ignores ElementType and AttributeTypes beside a CustomType."
		}
	}
	return m.Finding(o, MissingType, n.Path(), finding.Error)
}

// returnWithoutType words a function's return that leaves its members to the
// custom type.
func returnWithoutType(o finding.Owner, n *tree.Node) finding.Finding {
	field := "ElementType"
	if n.Kind == tree.Object {
		field = "AttributeTypes"
	}
	return finding.Message{
		Case:    "untyped-return",
		Summary: "Return Has No " + field,
		Problem: fmt.Sprintf("%s returns a custom type and sets no %s.", say.Subject(o), field),
		Rows:    []finding.Row{{Label: "custom type", Text: say.TypeName(n)}},
		Effect:  "The framework builds the result from " + field + ", so a function that calls Result.Set panics or fails.",
		Fix:     "Set " + field + " to match the custom type.",
	}.Finding(o, MissingType, n.Path(), finding.Warning)
}

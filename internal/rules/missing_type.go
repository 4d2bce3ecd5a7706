package rules

import (
	"context"
	"fmt"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// MissingType is the rule's ID.
const MissingType finding.Rule = "missing-type"

var missingTypeRule = Rule{
	ID: MissingType, Runs: Serving | Tests, schema: (*Subject).missingTypes,
	Finds: "a nil element type, attribute type, child or custom type",
	Cases: []string{"nil", "untyped-return"},
	page: `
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
		s.condemn(n)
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
	m := message{
		form:    "nil",
		summary: "Type Is Missing",
		problem: fmt.Sprintf("%s has no type for %s.", subject(o), place(n)),
		effect:  `The provider panics with "invalid memory address or nil pointer dereference" when the framework builds the type.`,
	}
	switch {
	case !n.IsType():
		m.problem = fmt.Sprintf("%s declares %s as nil.", subject(o), at(n))
		m.fix = "Give it a definition, or remove it."
	case n.Type != nil:
		m.rows = []row{{"type", "a nil " + typeName(n)}}
		m.fix = "Set a value of that type, or leave the field unset."
	case n.Parent.Kind.IsCollection():
		m.effect = `The provider panics with "!!! MISSING TYPE !!!", even when it is unset, or the framework refuses the schema.`
		m.fix = "Set ElemType in that " + strings.ToLower(n.Parent.Kind.String()) + " type, as in ElemType: types.StringType."
		if !n.Parent.IsType() {
			m.fix = "Set its ElementType, as in ElementType: types.StringType."
		}
	default:
		m.fix = "Give it a type, such as types.StringType."
	}
	if n.Role == tree.Member && n.Declaration().Custom != nil {
		m.rows = append(m.rows, row{"custom type", typeName(editable(n.Parent)) + " (" + customField(n) + ")"})
		if n.Declaration().Role == tree.Plain && len(n.Declaration().Children) > 0 {
			m.fix += " The framework ignores ElementType and AttributeTypes beside a CustomType."
		}
	}
	return m.finding(o, MissingType, n.Path(), finding.Error)
}

// returnWithoutType words a function's return that leaves its members to the
// custom type.
func returnWithoutType(o finding.Owner, n *tree.Node) finding.Finding {
	field := "ElementType"
	if n.Kind == tree.Object {
		field = "AttributeTypes"
	}
	return message{
		form:    "untyped-return",
		summary: "Return Has No " + field,
		problem: fmt.Sprintf("%s returns a custom type and sets no %s.", subject(o), field),
		rows:    []row{{"custom type", typeName(n)}},
		effect:  "The framework builds the result from " + field + ", so a function that calls Result.Set panics or fails.",
		fix:     "Set " + field + " to match the custom type.",
	}.finding(o, MissingType, n.Path(), finding.Warning)
}

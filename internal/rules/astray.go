package rules

import (
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// miss is where a path goes astray.
type miss struct {
	// From is where a relative expression starts.
	From *tree.Node
	// Stop is the last node that it reaches, and Rest the steps that are left.
	// With none left, it has climbed to the root or above.
	Stop *tree.Node
	Rest []route.Step
	// Guess allows a search for the nearest name, which compares every name.
	Guess bool
	// Exact is set for a path, which unlike an expression has no wildcards.
	Exact bool
}

func (m miss) reaches() finding.Row {
	switch {
	case m.Stop.Holder() == nil:
		return finding.Row{Label: "reaches", Text: "the top level, which has " + childNames(m.Stop)}
	case m.Stop.Kind == tree.Object:
		return finding.Row{Label: "reaches", Text: place(m.Stop) + ", which has " + childNames(m.Stop)}
	}
	return finding.Row{Label: "reaches", Text: place(m.Stop) + ", which is " + a(shape(m.Stop))}
}

func (m miss) fix(r route.Route) string {
	var name string
	if len(m.Rest) > 0 && m.Rest[0].Move == route.Name {
		name = m.Rest[0].Text
	}
	elements := map[tree.Kind]string{tree.List: "AtAnyListIndex()", tree.Set: "AtAnySetValue()", tree.Map: "AtAnyMapKey()"}[m.Stop.Kind]
	if m.Exact {
		elements = strings.TrimSuffix(strings.Replace(elements, "Any", "", 1), "()")
	}

	// The name may be right, and sought at the wrong level.
	if names := r.Names(); !m.Exact && len(names) > 0 && len(m.Rest) <= 1 && r.Steps[len(r.Steps)-1].Move == route.Name {
		wanted, relative := names[len(names)-1], "path.MatchRelative()"
		for n := range m.From.Lineage() {
			switch found := n.Served().Child(wanted); {
			case found == nil || found == m.From || elements != "" && m.Stop.Elem().Child(wanted) != nil:
				relative += ".AtParent()"
			case n.Holder() == nil:
				return "Did you mean path.MatchRoot(" + quote(wanted) + ")?"
			default:
				return "Did you mean " + relative + ".AtName(" + quote(wanted) + ")?"
			}
		}
	}
	switch {
	case len(m.Rest) == 0:
		return "The expression must end at an attribute or block, and not climb above the top level."
	case elements != "":
		return "Step into the elements of " + at(m.Stop) + " with " + elements + "."
	case m.Stop.Kind == tree.Object && name == "":
		return "Step into an object with AtName."
	case m.Stop.Kind == tree.Object && m.Exact:
		if nearest := spell.Near(name, m.Stop.Names()); nearest != "" {
			return "Did you mean " + quote(nearest) + " for " + quote(name) + "? If not, declare " + quote(name) + " in the schema."
		}
		return "Declare " + quote(name) + " in the schema, or use a path that it has."
	case len(m.Stop.Children) > 0 && name != "" && !m.Guess:
		return "Correct the name " + quote(name) + "."
	case len(m.Stop.Children) > 0 && name != "":
		return "Did you mean " + quote(spell.Nearest(name, m.Stop.Names())) + " for " + quote(name) + "?"
	case m.Exact:
		return "Nothing lies below " + at(m.Stop) + "."
	}
	return "Nothing lies below " + at(m.Stop) + ". To reach a sibling, call AtParent() first."
}

// expression returns the Go that makes r as a path expression.
func expression(r route.Route) string {
	code := "path.MatchRelative()"
	for i, step := range r.Steps {
		switch {
		case step.Move == route.Name && i == 0 && !r.Relative:
			code = "path.MatchRoot(" + quote(step.Text) + ")"
		case step.Move == route.Name:
			code += ".AtName(" + quote(step.Text) + ")"
		case step.Move == route.Parent:
			code += ".AtParent()"
		case step.Move == route.Element:
			code += ".AtAnySetValue()"
		case step.Move == route.Index && step.Text == "":
			code += ".AtAnyListIndex()"
		case step.Move == route.Index:
			code += ".AtListIndex(" + step.Text + ")"
		case step.Text == "":
			code += ".AtAnyMapKey()"
		default:
			code += ".AtMapKey(" + quote(step.Text) + ")"
		}
	}
	return shorten(code, 600)
}

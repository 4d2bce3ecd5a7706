package say

import (
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// DeadEnd is where a path stops matching the schema.
type DeadEnd struct {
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

// Reaches says how far the path gets.
func (d DeadEnd) Reaches() finding.Row {
	switch {
	case d.Stop.Holder() == nil:
		return finding.Row{Label: "reaches", Text: "the top level, which has " + ChildNames(d.Stop)}
	case d.Stop.Kind == tree.Object:
		return finding.Row{Label: "reaches", Text: Place(d.Stop) + ", which has " + ChildNames(d.Stop)}
	}
	return finding.Row{Label: "reaches", Text: Place(d.Stop) + ", which is " + A(Shape(d.Stop))}
}

// Fix advises on the path r, which ends at d.
func (d DeadEnd) Fix(r route.Route) string {
	var name string
	if len(d.Rest) > 0 && d.Rest[0].Move == route.Name {
		name = d.Rest[0].Text
	}
	elements := map[tree.Kind]string{tree.List: "AtAnyListIndex()", tree.Set: "AtAnySetValue()", tree.Map: "AtAnyMapKey()"}[d.Stop.Kind]
	if d.Exact {
		elements = strings.TrimSuffix(strings.Replace(elements, "Any", "", 1), "()")
	}

	// The name may be right, and sought at the wrong level.
	if names := r.Names(); !d.Exact && len(names) > 0 && len(d.Rest) <= 1 && r.Steps[len(r.Steps)-1].Move == route.Name {
		wanted, relative := names[len(names)-1], "path.MatchRelative()"
		for n := range d.From.Lineage() {
			switch found := n.Served().Child(wanted); {
			case found == nil || found == d.From || elements != "" && d.Stop.Elem().Child(wanted) != nil:
				relative += ".AtParent()"
			case n.Holder() == nil:
				return "Did you mean path.MatchRoot(" + Quote(wanted) + ")?"
			default:
				return "Did you mean " + relative + ".AtName(" + Quote(wanted) + ")?"
			}
		}
	}
	switch {
	case len(d.Rest) == 0:
		return "The expression must end at an attribute or block, and not climb above the top level."
	case elements != "":
		return "Step into the elements of " + At(d.Stop) + " with " + elements + "."
	case d.Stop.Kind == tree.Object && name == "":
		return "Step into an object with AtName."
	case d.Stop.Kind == tree.Object && d.Exact:
		if nearest := spell.Near(name, d.Stop.Names()); nearest != "" {
			return "Did you mean " + Quote(nearest) + " for " + Quote(name) + "? If not, declare " + Quote(name) + " in the schema."
		}
		return "Declare " + Quote(name) + " in the schema, or use a path that it has."
	case len(d.Stop.Children) > 0 && name != "" && !d.Guess:
		return "Correct the name " + Quote(name) + "."
	case len(d.Stop.Children) > 0 && name != "":
		return "Did you mean " + Quote(spell.Nearest(name, d.Stop.Names())) + " for " + Quote(name) + "?"
	case d.Exact:
		return "Nothing lies below " + At(d.Stop) + "."
	}
	return "Nothing lies below " + At(d.Stop) + ". To reach a sibling, call AtParent() first."
}

// Respelling returns the repair of a name that is near one of the schema's, if it is that.
func (d DeadEnd) Respelling() *finding.Repair {
	if len(d.Rest) == 0 || d.Rest[0].Move != route.Name || d.Stop.Kind != tree.Object || !d.Guess {
		return nil
	}
	name := d.Rest[0].Text
	r := &finding.Repair{Kind: finding.RespellPath, Name: name, New: spell.Near(name, d.Stop.Names())}
	slips := slices.DeleteFunc(d.Stop.Names(), func(other string) bool { return spell.Misspelt(name, []string{other}) < 0 })
	switch {
	case r.New == "":
		return nil
	case !slices.Equal(slips, []string{r.New}):
		return r.Doubted("it may have been meant for another attribute")
	case slices.ContainsFunc(slices.Collect(d.From.Lineage()), func(n *tree.Node) bool { return n.Served().Child(name) != nil }):
		return r.Doubted("the name may be right, and sought at the wrong level")
	}
	return r
}

// Expression returns the Go that makes r as a path expression.
func Expression(r route.Route) string {
	code := "path.MatchRelative()"
	for i, step := range r.Steps {
		switch {
		case step.Move == route.Name && i == 0 && !r.Relative:
			code = "path.MatchRoot(" + Quote(step.Text) + ")"
		case step.Move == route.Name:
			code += ".AtName(" + Quote(step.Text) + ")"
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
			code += ".AtMapKey(" + Quote(step.Text) + ")"
		}
	}
	return Shorten(code, 600)
}

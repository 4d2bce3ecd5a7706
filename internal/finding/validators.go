package finding

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// Miss is where a path expression goes astray.
type Miss struct {
	// From is where a relative expression starts.
	From *walk.Node
	// Stop is the last node that it reaches, and Rest the steps that are left.
	// With none left, it has climbed to the root or above.
	Stop *walk.Node
	Rest path.ExpressionSteps
	// Guess allows a search for the nearest name, which compares every name.
	Guess bool
}

// DeadPath words a path expression that matches nothing.
func DeadPath(o inventory.Owner, carrier *walk.Node, ref walk.Reference, miss Miss, neverRuns bool) Finding {
	m := message{
		summary: "Validator Path Matches Nothing",
		problem: fmt.Sprintf("%s has %s, whose path expression matches no attribute.", subject(o), validatorOn(carrier, ref)),
		rows:    []row{{"expression", expression(ref.Expression)}},
		effect:  `When the validator runs, it fails with "Invalid Path Expression for Schema".`,
		fix:     miss.fix(ref.Expression),
	}
	if neverRuns {
		m.effect = "Users cannot set the attribute, so the validator checks nothing."
		if carrier.Configurable() {
			m.effect = "It looks at its path only when its own value is null, which this one never is. So it checks nothing: move it to an optional attribute."
		}
	}
	switch stop := miss.Stop; {
	case stop.Holder() == nil:
		m.rows = append(m.rows, row{"reaches", "the top level, which has " + childNames(stop)})
	case stop.Kind == walk.Object:
		m.rows = append(m.rows, row{"reaches", place(stop) + ", which has " + childNames(stop)})
	default:
		m.rows = append(m.rows, row{"reaches", place(stop) + ", which is " + a(shape(stop))})
	}
	return m.finding(o, ValidatorPath, carrier.Path(), neverRuns)
}

func (m Miss) fix(e path.Expression) string {
	var name path.ExpressionStepAttributeNameExact
	if len(m.Rest) > 0 {
		name, _ = m.Rest[0].(path.ExpressionStepAttributeNameExact)
	}
	elements := map[walk.Kind]string{walk.List: "AtAnyListIndex()", walk.Set: "AtAnySetValue()", walk.Map: "AtAnyMapKey()"}[m.Stop.Kind]

	// The name may be right, and sought at the wrong level.
	if last, _ := e.Steps().LastStep(); last != nil && len(m.Rest) <= 1 {
		wanted, _ := last.(path.ExpressionStepAttributeNameExact)
		relative := "path.MatchRelative()"
		for n := range m.From.Lineage() {
			switch found := n.Served().Child(string(wanted)); {
			case found == nil || found == m.From || elements != "" && m.Stop.Elem().Child(string(wanted)) != nil:
				relative += ".AtParent()"
			case n.Holder() == nil:
				return "Did you mean path.MatchRoot(" + quote(string(wanted)) + ")?"
			default:
				return "Did you mean " + relative + ".AtName(" + quote(string(wanted)) + ")?"
			}
		}
	}
	switch {
	case len(m.Rest) == 0:
		return "The expression must end at an attribute or block, and not climb above the top level."
	case elements != "":
		return "Step into the elements of " + at(m.Stop) + " with " + elements + "."
	case m.Stop.Kind == walk.Object && name == "":
		return "Step into an object with AtName."
	case len(m.Stop.Children) > 0 && name != "" && !m.Guess:
		return "Correct the name " + quote(string(name)) + "."
	case len(m.Stop.Children) > 0 && name != "":
		return "Did you mean " + quote(spell.Nearest(string(name), m.Stop.Names())) + " for " + quote(string(name)) + "?"
	}
	return "Nothing lies below " + at(m.Stop) + ". To reach a sibling, call AtParent() first."
}

// BlindValidator words a relative expression that cannot match inside a set.
func BlindValidator(o inventory.Owner, carrier *walk.Node, ref walk.Reference, set *walk.Node) Finding {
	return message{
		summary: "Validator Is Blind Inside a Set",
		problem: fmt.Sprintf("%s has %s, whose relative path can match nothing inside the set %s.", subject(o), validatorOn(carrier, ref), at(set)),
		rows: []row{
			{"expression", expression(ref.Expression)},
			{"set's element", typeExpr(set.Custom.Elem())},
			{"NestedObject", typeExpr(set.Elem())},
		},
		effect: "The two decode an element to different Go types, so the validator silently never sees the other attribute.",
		fix:    "Set the NestedObject.CustomType of " + at(set) + " to the element type of its CustomType.",
	}.finding(o, ValidatorPath, carrier.Path(), true)
}

func validatorOn(carrier *walk.Node, ref walk.Reference) string {
	if carrier.Holder() == nil {
		return "the config validator " + ref.Validator
	}
	return "the validator " + ref.Validator + " on " + place(carrier)
}

// expression returns the Go that makes e.
func expression(e path.Expression) string {
	code := "path.MatchRelative()"
	for i, step := range e.Steps() {
		switch step := step.(type) {
		case path.ExpressionStepAttributeNameExact:
			if i == 0 && path.MatchRoot("").Merge(e).Equal(e) {
				code = "path.MatchRoot(" + quote(string(step)) + ")"
			} else {
				code += ".AtName(" + quote(string(step)) + ")"
			}
		case path.ExpressionStepParent:
			code += ".AtParent()"
		case path.ExpressionStepElementKeyIntAny:
			code += ".AtAnyListIndex()"
		case path.ExpressionStepElementKeyIntExact:
			code += fmt.Sprintf(".AtListIndex(%d)", step)
		case path.ExpressionStepElementKeyStringAny:
			code += ".AtAnyMapKey()"
		case path.ExpressionStepElementKeyStringExact:
			code += ".AtMapKey(" + quote(string(step)) + ")"
		case path.ExpressionStepElementKeyValueAny:
			code += ".AtAnySetValue()"
		default:
			code += ".AtSetValue(…)"
		}
	}
	return shorten(code, 600)
}

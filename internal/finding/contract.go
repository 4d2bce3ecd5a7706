package finding

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// BreachKind is a method that a custom type or its value gets wrong.
type BreachKind uint8

// The kinds of breach.
const (
	NullFails     BreachKind = iota // ValueFromTerraform fails on null
	TypeEqual                       // the type does not equal itself
	FromTerraform                   // ValueFromTerraform gives a base value
	ValueType                       // the value reports another type
	ValueEqual                      // the value does not equal itself
	FromBase                        // ValueFromString or its like gives another value
	LosesNull                       // null or unknown becomes known
)

// Breach is one way in which a custom type breaks its contract.
type Breach struct {
	Kind BreachKind
	// Value is the type's null value.
	Value attr.Value
	// Mild is set if the type accepts the values that result.
	Mild bool
	// Err is an error or a panic from the method.
	Err error
}

// Spreads reports whether the breach also shows in types that have the broken
// one as a member.
func (b Breach) Spreads() bool { return b.Kind <= ValueType }

// BrokenContract words all the breaches of the custom type n.
func BrokenContract(o inventory.Owner, n *walk.Node, breaches []Breach, warning bool) Finding {
	m := message{
		summary: "Custom Type Breaks Its Contract",
		problem: fmt.Sprintf("%s uses %s for %s, and that type does not behave as the framework requires.", subject(o), typeName(n.Type), place(n)),
	}
	var fixes []string
	for _, b := range breaches {
		method, fault, effect, fix := b.words(n)
		if b.Err != nil {
			fault = "fails with " + oneLine(b.Err.Error())
		}
		m.rows = append(m.rows, row{method, fault})
		m.effect = cmp.Or(m.effect, effect)
		fixes = append(fixes, fix)
	}
	if n.Declaration().Role == walk.Return {
		m.effect = "That matters only if Run gives Result.Set a Go struct, slice or map. Then: " + m.effect
	} else if warning && breaches[0].Kind != ValueEqual {
		m.effect = "Nothing in this schema depends on that yet. Where something does: " + m.effect
	}
	m.fix = strings.Join(fixes, "\n")
	return m.finding(o, TypeContract, n.Path(), warning)
}

func (b Breach) words(n *walk.Node) (method, fault, effect, fix string) {
	const panics = `The provider panics with "ObjectValueMust received error(s)", or fails with "Value Conversion Error".`
	t, v, kind := typeName(n.Type), goName(reflect.TypeOf(b.Value)), n.Kind.String()
	switch b.Kind {
	case NullFails:
		return "ValueFromTerraform", "", "Leaving the attribute unset fails with that error.",
			"Make ValueFromTerraform on " + t + " return a null value for a null input."
	case TypeEqual:
		return "Equal", "the type does not equal itself", panics,
			"Write Equal(attr.Type) bool on " + t + ", true for another " + t + " with equal members."
	case FromTerraform:
		return "ValueFromTerraform", "returns a plain " + v, panics,
			"Write ValueFromTerraform on " + t + ", returning the custom value."
	case ValueType:
		return "Type", "a null " + v + " does not report this type", panics,
			"Write Type(context.Context) attr.Type on " + v + ", returning " + t + " with all its attribute or element types."
	case ValueEqual:
		return "Equal", "a null " + v + " does not equal itself", "Validators such as ConflictsWith are silently skipped inside a set.",
			"Write Equal(attr.Value) bool on " + v + ", true for another " + v + " with an equal value."
	case FromBase:
		return "ValueFrom" + kind, "does not return a " + v, `A plan fails with "Invalid Object Attribute Type" or "Invalid List Element Type".`,
			"Write ValueFrom" + kind + " on " + t + ", returning " + v + "."
	}
	effect = "Validators fire on values that are not set."
	if n.Kind == walk.Object {
		effect = `Leaving it unset, or setting it from a variable, fails with "Missing Configuration for Required Attribute", or with the error of a validator.`
	}
	return "To" + kind + "Value", "a null or unknown " + v + " becomes known", effect,
		"Make To" + kind + "Value on " + v + ", and ValueFromTerraform on the type, keep null and unknown as they are."
}

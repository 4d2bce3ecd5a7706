package live

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// TypeContract is the rule's ID.
const TypeContract finding.Rule = "type-contract"

var typeContractRule = rule.Rule{
	ID: TypeContract, Runs: rule.Tests,
	Finds: "a custom type that breaks the attr.Type or attr.Value contract",
	Cases: []string{"broken"},
	Doc: `
~~~go
type IDType struct{ basetypes.StringType } // faulty: it inherits Equal

func (IDType) Equal(o attr.Type) bool { _, ok := o.(IDType); return ok } // fixed
~~~

| Fault | What users see | Verdict |
|---|---|---|
| the type inherits ~Equal~ or ~ValueFromTerraform~; the value inherits ~Type~, or its ~Type~ loses the members | a panic with ~ObjectValueMust received error(s)~, or ~Value Conversion Error~ | error |
| ~ValueFromTerraform~ refuses a null | its error, when the attribute is unset | error |
| the type inherits ~ValueFromObject~, ~ValueFromString~ or the like | ~Invalid Object Attribute Type~ in a plan, for a nested object or collection below the top level, or another nested value with a plan modifier | error |
| ~ToStringValue~ or the like makes null or unknown known | validators fire on unset values | error |
| ~ToObjectValue~ does so | ~Missing Configuration for Required Attribute~, when the object is unset or set from a variable | error |
| ~ToObjectValue~ makes a null or unknown member known | ~Provider produced invalid plan~, when that member of a resource's nested object is unset or set from another resource | warning |
| the value inherits ~Equal~ | nothing: ~ConflictsWith~ is skipped inside a set | warning |

An error becomes a warning where nothing in the schema depends on the method. A type is reported once for each schema: at its first use that fails, or else at its first use.

An ~Equal~ that is asymmetric or ignores attribute types, and a ~ValueType~ that returns a zero value, are silent.
`,
}

// typeContracts probes each custom type. A broken one is reported once: at its
// first use that fails, or else at its first use.
func (s *Subject) typeContracts(ctx context.Context) {
	type use struct {
		node     *tree.Node
		breaches []breach
		fails    bool
	}
	probed := map[probeKey][]breach{}
	// A type that does not equal itself makes every type around it seem broken.
	tainted := map[*tree.Node]bool{}
	chosen := map[reflect.Type]use{}
	var declarations map[*tree.Node]*tree.Node
	s.Root.Each(func(n *tree.Node) {
		var breaches []breach
		if key := keyOf(n); n.IsCustom() {
			var known bool
			if breaches, known = probed[key]; !known && !tainted[n] {
				breaches = probe(ctx, n)
				probed[key] = breaches
			}
		}
		if n.IsType() && (tainted[n] || n.Kind == tree.Missing || slices.ContainsFunc(breaches, breach.Spreads)) {
			tainted[n.Parent] = true
		}
		if n.Kind == tree.Object && (n.Role != tree.CustomType || !n.IsNamed() || !n.Configurable()) {
			// Older generators lose null in every object type. It shows only in
			// an attribute that users can leave unset.
			breaches = slices.DeleteFunc(slices.Clone(breaches), func(b breach) bool { return b.Kind == losesNull })
		}
		if !s.Owner.Planned() || n.Role != tree.CustomType || n.Parent.IsPlain() || !n.Configurable() {
			// Only planning a nested object converts it, and keeps the result.
			breaches = slices.DeleteFunc(slices.Clone(breaches), func(b breach) bool { return b.Kind == losesMember })
		}
		if len(breaches) == 0 {
			return
		}
		if declarations == nil {
			declarations = map[*tree.Node]*tree.Node{}
			s.Root.EachDecoded(func(declared, decoded *tree.Node) { declarations[decoded] = declared })
		}
		u := use{n, breaches, slices.ContainsFunc(breaches, func(b breach) bool { return s.breachFails(b, n, declarations[n]) })}
		if u.fails {
			s.markFaulty(n)
		}
		first, seen := chosen[reflect.TypeOf(n.Type)]
		if !seen || u.fails && !first.fails || u.fails == first.fails && slices.Compare(n.Path(), first.node.Path()) < 0 {
			chosen[reflect.TypeOf(n.Type)] = u
		}
	})
	for _, u := range chosen {
		s.report(brokenContract(s.Owner, u.node, u.breaches, !u.fails))
	}
}

// probeKey tells which types need a probe of their own. Probing is costly, so a
// type with members is probed once for its Go type, and once more if it is empty.
type probeKey struct {
	goType reflect.Type
	scalar attr.Type
	empty  bool
}

func keyOf(n *tree.Node) probeKey {
	key := probeKey{goType: reflect.TypeOf(n.Type), empty: len(n.Children) == 0}
	if !n.Kind.HasMembers() && n.IsCustom() && reflect.ValueOf(n.Type).Comparable() {
		key.scalar = n.Type
	}
	return key
}

// breachFails reports whether the framework fails on a breach by the type n.
// If n decodes whole values, declared is the node that it decodes.
func (s *Subject) breachFails(b breach, n, declared *tree.Node) bool {
	// Result.Set uses the types of a function's return only if Run passes a Go struct.
	if n.Declaration().Role == tree.Return {
		return false
	}
	switch b.Kind {
	case nullFails:
		return true
	case typeEqual, fromTerraform, valueReportsOther:
		if b.Mild {
			// Its values pass, but the type around it does not equal itself.
			return s.compared(n) && n.Holder() != s.Root && s.compared(n.Holder())
		}
		return s.compared(n)
	case fromBase:
		// Planning converts each nested value, and puts it back in its parent.
		return s.Owner.Planned() && !b.Mild && declared != nil && declared.Parent != s.Root && !declared.IsType() &&
			(!declared.IsPlain() || len(declared.PlanModifiers()) > 0)
	case losesNull:
		// The framework converts a declaration's value for its validators.
		if n.Kind == tree.Object {
			return validatesNull(n.Parent)
		}
		return n.Role == tree.CustomType && (n.Configurable() || n.Holder().Configurable() && len(n.Parent.Validators()) > 0)
	}
	return false
}

// compared reports whether the framework checks values of n against its type,
// as it does when it builds the object or collection that holds them.
func (s *Subject) compared(n *tree.Node) bool {
	if n.Holder() == s.Root {
		return s.Owner.HasResult()
	}
	return n.Role == tree.Member || n.Holder().Custom == nil
}

// validatesNull reports whether validation objects to the object n when its
// being unset is mistaken for its being empty. It makes that mistake with any
// single block.
func validatesNull(n *tree.Node) bool {
	return len(n.Validators()) > 0 || n.Role != tree.Block && slices.ContainsFunc(n.Children, func(c tree.Node) bool { return c.Flags().Required })
}

// breachKind is a method that a custom type or its value gets wrong.
type breachKind uint8

// The kinds of breach.
const (
	nullFails         breachKind = iota // ValueFromTerraform fails on null
	typeEqual                           // the type does not equal itself
	fromTerraform                       // ValueFromTerraform gives a base value
	valueReportsOther                   // the value reports another type
	valueEqual                          // the value does not equal itself
	fromBase                            // ValueFromString or its like gives another value
	losesNull                           // null or unknown becomes known
	losesMember                         // a null or unknown member does
)

// breach is one way in which a custom type breaks its contract.
type breach struct {
	Kind breachKind
	// Value is the type's null value.
	Value attr.Value
	// Mild is set if the type accepts the values that result.
	Mild bool
	// Err is an error or a panic from the method.
	Err error
}

// Spreads reports whether the breach also shows in types that have the broken
// one as a member.
func (b breach) Spreads() bool {
	return slices.Contains([]breachKind{nullFails, typeEqual, fromTerraform, valueReportsOther}, b.Kind)
}

// brokenContract words all the breaches of the custom type n.
func brokenContract(o finding.Owner, n *tree.Node, breaches []breach, warning bool) finding.Finding {
	m := finding.Message{
		Case:    "broken",
		Summary: "Custom Type Breaks Its Contract",
		Problem: fmt.Sprintf("%s uses %s for %s, and that type does not behave as the framework requires.", say.Subject(o), say.TypeName(n), say.Place(n)),
	}
	var fixes []string
	for _, b := range breaches {
		method, fault, effect, fix := b.words(n)
		if b.Err != nil {
			fault = "fails with " + say.OneLine(b.Err.Error())
		}
		m.Rows = append(m.Rows, finding.Row{Label: method, Text: fault})
		m.Effect = cmp.Or(m.Effect, effect)
		fixes = append(fixes, fix)
	}
	if n.Declaration().Role == tree.Return {
		m.Effect = "That matters only if Run gives Result.Set a Go struct, slice or map. Then: " + m.Effect
	} else if warning && breaches[0].Kind != valueEqual && breaches[0].Kind != losesMember {
		m.Effect = "Nothing in this schema depends on that yet. Where something does: " + m.Effect
	}
	m.Fix = strings.Join(fixes, "\n")
	f := m.Finding(o, TypeContract, n.Path(), finding.ErrorUnless(warning))
	f.Hint.GoType, f.Cause, f.TieBreak = n.GoType().ID, n.GoType().ID+m.Fix, say.TypeName(n)
	return f
}

func (b breach) words(n *tree.Node) (method, fault, effect, fix string) {
	const panics = `The provider panics with "ObjectValueMust received error(s)", or fails with "Value Conversion Error".`
	t, v, kind := say.TypeName(n), say.GoName(gotype.RefOf(b.Value)), n.Kind.String()
	switch b.Kind {
	case nullFails:
		return "ValueFromTerraform", "", "Leaving the attribute unset fails with that error.",
			"Make ValueFromTerraform on " + t + " return a null value for a null input."
	case typeEqual:
		return "Equal", "the type does not equal itself", panics,
			"Write Equal(attr.Type) bool on " + t + ", true for another " + t + " with equal members."
	case fromTerraform:
		return "ValueFromTerraform", "returns a plain " + v, panics,
			"Write ValueFromTerraform on " + t + ", returning the custom value."
	case valueReportsOther:
		return "Type", "a null " + v + " does not report this type", panics,
			"Write Type(context.Context) attr.Type on " + v + ", returning " + t + " with all its attribute or element types."
	case valueEqual:
		return "Equal", "a null " + v + " does not equal itself", "Validators such as ConflictsWith are silently skipped inside a set.",
			"Write Equal(attr.Value) bool on " + v + ", true for another " + v + " with an equal value."
	case losesMember:
		return "ToObjectValue", "a null or unknown member becomes known", `Leaving that member unset, or setting it from another resource, can fail with "Provider produced invalid plan".`,
			"Make ToObjectValue on " + v + " keep null and unknown members as they are. If it is generated, use a newer generator."
	case fromBase:
		return "ValueFrom" + kind, "does not return a " + v, `A plan fails with "Invalid Object Attribute Type" or "Invalid List Element Type".`,
			"Write ValueFrom" + kind + " on " + t + ", returning " + v + "."
	}
	effect = "Validators fire on values that are not set."
	if n.Kind == tree.Object {
		effect = `Leaving it unset, or setting it from a variable, fails with "Missing Configuration for Required Attribute", or with the error of a validator.`
	}
	return "To" + kind + "Value", "a null or unknown " + v + " becomes known", effect,
		"Make To" + kind + "Value on " + v + ", and ValueFromTerraform on the type, keep null and unknown as they are."
}

package model

import (
	"fmt"
	"reflect"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// ModelType is the rule's ID.
const ModelType finding.Rule = "model-type"

// TypeRule describes it.
var TypeRule = rule.Rule{
	ID: ModelType, Runs: rule.Tests | rule.Source,
	Finds: "a Go type that cannot hold its attribute",
	Cases: []string{"wrong-type", "precision", "not-a-pointer", "argument-count", "argument-position", "untyped-nil", "pointer-to-interface", "passthrough"},
	Doc: `
~~~go
Ports []string ~tfsdk:"ports"~ // faulty, for a list of numbers
Ports []int64  ~tfsdk:"ports"~ // fixed
~~~

Users see ~Value Conversion Error~, with ~Cannot use attr.Value~, ~can't unmarshal~ or ~Expected framework type from provider logic~. The finding gives the Go type to write. In the source, it also finds:

- a target that is no pointer (~target must be a pointer~), or a pointer to an interface
- a bare ~nil~ as the value to write
- a function that reads more or fewer arguments than it has (~Invalid Argument Data Usage~), or one past the last (~Invalid Argument Data Position~)
- ~ImportStatePassthroughWithIdentity~ on an attribute that is no string

A ~float32~ for a ~Float64~ attribute is a warning. It rounds a value such as 0.1, and writing that back gives ~Provider produced inconsistent result after apply~.
`,
}

// MaxPointers ends the search through a pointer type that points to itself.
const MaxPointers = 10

// fit checks that t can hold a known value at the slot, and reports whether the
// field that it is part of has the right type.
func (m *Check) fit(t gotype.Type, at slot) bool {
	at.decoded = at.decoded.Decoded()
	n := at.decoded
	if n.Kind == tree.Missing || n.IsType() && n.Facts.Faulty {
		return true
	}
	if t.Implements(gotype.AttrValue) {
		return fitsValue(t.Ref(), at) || m.wrongType(t, at)
	}
	at.reads = at.reads && !t.Implements(gotype.ValueConverter)
	at.writes = at.writes && t.Kind() != reflect.Interface &&
		!t.Implements(gotype.ValueCreator) && !t.Implements(gotype.Unknownable) && !t.Implements(gotype.Nullable)
	tells := !n.Facts.HidesMembers
	switch kind := t.Kind(); {
	case !at.reads && !at.writes:
		return true
	case kind == reflect.Pointer && (t.Ref().ID == "*math/big.Float" || t.Ref().ID == "*math/big.Int"):
		return n.Kind.IsNumber() || m.wrongType(t, at)
	case kind == reflect.Pointer && m.isAbsent(at):
		return true
	case kind == reflect.Pointer && at.pointers < MaxPointers:
		at.pointers++
		return m.fit(t.Elem(), at)
	case kind == reflect.Struct && n.Kind == tree.Object && tells:
		m.fitStruct(t, at)
		return true
	case (kind == reflect.Slice || kind == reflect.Map) && n.Kind.HasMembers() && m.isAbsent(at):
		return true
	case kind == reflect.Slice && n.Kind.IsSequence() && tells,
		kind == reflect.Map && n.Kind == tree.Map && tells && t.Key().Kind() == reflect.String && (!t.Key().Named() || !at.reads):
		return m.fitWhole(t.Elem(), at.child(n.Elem()))
	case kind == reflect.Slice && n.Kind == tree.Tuple && tells:
		return len(n.Children) == 0 || m.fit(t.Elem(), at.child(&n.Children[0]))
	case kind == reflect.Float32 && n.Kind == tree.Float64 && at.reads && !t.Named():
		m.tooNarrow(at)
	}
	return holdsScalar(t, at) || m.wrongType(t, at)
}

// fitsValue judges an attr.Value. Reading needs the very Go type that the schema
// decodes to. Writing needs only the same Terraform type.
func fitsValue(t gotype.Ref, at slot) bool {
	n := at.decoded
	if at.reads {
		return !t.Differs(n.GoValue())
	}
	kind := tree.KindNamed(t.BaseKind())
	return kind == tree.Missing || kind == n.Kind || kind.IsNumber() && n.Kind.IsNumber()
}

func holdsScalar(t gotype.Type, at slot) bool {
	switch kind, n := t.Kind(), at.decoded; {
	case n.Kind == tree.Dynamic:
		// Set can make a dynamic value of a Go scalar. Get cannot undo that.
		return !at.reads && (kind == reflect.String || kind == reflect.Bool || isNumber(kind))
	case isNumber(kind):
		// Get panics on a named number type, though not on a named string.
		return n.Kind.IsNumber() && (!t.Named() || !at.reads)
	default:
		return kind == reflect.String && n.Kind == tree.String || kind == reflect.Bool && n.Kind == tree.Bool
	}
}

func isNumber(k reflect.Kind) bool {
	return reflect.Int <= k && k <= reflect.Float64 && k != reflect.Uintptr
}

// wrongType reports a field whose type, or the part got of it, cannot hold the
// slot's attribute. It returns false, as fit does.
func (m *Check) wrongType(got gotype.Type, at slot) bool {
	f, n := at.field, at.decoded
	msg := finding.Message{
		Case:    "wrong-type",
		Summary: "Model Field Has the Wrong Type",
		Problem: fmt.Sprintf("%s has a model in which %s cannot hold %s.", say.Subject(m.Owner), f, say.PlaceIn(n, m.Built)),
		Rows:    []finding.Row{{Label: "attribute", Text: say.A(say.Shape(n)) + ", " + say.TypeExpr(n)}, {Label: "field", Text: TypeName(f.Type)}},
		Effect:  m.conversionFails() + ", or panics.",
		Fix:     "Use " + valueName(n) + " in place of " + TypeName(got) + ".",
	}
	switch {
	case f.In == nil && n.Holder() == nil && n.Kind == tree.Object:
		msg.Problem = fmt.Sprintf("%s has %s, which cannot hold an object.", say.Subject(m.Owner), f)
		msg.Rows, msg.Fix = nil, "Use a struct with a tagged field for each attribute and block."
	case f.In == nil:
		msg.Summary, msg.Rows[1].Label = "Go Type Does Not Fit the Attribute", "Go type"
		msg.Problem = fmt.Sprintf("%s uses %s for %s, which it cannot hold.", say.Subject(m.Owner), TypeName(got), say.PlaceIn(n, m.Built))
	case n.IsNamed():
		msg.Fix = "Use " + valueName(n) + " in place of " + TypeName(f.Type) + "."
	}
	m.report(msg.Finding(m.Owner, ModelType, n.Path(), finding.Error), f, n)
	return false
}

// tooNarrow reports a float32 for a Float64 attribute.
func (m *Check) tooNarrow(at slot) {
	m.report(finding.Message{
		Case:    "precision",
		Summary: "Model Field Loses Precision",
		Problem: fmt.Sprintf("%s reads %s, a Float64, into a float32.", say.Subject(m.Owner), say.PlaceIn(at.decoded, m.Built)),
		Effect:  `A value such as 0.1 is rounded. If it is written back, users get "Provider produced inconsistent result after apply".`,
		Fix:     "Use float64 or types.Float64 in " + at.field.String() + ", or declare a Float32Attribute.",
	}.Finding(m.Owner, ModelType, at.decoded.Path(), finding.Warning), at.field, at.decoded)
}

package live

import (
	"fmt"
	"reflect"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// ModelType is the rule's ID.
const ModelType finding.Rule = "model-type"

var modelTypeRule = rule.Rule{
	ID: ModelType, Runs: rule.Tests | rule.Source,
	Finds: "a Go type that cannot hold its attribute",
	Cases: []string{"wrong-type", "precision", "not-a-pointer", "argument-count"},
	Doc: `
~~~go
Ports []string ~tfsdk:"ports"~ // faulty, for a list of numbers
Ports []int64  ~tfsdk:"ports"~ // fixed
~~~

Users see ~Value Conversion Error~, with ~Cannot use attr.Value~, ~can't unmarshal~ or ~Expected framework type from provider logic~. The finding gives the Go type to write. In the source, the target of a read must also be a pointer (~target must be a pointer~), and a function must read as many arguments as it has (~Invalid Argument Data Usage~).

A ~float32~ for a ~Float64~ attribute is a warning. It rounds a value such as 0.1, and writing that back gives ~Provider produced inconsistent result after apply~.
`,
}

// maxPointers ends the search through a pointer type that points to itself.
const maxPointers = 10

// fit checks that t can hold a known value at the slot, and reports whether the
// field that it is part of has the right type.
func (m *modelCheck) fit(t gotype.Type, at slot) bool {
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
	case kind == reflect.Pointer && at.pointers < maxPointers:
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
	return kind == tree.Missing || kind == tree.Dynamic || n.Kind == tree.Dynamic || kind == n.Kind || kind.IsNumber() && n.Kind.IsNumber()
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
func (m *modelCheck) wrongType(got gotype.Type, at slot) bool {
	f, n := at.field, at.decoded
	msg := finding.Message{
		Case:    "wrong-type",
		Summary: "Model Field Has the Wrong Type",
		Problem: fmt.Sprintf("%s has a model in which %s cannot hold %s.", say.Subject(m.owner), f, say.PlaceIn(n, m.built)),
		Rows:    []finding.Row{{Label: "attribute", Text: say.A(say.Shape(n)) + ", " + say.TypeExpr(n)}, {Label: "field", Text: fieldType(f.Type)}},
		Effect:  m.conversionFails() + ", or panics.",
		Fix:     "Use " + valueName(n) + " in place of " + fieldType(got) + ".",
	}
	switch {
	case f.in == nil && n.Holder() == nil && n.Kind == tree.Object:
		msg.Problem = fmt.Sprintf("%s has %s, which cannot hold an object.", say.Subject(m.owner), f)
		msg.Rows, msg.Fix = nil, "Use a struct with a tagged field for each attribute and block."
	case f.in == nil:
		msg.Summary, msg.Rows[1].Label = "Go Type Does Not Fit the Attribute", "Go type"
		msg.Problem = fmt.Sprintf("%s uses %s for %s, which it cannot hold.", say.Subject(m.owner), fieldType(got), say.PlaceIn(n, m.built))
	case n.IsNamed():
		msg.Fix = "Use " + valueName(n) + " in place of " + fieldType(f.Type) + "."
	}
	m.report(msg.Finding(m.owner, ModelType, n.Path(), finding.Error), f, n)
	return false
}

// tooNarrow reports a float32 for a Float64 attribute.
func (m *modelCheck) tooNarrow(at slot) {
	m.report(finding.Message{
		Case:    "precision",
		Summary: "Model Field Loses Precision",
		Problem: fmt.Sprintf("%s reads %s, a Float64, into a float32.", say.Subject(m.owner), say.PlaceIn(at.decoded, m.built)),
		Effect:  `A value such as 0.1 is rounded. If it is written back, users get "Provider produced inconsistent result after apply".`,
		Fix:     "Use float64 or types.Float64 in " + at.field.String() + ", or declare a Float32Attribute.",
	}.Finding(m.owner, ModelType, at.decoded.Path(), finding.Warning), at.field, at.decoded)
}

// notAModel words a model that is nil or no struct, or is given for a function.
func notAModel(o finding.Owner, model gotype.Ref) finding.Finding {
	m := finding.Message{
		Case:    "not-a-model",
		Summary: "Model Is Not a Struct",
		Problem: fmt.Sprintf("%s was given %s as its model.", say.Subject(o), say.GoName(model)),
		Fix:     "Pass the struct that Get and Set are called with, or a pointer to one.",
		Closing: "This is a mistake in the test.",
	}
	if o.Kind == finding.Function {
		m.Summary, m.Fix = "Function Has No Model", "Remove the model: a function reads its arguments one by one."
	}
	return m.Finding(o, ModelType, nil, finding.Error)
}

// notAPointer words a read whose target cannot be filled.
func notAPointer(c usage.Conversion) finding.Finding {
	f := finding.Message{
		Case:    "not-a-pointer",
		Summary: "Target Is Not a Pointer",
		Problem: fmt.Sprintf("%s gives %s a %s to fill, and not a pointer to one.", say.Subject(c.Owner), c.Call, fieldType(c.GoType)),
		Effect:  c.Call + ` fills nothing, and fails with "Value Conversion Error": "target must be a pointer".`,
		Fix:     "Pass its address, with &.",
	}.Finding(c.Owner, ModelType, nil, finding.Error)
	f.TieBreak = c.Call + " " + fieldType(c.GoType)
	return atCall(f, c.Site, "")
}

// argumentCounts finds a function that reads more or fewer arguments than it declares.
func argumentCounts(code *usage.Code) (found []finding.Finding) {
	for _, call := range code.Arities {
		declared := len(call.Schema.Parameters)
		if call.Schema.Variadic != nil {
			declared++
		}
		if declared != call.Targets {
			found = append(found, atCall(finding.Message{
				Case:    "argument-count",
				Summary: "Function Reads the Wrong Number of Arguments",
				Problem: fmt.Sprintf("%s declares %s, but gives %s %s.", say.Subject(call.Owner), finding.Plural(declared, "parameter"), call.Call, finding.Plural(call.Targets, "target")),
				Effect:  `Every call fails with "Invalid Argument Data Usage".`,
				Fix:     "Pass one target for each parameter, and one for the variadic parameter.",
			}.Finding(call.Owner, ModelType, nil, finding.Error), call.Site, ""))
		}
	}
	return found
}

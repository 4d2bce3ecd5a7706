// Package model judges a Go type against a part of a schema. It serves both a test
// that names a model and a call in the source, and knows neither.
package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Rules holds the rules on Go models.
var Rules = []*rule.Rule{&fieldRule, &TypeRule, &NullRule}

// IsRule reports whether id is one of them.
func IsRule(id finding.Rule) bool { return id == ModelField || id == ModelType || id == ModelNull }

// Check judges a Go type against a part of a snapshot, for the three model
// rules. It follows the type as the framework's reflection does.
type Check struct {
	Owner     finding.Owner
	Framework snapshot.Framework
	// Call names the call that converts the type, as in "Plan.Get". It is empty
	// for a model that a test names.
	Call string
	// Built is set where the tree is a type that the code builds, and no schema.
	Built bool
	// Meets returns the nulls and unknowns that reading a declared node can meet.
	Meets func(*tree.Node) []Need
	// Absent, if set, reports whether a declared node is sure to be null, so that
	// nothing below it is converted.
	Absent func(*tree.Node) bool

	// enclosing holds the structs that are being followed, outermost first.
	enclosing []gotype.Type
	reads     bool
	found     []finding.Finding
}

// slot is a place in the schema that a Go type must fit.
type slot struct {
	// declared is nil where a custom type has more than the schema.
	declared, decoded *tree.Node
	// field is the struct field whose type is being followed.
	field field
	// reads and writes tell which directions still go by reflection.
	reads, writes bool
	pointers      int
	// belowNeed is set below a model-null finding.
	belowNeed bool
}

func (at slot) child(decoded *tree.Node) slot {
	if at.declared != nil {
		at.declared = at.declared.Served().Counterpart(decoded)
	}
	at.decoded, at.pointers = decoded, 0
	return at
}

// Convert checks one conversion, from t if it writes and otherwise to t. Decoded is
// the type of the declared node at that call.
func (m *Check) Convert(t gotype.Type, declared, decoded *tree.Node, writes bool) []finding.Finding {
	at := slot{declared: declared, decoded: decoded, field: wholeOf(t), reads: !writes, writes: writes}
	if m.reads = !writes; !m.isAbsent(at) || t.Implements(gotype.AttrValue) {
		m.fitWhole(t, at)
	} else if met := m.unmet(t, at); met.Exists() {
		m.cannotHold(t, at, met)
	}
	return m.found
}

// fitWhole checks that t can hold every value at the slot: known, null and
// unknown. It reports whether t has the right type for a known one.
func (m *Check) fitWhole(t gotype.Type, at slot) bool {
	met := m.unmet(t, at)
	inner := at
	inner.belowNeed = at.belowNeed || met.Exists()
	fits := m.fit(t, inner)
	if fits && met.Exists() {
		m.cannotHold(t, at, met)
	}
	return fits
}

func (m *Check) isAbsent(at slot) bool {
	return m.Absent != nil && at.declared != nil && m.Absent(at.declared)
}

// report records a finding about the field f and the attribute n.
func (m *Check) report(found finding.Finding, f field, n *tree.Node) {
	found.Position = f.Position
	if f.In != nil {
		found.TieBreak = structName(f.In) + "." + f.Name
		found.Cause = f.Position.String() + " " + found.TieBreak
	} else {
		found.TieBreak = TypeName(f.Type)
	}
	if m.Call != "" && found.Rule == ModelField && f.In != nil && slices.Index(m.enclosing, f.model) < len(m.enclosing)-1 {
		// It takes a rare value, unless a user can write one and need not go deep for it.
		const shallow = 4
		if found.Severity = finding.Note; m.reads && n.Configurable() && len(n.Path()) <= shallow {
			found.Severity = finding.Warning
		}
		found.Effect += " The struct holds itself, so only a value nested this deep meets that."
	}
	if !m.Built {
		found.Hint.Declared = append([]string{}, n.Path()...)
	}
	m.found = append(m.found, found)
}

// Whole checks that the framework's Get and Set can use the struct t for s.
func Whole(s *snapshot.Schema, t gotype.Type) []finding.Finding {
	m := Check{Owner: s.Owner, Meets: func(n *tree.Node) []Need { return metByModel(s, n) }}
	m.fit(t, slot{declared: s.Root, decoded: s.Root, field: wholeOf(t), reads: true, writes: true})
	return m.found
}

func (m *Check) conversionFails() string {
	return cmp.Or(m.Call, "Get or Set with this model") + ` fails with "Value Conversion Error"`
}

// schemaSide says where the attributes are written.
func (m *Check) schemaSide() string {
	if m.Built {
		return "in the attribute types"
	}
	return "in the schema"
}

func (f field) String() string {
	switch {
	case f.In == nil:
		return "the model " + TypeName(f.Type)
	case f.In != f.model:
		return "the field " + f.Name + " of " + structName(f.In) + ", embedded in " + structName(f.model) + ","
	}
	return "the field " + f.Name + " of " + structName(f.In)
}

func structName(t gotype.Type) string {
	if !t.Named() {
		return "an unnamed struct"
	}
	return say.GoName(t.Ref())
}

// TypeName is goName without the fields of unnamed structs.
func TypeName(t gotype.Type) string {
	name, _, unnamed := strings.Cut(strings.Replace(say.GoName(t.Ref()), "struct {", "struct{", 1), "struct{")
	if unnamed {
		name += "struct{…}"
	}
	return name
}

// valueName returns the Go type to write for the values of n.
func valueName(n *tree.Node) string {
	return cmp.Or(say.GoName(n.Decoded().GoValue()), "the value type of its custom type")
}

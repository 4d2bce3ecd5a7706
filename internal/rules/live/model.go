package live

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// ModelRules holds the rules on Go models.
var ModelRules = []*rule.Rule{&modelFieldRule, &modelTypeRule, &modelNullRule}

// IsModelRule reports whether id is one of them.
func IsModelRule(id finding.Rule) bool { return id == ModelField || id == ModelType || id == ModelNull }

// modelCheck judges a Go type against a part of a snapshot, for the three model
// rules. It follows the type as the framework's reflection does.
type modelCheck struct {
	owner     finding.Owner
	framework snapshot.Framework
	// call names the call that converts the type, as in "Plan.Get". It is empty
	// for a model that a test names.
	call string
	// built is set where the tree is a type that the code builds, and no schema.
	built bool
	// meets returns the nulls and unknowns that reading a declared node can meet.
	meets func(*tree.Node) []need
	// absent, if set, reports whether a declared node is sure to be null, so that
	// nothing below it is converted.
	absent func(*tree.Node) bool

	// enclosing holds the structs that are being followed, outermost first.
	enclosing []gotype.Type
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

// fitWhole checks that t can hold every value at the slot: known, null and
// unknown. It reports whether t has the right type for a known one.
func (m *modelCheck) fitWhole(t gotype.Type, at slot) bool {
	met := m.unmet(t, at)
	inner := at
	inner.belowNeed = at.belowNeed || met != need{}
	fits := m.fit(t, inner)
	if fits && met != (need{}) {
		m.cannotHold(t, at, met)
	}
	return fits
}

func (m *modelCheck) isAbsent(at slot) bool {
	return m.absent != nil && at.declared != nil && m.absent(at.declared)
}

// report records a finding about the field f and the attribute n.
func (m *modelCheck) report(found finding.Finding, f field, n *tree.Node) {
	found.Position = f.Position
	if f.in != nil {
		found.TieBreak = structName(f.in) + "." + f.Name
		found.Cause = f.Position.String() + " " + found.TieBreak
	} else {
		found.TieBreak = fieldType(f.Type)
	}
	if m.call != "" && found.Rule == ModelField && f.in != nil && slices.Index(m.enclosing, f.model) < len(m.enclosing)-1 {
		found.Severity = finding.Note
		found.Effect += " The struct holds itself, so only a value nested this deep meets that."
	}
	if !m.built {
		found.Hint.Declared = append([]string{}, n.Path()...)
	}
	m.found = append(m.found, found)
}

// namedModels returns the findings of all the model rules on the models that a
// test names for s.
func (s *Subject) namedModels(ctx context.Context) (found []finding.Finding) {
	for _, model := range s.Models {
		t := gotype.Reflected(reflect.TypeOf(model))
		// Get and Set take the model by pointer or by value.
		for range maxPointers {
			if t != nil && t.Kind() == reflect.Pointer {
				t = t.Elem()
			}
		}
		if t == nil || t.Kind() != reflect.Struct || s.Owner.Kind == finding.Function {
			found = append(found, notAModel(s.Owner, gotype.RefOf(model)))
		} else {
			found = append(found, Model(s.Snapshot(ctx), t)...)
		}
	}
	return found
}

// Model checks that the framework's Get and Set can use the struct t for s.
func Model(s *snapshot.Schema, t gotype.Type) []finding.Finding {
	m := modelCheck{owner: s.Owner, meets: func(n *tree.Node) []need { return metByModel(s, n) }}
	m.fit(t, slot{declared: s.Root, decoded: s.Root, field: field{Field: gotype.Field{Type: t}}, reads: true, writes: true})
	return m.found
}

func (m *modelCheck) conversionFails() string {
	return cmp.Or(m.call, "Get or Set with this model") + ` fails with "Value Conversion Error"`
}

// schemaSide says where the attributes are written.
func (m *modelCheck) schemaSide() string {
	if m.built {
		return "in the attribute types"
	}
	return "in the schema"
}

func (f field) String() string {
	switch {
	case f.in == nil:
		return "the model " + fieldType(f.Type)
	case f.in != f.model:
		return "the field " + f.Name + " of " + structName(f.in) + ", embedded in " + structName(f.model) + ","
	}
	return "the field " + f.Name + " of " + structName(f.in)
}

func structName(t gotype.Type) string {
	if !t.Named() {
		return "an unnamed struct"
	}
	return say.GoName(t.Ref())
}

// fieldType is goName without the fields of unnamed structs.
func fieldType(t gotype.Type) string {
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

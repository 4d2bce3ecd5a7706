package rules

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// fitStruct matches the fields of t with the attributes of an object.
func (m modelCheck) fitStruct(t reflect.Type, at slot) {
	object := at.decoded
	fields := structFields(t, t, nil)
	tagged := map[string]bool{}
	for _, f := range fields {
		tagged[f.Tag] = tagged[f.Tag] || f.fault == finding.NoTagFault
	}
	unclaimed := slices.DeleteFunc(object.Names(), func(name string) bool { return tagged[name] })
	// Each guess compares every name, so only the first few fields get one.
	guesses := 20
	// claim takes the attribute that a field was most likely meant for, so that
	// one slip gives one finding.
	claim := func(f finding.Field) *walk.Node {
		if guesses--; guesses < 0 {
			return nil
		}
		jsonName, _, _ := strings.Cut(f.JSON, ",")
		for _, name := range []string{f.Tag, jsonName, f.Name} {
			if i := spell.Misspelt(name, unclaimed); i >= 0 {
				meant := object.Child(unclaimed[i])
				unclaimed = slices.Delete(unclaimed, i, i+1)
				return meant
			}
		}
		return nil
	}
	for _, f := range fields {
		switch child := object.Child(f.Tag); {
		case f.fault == finding.EmbeddedPointer || f.fault == finding.EmbeddedWithTag:
			// Its fields are not in play, but neither are they missing.
			for _, inner := range structFields(f.Type, t, []reflect.Type{t}) {
				unclaimed = slices.DeleteFunc(unclaimed, func(name string) bool { return name == inner.Tag })
			}
			m.report(finding.BadTag(m.Owner, f.Field, f.fault, object, claim(finding.Field{Tag: f.Tag})))
		case f.fault == finding.RepeatedTag:
			m.report(finding.BadTag(m.Owner, f.Field, f.fault, object, cmp.Or(claim(finding.Field{Name: f.Name}), child)))
		case f.fault != finding.NoTagFault:
			m.report(finding.BadTag(m.Owner, f.Field, f.fault, object, claim(f.Field)))
		case child == nil:
			m.report(finding.BadTag(m.Owner, f.Field, finding.UnknownTag, object, claim(f.Field)))
		default:
			m.fitField(f.Field, at.child(child))
		}
	}
	for _, name := range unclaimed {
		child := object.Child(name)
		m.report(finding.NoField(m.Owner, t, child, m.valueType(child.Decoded())))
	}
}

func (m modelCheck) fitField(f finding.Field, at slot) {
	at.field = f
	need := m.unmet(f.Type, at)
	at.warned = at.warned || need != finding.NoNeed
	if m.fit(f.Type, at) && need != finding.NoNeed {
		m.report(finding.CannotHold(m.Owner, f, at.declared, need, m.valueType(at.decoded.Decoded())))
	}
}

type taggedField struct {
	finding.Field
	fault finding.TagFault
}

var validTag = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// structFields returns the fields of t that the framework looks at, with those
// of embedded structs. They are named as fields of model.
func structFields(t, model reflect.Type, outer []reflect.Type) []taggedField {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || slices.Contains(outer, t) {
		return nil
	}
	var fields []taggedField
	seen := map[string]bool{}
	add := func(f taggedField) {
		if f.fault == finding.NoTagFault && seen[f.Tag] {
			f.fault = finding.RepeatedTag
		}
		seen[f.Tag] = seen[f.Tag] || f.fault == finding.NoTagFault
		fields = append(fields, f)
	}
	for i := range t.NumField() {
		sf := t.Field(i)
		tag, tagged := sf.Tag.Lookup("tfsdk")
		f := taggedField{Field: finding.Field{Struct: t, Model: model, Name: sf.Name, Type: sf.Type, Tag: tag, JSON: sf.Tag.Get("json")}}
		switch {
		case tag == "-" || !sf.IsExported() && !sf.Anonymous:
			continue
		case sf.Anonymous && tagged:
			f.fault = finding.EmbeddedWithTag
		case sf.Anonymous:
			within := append(slices.Clip(outer), t)
			promoted := structFields(sf.Type, model, within)
			if f.fault = embeddingFault(sf.Type, len(promoted) > 0, within); f.fault == finding.NoTagFault {
				for _, p := range promoted {
					add(p)
				}
				continue
			}
		case !tagged:
			f.fault = finding.NoTag
		case !validTag.MatchString(tag):
			f.fault = finding.InvalidTag
		}
		add(f)
	}
	return fields
}

// embeddingFault judges an embedded field of type t. A pointer does no harm if
// there is nothing to reach through it.
func embeddingFault(t reflect.Type, promotes bool, within []reflect.Type) finding.TagFault {
	switch {
	case t.Kind() == reflect.Struct:
		return finding.NoTagFault
	case t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct:
		return finding.EmbeddedNonStruct
	case promotes || slices.Contains(within, t.Elem()):
		return finding.EmbeddedPointer
	}
	return finding.NoTagFault
}

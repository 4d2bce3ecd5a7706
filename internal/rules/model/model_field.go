package model

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// ModelField is the rule's ID.
const ModelField finding.Rule = "model-field"

var fieldRule = rule.Rule{
	ID: ModelField, Runs: rule.Tests | rule.Source,
	Finds: "a Go struct's field with no attribute, or the reverse",
	Cases: []string{"bad-tag", "extra-field", "missing-field"},
	Doc: `
~~~go
Name types.String ~tfsdk:"nmae"~ // faulty
Name types.String ~tfsdk:"name"~ // fixed
~~~

Users see ~Value Conversion Error … mismatch between struct and object: Struct defines fields not found in object~, or ~Object defines fields not found in struct~. It also finds a missing, invalid or repeated tag, and a struct embedded by pointer.
`,
}

// fitStruct matches the fields of t with the attributes of an object.
func (m *Check) fitStruct(t gotype.Type, at slot) {
	m.enclosing = append(m.enclosing, t)
	defer func() { m.enclosing = m.enclosing[:len(m.enclosing)-1] }()
	object := at.decoded
	fields := m.structFields(t, t, nil)
	tagged := map[string]bool{}
	for _, f := range fields {
		tagged[f.tag] = tagged[f.tag] || f.fault == noTagFault
	}
	unclaimed := slices.DeleteFunc(object.Names(), func(name string) bool { return tagged[name] })
	// Each guess compares every name, so only the first few fields get one.
	guesses := 20
	// claim takes the attribute that a field of one of these names was most likely
	// meant for, so that one slip gives one finding.
	claim := func(names ...string) *tree.Node {
		guesses--
		for _, name := range names {
			if guesses < 0 {
				break
			}
			if i := spell.Misspelt(name, unclaimed); i >= 0 {
				meant := object.Child(unclaimed[i])
				unclaimed = slices.Delete(unclaimed, i, i+1)
				return meant
			}
		}
		return nil
	}
	for _, f := range fields {
		jsonName, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch child := object.Child(f.tag); {
		case f.fault == embeddedPointer || f.fault == embeddedWithTag || f.fault == embeddedTooEarly:
			// Its fields are not in play, but neither are they missing.
			for _, inner := range m.structFields(f.Type, t, []gotype.Type{t}) {
				unclaimed = slices.DeleteFunc(unclaimed, func(name string) bool { return name == inner.tag })
			}
			m.badTag(f, object, claim(f.tag))
		case f.fault == repeatedTag:
			m.badTag(f, object, cmp.Or(claim(f.Name), child))
		case f.fault != noTagFault || child == nil:
			f.fault = cmp.Or(f.fault, unknownTag)
			m.badTag(f, object, claim(f.tag, jsonName, f.Name))
		default:
			inner := at.child(child)
			inner.field = f
			m.fitWhole(f.Type, inner)
		}
	}
	for _, name := range unclaimed {
		m.noField(t, object.Child(name))
	}
}

// field is a field of a model, or with only a Type, the whole of what a call
// reads or writes.
type field struct {
	gotype.Field
	// in declares the field. The model is in, or embeds it.
	in, model gotype.Type
	tag       string
	fault     tagFault
}

// tagFault is what is wrong with a field's tfsdk tag.
type tagFault uint8

const (
	noTagFault tagFault = iota
	noTag
	invalidTag
	repeatedTag
	unknownTag
	embeddedWithTag
	embeddedPointer
	embeddedNonStruct
	embeddedTooEarly
)

var validTag = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// structFields returns the fields of t that the framework looks at, with those
// of embedded structs. The outer structs are those that embed t.
func (m *Check) structFields(t, model gotype.Type, outer []gotype.Type) []field {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || slices.Contains(outer, t) {
		return nil
	}
	var fields []field
	seen := map[string]bool{}
	add := func(f field) {
		if f.fault == noTagFault && seen[f.tag] {
			f.fault = repeatedTag
		}
		seen[f.tag] = seen[f.tag] || f.fault == noTagFault
		fields = append(fields, f)
	}
	promotes := m.Framework.AtLeast(11, 0)
	for _, declared := range t.Fields() {
		tag, tagged := declared.Tag.Lookup("tfsdk")
		f := field{Field: declared, in: t, model: model, tag: tag}
		switch {
		case tag == "-" || !f.Exported && (!f.Embedded || !promotes):
			continue
		case f.Embedded && promotes && tagged:
			f.fault = embeddedWithTag
		case f.Embedded && promotes:
			within := append(slices.Clip(outer), t)
			promoted := m.structFields(f.Type, model, within)
			if f.fault = embeddingFault(f.Type, len(promoted) > 0, within); f.fault == noTagFault {
				for _, p := range promoted {
					add(p)
				}
				continue
			}
		case f.Embedded && !tagged:
			f.fault = embeddedTooEarly
		case !tagged:
			f.fault = noTag
		case !validTag.MatchString(tag):
			f.fault = invalidTag
		}
		add(f)
	}
	return fields
}

// embeddingFault judges an embedded field of type t. A pointer does no harm if
// there is nothing to reach through it.
func embeddingFault(t gotype.Type, promotes bool, within []gotype.Type) tagFault {
	switch {
	case t.Kind() == reflect.Struct:
		return noTagFault
	case t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct:
		return embeddedNonStruct
	case promotes || slices.Contains(within, t.Elem()):
		return embeddedPointer
	}
	return noTagFault
}

// badTag reports a field that leads to no attribute of object. If not nil, meant
// is the attribute that it was probably written for.
func (m *Check) badTag(f field, object, meant *tree.Node) {
	msg := finding.Message{
		Case:    "bad-tag",
		Summary: "Model Field Matches No Attribute",
		Effect:  m.conversionFails() + ".",
		Fix:     "Give it the tag of an attribute, or `tfsdk:\"-\"` if it stands for none.",
	}
	path := object.Path()
	switch {
	case meant != nil:
		if path = meant.Path(); meant.Name != f.tag {
			msg.Fix = "Tag it `tfsdk:" + say.Quote(meant.Name) + "`."
		}
	case f.fault == unknownTag || f.fault == repeatedTag || f.fault == invalidTag && f.tag != "":
		path = append(path, f.tag)
	case f.fault == noTag:
		path = append(path, snakeCase(f.Name))
	}
	var is string
	switch f.fault {
	case noTag:
		is = "has no tfsdk tag"
	case invalidTag:
		is = "has the tag " + say.Quote(f.tag) + ", but a tag must start with a lowercase letter and hold only those, digits and underscores"
	case repeatedTag:
		is = "repeats the tag " + say.Quote(f.tag)
	case unknownTag:
		is = "is tagged " + say.Quote(f.tag) + ", but there is no attribute " + say.QuotePath(append(object.Path(), f.tag))
		msg.Rows = []finding.Row{{Label: "attributes", Text: say.ChildNames(object)}}
		if meant != nil {
			msg.Fix = "Tag it `tfsdk:" + say.Quote(meant.Name) + "`, or rename " + say.At(meant) + " to " + say.Quote(f.tag) + " " + m.schemaSide() + "."
		} else {
			msg.Case, msg.Summary = "extra-field", "Model Has a Field That the Schema Lacks"
			msg.Fix = "Declare " + say.Quote(f.tag) + " " + m.schemaSide() + ", or use a model without that field."
		}
	case embeddedWithTag:
		is, msg.Fix = "is embedded and has a tfsdk tag", "Remove the tag to promote its fields, or give the field a name."
	case embeddedPointer:
		is, msg.Fix = "is a struct embedded by pointer", "Embed it by value, or tag it `tfsdk:\"-\"`."
	case embeddedTooEarly:
		is, msg.Fix = "is embedded, which needs framework 1.11", "Upgrade terraform-plugin-framework, or write its fields out."
	default:
		is, msg.Fix = "is embedded and is no struct", "Give the field a name and a tag, or tag it `tfsdk:\"-\"`."
	}
	msg.Problem = fmt.Sprintf("%s has a model in which %s %s.", say.Subject(m.Owner), f, is)
	if len(path) > 0 && f.fault != unknownTag {
		msg.Rows = append(msg.Rows, finding.Row{Label: "path", Text: say.QuotePath(path)})
	}
	m.report(msg.Finding(m.Owner, ModelField, path, finding.Error), f, cmp.Or(meant, object))
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
}

// noField reports an attribute or block that the struct t has no field for.
func (m *Check) noField(t gotype.Type, n *tree.Node) {
	var name string
	for word := range strings.FieldsFuncSeq(say.Shorten(n.Name, 100), func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		name += say.Capital(word)
	}
	m.report(finding.Message{
		Case:    "missing-field",
		Summary: "Model Is Missing a Field",
		Problem: fmt.Sprintf("%s has %s, but in its model %s has no exported field for it.", say.Subject(m.Owner), say.At(n), structName(t)),
		Rows:    []finding.Row{{Label: "field", Text: name + " " + valueName(n) + " `tfsdk:" + say.Quote(n.Name) + "`"}},
		Effect:  m.conversionFails() + `: "Object defines fields not found in struct".`,
		Fix:     "Add that field, or remove the attribute from the schema.",
	}.Finding(m.Owner, ModelField, n.Path(), finding.Error), field{Field: gotype.Field{Name: name, Position: t.Position()}, in: t, model: t}, n)
}

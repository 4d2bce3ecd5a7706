package model

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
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
	fields := gotype.TaggedFields(t, m.Framework.PromotesEmbedded())
	tagged := map[string]bool{}
	for _, f := range fields {
		tagged[f.Attribute] = tagged[f.Attribute] || f.Fault == gotype.NoTagFault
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
	for _, one := range fields {
		f := field{one, t}
		jsonName, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch child := object.Child(f.Attribute); {
		case f.Fault == gotype.EmbeddedPointer || f.Fault == gotype.EmbeddedWithTag || f.Fault == gotype.EmbeddedTooEarly:
			// Its fields are not in play, but neither are they missing.
			for _, inner := range gotype.TaggedFields(f.Type, m.Framework.PromotesEmbedded(), t) {
				unclaimed = slices.DeleteFunc(unclaimed, func(name string) bool { return name == inner.Attribute })
			}
			m.badTag(f, object, claim(f.Attribute))
		case f.Fault == gotype.RepeatedTag:
			m.badTag(f, object, cmp.Or(claim(f.Name), child))
		case f.Fault != gotype.NoTagFault || child == nil:
			f.Fault = cmp.Or(f.Fault, gotype.UnknownTag)
			m.badTag(f, object, claim(f.Attribute, jsonName, f.Name))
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
	gotype.Tagged
	// model is the struct that has the field, or embeds the one that does.
	model gotype.Type
}

// wholeOf stands for all of what a call reads or writes.
func wholeOf(t gotype.Type) field { return field{Tagged: gotype.Tagged{Field: gotype.Field{Type: t}}} }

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
		if path = meant.Path(); meant.Name != f.Attribute {
			msg.Fix = "Tag it `tfsdk:" + say.Quote(meant.Name) + "`."
		}
	case f.Fault == gotype.UnknownTag || f.Fault == gotype.RepeatedTag || f.Fault == gotype.InvalidTag && f.Attribute != "":
		path = append(path, f.Attribute)
	case f.Fault == gotype.NoTag:
		path = append(path, snakeCase(f.Name))
	}
	var is string
	switch f.Fault {
	case gotype.NoTag:
		is = "has no tfsdk tag"
	case gotype.InvalidTag:
		is = "has the tag " + say.Quote(f.Attribute) + ", but a tag must start with a lowercase letter and hold only those, digits and underscores"
	case gotype.RepeatedTag:
		is = "repeats the tag " + say.Quote(f.Attribute)
	case gotype.UnknownTag:
		is = "is tagged " + say.Quote(f.Attribute) + ", but there is no attribute " + say.QuotePath(append(object.Path(), f.Attribute))
		msg.Rows = []finding.Row{{Label: "attributes", Text: say.ChildNames(object)}}
		if meant != nil {
			msg.Fix = "Tag it `tfsdk:" + say.Quote(meant.Name) + "`, or rename " + say.At(meant) + " to " + say.Quote(f.Attribute) + " " + m.schemaSide() + "."
		} else {
			msg.Case, msg.Summary = "extra-field", "Model Has a Field That the Schema Lacks"
			msg.Fix = "Declare " + say.Quote(f.Attribute) + " " + m.schemaSide() + ", or use a model without that field."
		}
	case gotype.EmbeddedWithTag:
		is, msg.Fix = "is embedded and has a tfsdk tag", "Remove the tag to promote its fields, or give the field a name."
	case gotype.EmbeddedPointer:
		is, msg.Fix = "is a struct embedded by pointer", "Embed it by value, or tag it `tfsdk:\"-\"`."
	case gotype.EmbeddedTooEarly:
		is, msg.Fix = "is embedded, which needs framework 1.11", "Upgrade terraform-plugin-framework, or write its fields out."
	default:
		is, msg.Fix = "is embedded and is no struct", "Give the field a name and a tag, or tag it `tfsdk:\"-\"`."
	}
	msg.Problem = fmt.Sprintf("%s has a model in which %s %s.", say.Subject(m.Owner), f, is)
	if m.Call != "" && m.reportForAll(msg, path, f, object) {
		return
	}
	if len(path) > 0 && f.Fault != gotype.UnknownTag {
		msg.Rows = append(msg.Rows, finding.Row{Label: "path", Text: say.QuotePath(path)})
	}
	found := msg.Finding(m.Owner, ModelField, path, finding.Error)
	if code := say.ScalarCode(f.Type.Ref()); msg.Case == "extra-field" && m.Built && code != "" {
		found.Repair = &finding.Repair{Kind: finding.AddKey, Name: f.Attribute, New: code, Beside: object.Names()}
	}
	m.report(found, f, cmp.Or(meant, object))
}

// reportForAll reports a field's fault as one of its whole struct, if it is that. Each
// field keeps a finding of its own, by which it can be ignored, and all have one cause.
func (m *Check) reportForAll(msg finding.Message, path []string, f field, object *tree.Node) bool {
	isTagged := func(other gotype.Field) bool { return other.Tag.Get("tfsdk") != "" }
	switch {
	case f.Fault == gotype.UnknownTag && len(object.Children) == 0 && !m.Built && object.Parent != nil:
		msg.Summary, msg.Rows = "Nested Attribute Declares No Attributes", nil
		msg.Problem = fmt.Sprintf("%s declares no attributes in %s, but its model %s has fields there.", say.Subject(m.Owner), say.QuotePath(object.Path()), structName(f.model))
		msg.Effect = m.conversionFails() + " once it has a value."
		msg.Fix = "Declare one for each field of " + structName(f.model) + "."
		if object.Role == tree.Element {
			msg.Effect, msg.Fix = m.conversionFails()+" once it has an element.", "Give it a NestedObject with an attribute for each field of "+structName(f.model)+"."
		}
		found := msg.Finding(m.Owner, ModelField, path, finding.Error)
		found.TieBreak, found.Cause = structName(f.In)+"."+f.Name, fmt.Sprint(m.Owner, object.Path())
		found.Hint.InSchema = true
		m.found = append(m.found, found)
	case f.Fault == gotype.NoTag && !slices.ContainsFunc(f.In.Fields(), isTagged):
		msg.Summary, msg.Rows = "Struct Has No Tags", nil
		msg.Problem = fmt.Sprintf("%s uses %s for %s, but its fields have no tfsdk tags.", say.Subject(m.Owner), structName(f.In), say.PlaceIn(object, m.Built))
		msg.Fix = "Tag each field with the name of its attribute, as in `tfsdk:" + say.Quote(path[len(path)-1]) + "`."
		if f.Position.File == "" {
			msg.Fix = "That struct is not declared in your provider's own code, so use a tagged struct of your own here, and copy the fields."
		}
		m.report(msg.Finding(m.Owner, ModelField, path, finding.Error), f, object)
		m.found[len(m.found)-1].Cause = f.In.Ref().ID
	default:
		return false
	}
	return true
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
	found := finding.Message{
		Case:    "missing-field",
		Summary: "Model Is Missing a Field",
		Problem: fmt.Sprintf("%s has %s, but in its model %s has no exported field for it.", say.Subject(m.Owner), say.At(n), structName(t)),
		Rows:    []finding.Row{{Label: "field", Text: name + " " + valueName(n) + " `tfsdk:" + say.Quote(n.Name) + "`"}},
		Effect:  m.conversionFails() + `: "Object defines fields not found in struct".`,
		Fix:     "Add that field, or remove the attribute from the schema.",
	}.Finding(m.Owner, ModelField, n.Path(), finding.Error)
	if goType := say.NameCode(n.Decoded().GoValue()); goType != "" {
		found.Repair = &finding.Repair{Kind: finding.AddField, Name: name, New: goType + " `tfsdk:" + strconv.Quote(n.Name) + "`"}
	}
	m.report(found, field{gotype.Tagged{Field: gotype.Field{Name: name, Position: t.Position()}, In: t}, t}, n)
}

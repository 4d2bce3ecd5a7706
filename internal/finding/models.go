package finding

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"unicode"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// Field is a field of a model, or with only a Type, the model itself.
type Field struct {
	// Struct declares the field. Model is Struct, or embeds it.
	Struct, Model reflect.Type
	Name          string
	Type          reflect.Type
	Tag, JSON     string
}

func (f Field) String() string {
	switch {
	case f.Struct == nil:
		return "the model " + structName(f.Type)
	case f.Struct != f.Model:
		return "the field " + f.Name + " of " + structName(f.Struct) + ", embedded in " + structName(f.Model) + ","
	}
	return "the field " + f.Name + " of " + structName(f.Struct)
}

func structName(t reflect.Type) string {
	if t.Name() == "" {
		return "an unnamed struct"
	}
	return goName(t)
}

// fieldType is goName without the fields of unnamed structs.
func fieldType(t reflect.Type) string {
	name, _, unnamed := strings.Cut(goName(t), "struct {")
	if unnamed {
		name += "struct{…}"
	}
	return name
}

// valueName returns the Go type to write for n, whose values are of type t.
func valueName(t reflect.Type) string {
	if t == nil {
		return "the value type of its custom type"
	}
	return goName(t)
}

const conversionError = `Get or Set with this model fails with "Value Conversion Error"`

// TagFault is what is wrong with a field's tfsdk tag.
type TagFault uint8

// The faults in tags.
const (
	NoTagFault TagFault = iota
	NoTag
	InvalidTag
	RepeatedTag
	UnknownTag
	EmbeddedWithTag
	EmbeddedPointer
	EmbeddedNonStruct
)

// BadTag words a field that leads to no attribute of object. If not nil, meant
// is the attribute that it was probably written for.
func BadTag(o inventory.Owner, f Field, fault TagFault, object, meant *walk.Node) Finding {
	m := message{
		summary: "Model Field Matches No Attribute",
		effect:  conversionError + ".",
		fix:     "Give it the tag of an attribute, or `tfsdk:\"-\"` if it stands for none.",
	}
	path := object.Path()
	switch {
	case meant != nil:
		path = meant.Path()
		if meant.Name != f.Tag {
			m.fix = "Tag it `tfsdk:" + quote(meant.Name) + "`."
		}
	case fault == UnknownTag || fault == RepeatedTag || fault == InvalidTag && f.Tag != "":
		path = append(path, f.Tag)
	case fault == NoTag:
		path = append(path, snakeCase(f.Name))
	}
	var is string
	switch fault {
	case NoTag:
		is = "has no tfsdk tag"
	case InvalidTag:
		is = "has the tag " + quote(f.Tag) + ", but a tag must start with a lowercase letter and hold only those, digits and underscores"
	case RepeatedTag:
		is = "repeats the tag " + quote(f.Tag)
	case UnknownTag:
		is = "is tagged " + quote(f.Tag) + ", but there is no attribute " + quotePath(append(object.Path(), f.Tag))
		m.rows = []row{{"attributes", childNames(object)}}
	case EmbeddedWithTag:
		is, m.fix = "is embedded and has a tfsdk tag", "Remove the tag to promote its fields, or give the field a name."
	case EmbeddedPointer:
		is, m.fix = "is a struct embedded by pointer", "Embed it by value, or tag it `tfsdk:\"-\"`."
	default:
		is, m.fix = "is embedded and is no struct", "Give the field a name and a tag, or tag it `tfsdk:\"-\"`."
	}
	m.problem = fmt.Sprintf("%s has a model in which %s %s.", subject(o), f, is)
	if len(path) > 0 && fault != UnknownTag {
		m.rows = append(m.rows, row{"path", quotePath(path)})
	}
	return m.finding(o, ModelField, path, false)
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
}

// NoField words an attribute or block that the struct t has no field for.
func NoField(o inventory.Owner, t reflect.Type, n *walk.Node, want reflect.Type) Finding {
	var name string
	for word := range strings.FieldsFuncSeq(shorten(n.Name, 100), func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		name += capital(word)
	}
	return message{
		summary: "Model Is Missing a Field",
		problem: fmt.Sprintf("%s has %s, but in its model %s has no exported field for it.", subject(o), at(n), structName(t)),
		rows:    []row{{"field", name + " " + valueName(want) + " `tfsdk:" + quote(n.Name) + "`"}},
		effect:  conversionError + `: "Object defines fields not found in struct".`,
		fix:     "Add that field, or remove the attribute from the schema.",
	}.finding(o, ModelField, n.Path(), false)
}

// WrongFieldType words a field whose type, or the part got of it, cannot hold n.
func WrongFieldType(o inventory.Owner, f Field, got reflect.Type, n *walk.Node, want reflect.Type) Finding {
	m := message{
		summary: "Model Field Has the Wrong Type",
		problem: fmt.Sprintf("%s has a model in which %s cannot hold %s.", subject(o), f, place(n)),
		rows:    []row{{"attribute", a(shape(n)) + ", " + typeExpr(n)}, {"field", fieldType(f.Type)}},
		effect:  conversionError + ", or panics.",
		fix:     "Use " + valueName(want) + " in place of " + fieldType(got) + ".",
	}
	if f.Struct == nil {
		m.problem = fmt.Sprintf("%s has %s, which cannot hold an object.", subject(o), f)
		m.rows, m.fix = nil, "Use a struct with a tagged field for each attribute and block."
	} else if n.IsNamed() && got != f.Type {
		m.fix = "Use " + valueName(want) + " in place of " + fieldType(f.Type) + "."
	}
	return m.finding(o, ModelType, n.Path(), false)
}

// NotAModel words a model that is nil or no struct, or is given for a function.
func NotAModel(o inventory.Owner, t reflect.Type) Finding {
	m := message{
		summary: "Model Is Not a Struct",
		problem: fmt.Sprintf("%s was given %s as its model.", subject(o), goName(t)),
		fix:     "Pass the struct that Get and Set are called with, or a pointer to one.",
		blame:   "This is a mistake in the test.",
	}
	if o.Kind == inventory.Function {
		m.summary, m.fix = "Function Has No Model", "Remove the model: a function reads its arguments one by one."
	}
	return m.finding(o, ModelType, nil, false)
}

// NoSuchType words a model given for a type that the provider does not have.
// The nearest is the likeliest type that it does have, if any.
func NoSuchType(o, nearest inventory.Owner) Finding {
	m := message{
		summary: "Model Belongs to No Schema",
		problem: fmt.Sprintf("WithModel names the %s %s, which is not among the schemas checked.", oneLine(kindName(o.Kind)), quote(o.Name)),
		fix:     "Correct the kind or the name.",
		blame:   "This is a mistake in the test.",
	}
	if nearest.Name != "" {
		m.fix = "Did you mean the " + kindName(nearest.Kind) + " " + quote(nearest.Name) + "?"
	}
	return m.finding(o, Uncheckable, nil, false)
}

package finding

import (
	"cmp"
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// Mismatch is a difference between a declaration and a custom type.
type Mismatch struct {
	walk.Difference
	Rule   Rule
	Effect Effect
	// Others holds the same place in enclosing custom types that repeat the
	// fault in Go types of their own.
	Others []*walk.Node
}

// Custom returns the node of the custom type that is at fault, or that lacks
// an attribute.
func (m Mismatch) Custom() *walk.Node { return cmp.Or(m.GotIn, m.Got) }

// Finding words the mismatch.
func (m Mismatch) Finding(o inventory.Owner) Finding {
	var msg message
	switch {
	case m.Got == nil:
		msg = m.missing(o)
	case m.Want == nil:
		msg = m.extra(o)
	case m.Misspelt():
		msg = m.misspelt(o)
	default:
		msg = m.differs(o)
	}
	if len(m.Others) > 0 {
		msg.rows = append(msg.rows, row{"also in", enumerate(len(m.Others), func(i int) string {
			return typeName(Editable(m.Others[i]).Type) + " (" + customField(m.Others[i]) + ")"
		})})
	}
	parent := at(cmp.Or(m.WantIn, m.Want))
	switch {
	case m.Rule == TypeMismatch && m.Effect == FailsResult:
		msg.effect = "A result fails, after the provider has done its work, once " + place(m.Want) + " holds a value that does not convert to the declared type. A null passes."
	case m.Rule != TypeMismatch || m.Effect != FailsDecoding:
		msg.effect = m.Effect.sentence(parent, m.Want)
	case m.Want.Kind.IsSequence() && m.Got.Kind.IsSequence():
		msg.effect = "A value for " + parent + ` fails with "Unable to Convert Attribute Path" or "Configuration Read Error".`
	default:
		msg.effect = "A value for " + parent + ` fails with "Unable to Convert Configuration", or with another error that blames the framework.`
	}
	return msg.finding(o, m.Rule, m.Path(), m.Effect.Harmless())
}

func (m Mismatch) missing(o inventory.Owner) message {
	entry := quote(m.Want.Place().Name) + ": " + typeExpr(m.Want)
	return message{
		summary: "Custom Type Is Missing an Attribute",
		problem: fmt.Sprintf("%s declares %s, but %s does not have it.", subject(o), at(m.Want), customField(m.GotIn)),
		rows:    []row{{"declared", entry}, {"custom type", m.attributes()}},
		fix:     "Add " + entry + " to the custom type's attribute types, or remove the attribute from the schema.",
	}
}

func (m Mismatch) extra(o inventory.Owner) message {
	name := quote(m.Got.Name)
	return message{
		summary: "Custom Type Has an Undeclared Attribute",
		problem: fmt.Sprintf("%s does not declare %s, but %s has it.", subject(o), quotePath(m.Path()), customField(m.Got)),
		rows: []row{
			{"declared", childNames(m.WantIn)},
			{"custom type", typeName(Editable(m.GotIn).Type) + ", with " + name + ": " + typeExpr(m.Got)},
		},
		fix: "Declare " + name + " in " + at(m.WantIn) + " as " + a(shape(m.Got)) + ", or remove it from the custom type's attribute types.",
	}
}

func (m Mismatch) misspelt(o inventory.Owner) message {
	want, got := quote(m.Want.Place().Name), quote(m.Got.Name)
	return message{
		summary: "Custom Type Misspells an Attribute",
		problem: fmt.Sprintf("%s declares %s, but %s spells it %s.", subject(o), at(m.Want), customField(m.Got), got),
		rows:    []row{{"declared", want}, {"custom type", typeName(Editable(m.GotIn).Type) + ", with " + got}},
		fix:     "Rename " + got + " to " + want + " in the custom type's attribute types, or rename the attribute in the schema.",
	}
}

func (m Mismatch) differs(o inventory.Owner) message {
	want, got := shape(m.Want), a(shape(m.Got))
	msg := message{
		summary: "Custom Type Does Not Match the Schema",
		problem: fmt.Sprintf("%s declares %s as %s, but %s makes it %s.", subject(o), place(m.Want), a(want), customField(m.Got), got),
	}
	relation := ", with "
	switch {
	case m.GotIn == nil:
		relation = ", "
		msg.fix = "Set a CustomType whose TerraformType is " + a(want) + ", or declare it as " + got + "."
	case m.Rule == ElementTypeMismatch:
		msg.summary = "ElementType Does Not Match the Custom Type"
		msg.fix = "Use " + typeExpr(m.Got) + " there in ElementType, or correct the custom type."
	default:
		msg.fix = "Use " + typeExpr(m.Want) + " there in the custom type, or declare it as " + got + "."
	}
	msg.rows = []row{{"declared", want}, {"custom type", typeName(Editable(m.Custom()).Type) + relation + got}}
	return msg
}

// attributes says what the object that lacks an attribute does have.
func (m Mismatch) attributes() string {
	editable := Editable(m.GotIn)
	if editable == m.GotIn {
		return typeName(editable.Type) + ", with " + childNames(m.GotIn)
	}
	return typeName(editable.Type) + ", whose object at " + at(m.GotIn) + " has " + childNames(m.GotIn)
}

package live

import (
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
)

// ExtraAttribute is the rule's ID.
const ExtraAttribute finding.Rule = "extra-attribute"

var extraAttributeRule = rule.Rule{
	ID: ExtraAttribute, Runs: rule.Serving | rule.Tests,
	Finds: "an attribute of the custom type that is not declared",
	Cases: []string{"undeclared"},
	Doc: `
~~~go
"regions": schema.ListNestedAttribute{
	NestedObject: {Attributes: {"name": schema.StringAttribute{…}}},
	CustomType:   List{Object{"name": types.StringType, "zone": types.StringType}}, // faulty
	CustomType:   List{Object{"name": types.StringType}},                           // fixed
}
~~~

Users see ~Unable to Convert Configuration … expected 2 attributes, got 1~. Under a computed-only parent they see ~an object with 1 attributes is required (2 given)~. It is a warning in a prior schema, where the attribute is just null, and in an ~ObjectAttribute~, where the custom type wins.
`,
}

func (m mismatch) extra(o finding.Owner) finding.Message {
	name := say.Quote(m.Got.Name)
	return finding.Message{
		Case:    "undeclared",
		Summary: "Custom Type Has an Undeclared Attribute",
		Problem: fmt.Sprintf("%s does not declare %s, but %s has it.", say.Subject(o), say.QuotePath(m.Path()), say.CustomField(m.Got)),
		Rows: []finding.Row{
			{Label: "declared", Text: say.ChildNames(m.WantIn)},
			{Label: "custom type", Text: say.TypeName(say.Editable(m.GotIn)) + ", with " + name + ": " + say.TypeExpr(m.Got)},
		},
		Fix: "Declare " + name + " in " + say.At(m.WantIn) + " as " + say.A(say.Shape(m.Got)) + ", or remove it from the custom type's attribute types.",
	}
}

// allUndeclared words one of the attributes of an element that declares none. They have one cause.
func (m mismatch) allUndeclared(o finding.Owner, msg finding.Message) finding.Finding {
	holder := say.At(m.WantIn.Holder())
	msg.Problem = fmt.Sprintf("%s declares no attributes in the elements of %s, but their custom type has %s.", say.Subject(o), holder, say.ChildNames(m.GotIn))
	msg.Effect = "It works while " + holder + " is null or empty, and fails once it has an element. " + msg.Effect
	msg.Rows, msg.Fix = nil, "Declare those attributes in its NestedObject, or remove its CustomType too."
	f := msg.Finding(o, m.Rule, m.Path(), finding.ErrorUnless(m.Effect.Harmless()))
	f.Cause = fmt.Sprint(o, m.WantIn.Path())
	return f
}

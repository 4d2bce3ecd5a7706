package live

import (
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
)

// MissingAttribute is the rule's ID.
const MissingAttribute finding.Rule = "missing-attribute"

var missingAttributeRule = rule.Rule{
	ID: MissingAttribute, Runs: rule.Serving | rule.Tests,
	Finds: "a declared attribute or block that the custom type lacks",
	Cases: []string{"missing", "misspelt"},
	Doc: `
~~~go
"nested_attr": schema.SingleNestedAttribute{
	Attributes: {"attr_1": schema.StringAttribute{…}, "attr_2": schema.StringAttribute{…}},
	CustomType: Object{"attr_1": types.StringType},                             // faulty
	CustomType: Object{"attr_1": types.StringType, "attr_2": types.StringType}, // fixed
}
~~~

Users see ~Unable to Convert Configuration … error decoding object; expected 1 attributes, got 2~ once they set the parent. A misspelt name is one finding, which shows both spellings.

| Where | What users see | Verdict |
|---|---|---|
| under a computed-only parent | ~an object with 2 attributes is required~, after the work is done | error |
| only in ~NestedObject.CustomType~ | ~Unable to Convert Attribute Path~ or ~Configuration Read Error~ | error |
| in a configurable ~ObjectAttribute~ or object parameter | nothing: Terraform drops the value | error |
| in a computed-only ~ObjectAttribute~ | nothing: the attribute does not exist | warning |
| in a prior or move-source schema | nothing: the old value is silently lost | error |
`,
}

func (m mismatch) missing(o finding.Owner) finding.Message {
	entry := say.Quote(m.Want.Place().Name) + ": " + say.TypeExpr(m.Want)
	return finding.Message{
		Case:    "missing",
		Summary: "Custom Type Is Missing an Attribute",
		Problem: fmt.Sprintf("%s declares %s, but %s does not have it.", say.Subject(o), say.At(m.Want), say.CustomField(m.GotIn)),
		Rows:    []finding.Row{{Label: "declared", Text: entry}, {Label: "custom type", Text: m.attributes()}},
		Fix:     "Add " + entry + " to the custom type's attribute types, or remove the attribute from the schema.",
	}
}

func (m mismatch) misspelt(o finding.Owner) finding.Message {
	want, got := say.Quote(m.Want.Place().Name), say.Quote(m.Got.Name)
	return finding.Message{
		Case:    "misspelt",
		Summary: "Custom Type Misspells an Attribute",
		Problem: fmt.Sprintf("%s declares %s, but %s spells it %s.", say.Subject(o), say.At(m.Want), say.CustomField(m.Got), got),
		Rows:    []finding.Row{{Label: "declared", Text: want}, {Label: "custom type", Text: say.TypeName(say.Editable(m.GotIn)) + ", with " + got}},
		Fix:     "Rename " + got + " to " + want + " in the custom type's attribute types, or rename the attribute in the schema.",
	}
}

// attributes says what the object that lacks an attribute does have.
func (m mismatch) attributes() string {
	own := say.Editable(m.GotIn)
	if own == m.GotIn {
		return say.TypeName(own) + ", with " + say.ChildNames(m.GotIn)
	}
	return say.TypeName(own) + ", whose object at " + say.At(m.GotIn) + " has " + say.ChildNames(m.GotIn)
}

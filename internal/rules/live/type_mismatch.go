package live

import (
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
)

// TypeMismatch is the rule's ID.
const TypeMismatch finding.Rule = "type-mismatch"

var typeMismatchRule = rule.Rule{
	ID: TypeMismatch, Runs: rule.Serving | rule.Tests,
	Finds: "two sides that differ in Terraform type or number kind",
	Cases: []string{"differs"},
	Doc: `
~~~go
"settings": schema.SingleNestedAttribute{
	Attributes: {"size": schema.StringAttribute{…}},
	CustomType: Object{"size": types.Int64Type},  // faulty
	CustomType: Object{"size": types.StringType}, // fixed
}
~~~

| Difference | What users see | Verdict |
|---|---|---|
| Terraform types differ | ~Unable to Convert Configuration~, or with a null child ~Invalid String Attribute Plan Modifier Value Type~ | error |
| the same in a prior schema | ~Unable to Read Previously Saved State~ | error |
| list for set, or the reverse | ~Unable to Convert Attribute Path~, ~Configuration Read Error~ or ~Invalid Set Attribute Plan Modifier Value Type~ | error |
| the same in a computed-only attribute of a data source, where the types around it agree | nothing, as both encode alike | warning |
| number kinds differ on a resource's attribute | ~Invalid Int64 Attribute Plan Modifier Value Type~ | error |
| the custom type's number is narrower, and users can set it | ~Value … is not an integer~ | error |
| any other difference in number kind | nothing | warning |

A base type in place of a custom type of the same shape, or the reverse, is silent. Code generators write that.
`,
}

func (m mismatch) differs(o finding.Owner) finding.Message {
	want, got := say.Shape(m.Want), say.A(say.Shape(m.Got))
	msg := finding.Message{
		Case:    "differs",
		Summary: "Custom Type Does Not Match the Schema",
		Problem: fmt.Sprintf("%s declares %s as %s, but %s makes it %s.", say.Subject(o), say.Place(m.Want), say.A(want), say.CustomField(m.Got), got),
	}
	relation := ", with "
	switch {
	case m.GotIn == nil:
		relation = ", "
		msg.Fix = "Set a CustomType whose TerraformType is " + say.A(want) + ", or declare it as " + got + "."
	case m.Rule == ElementTypeMismatch:
		msg.Summary = "ElementType Does Not Match the Custom Type"
		msg.Fix = "Use " + say.TypeExpr(m.Got) + " there in ElementType, or correct the custom type."
	default:
		msg.Fix = "Use " + say.TypeExpr(m.Want) + " there in the custom type, or declare it as " + got + "."
	}
	msg.Rows = []finding.Row{{Label: "declared", Text: want}, {Label: "custom type", Text: say.TypeName(say.Editable(m.Custom())) + relation + got}}
	return msg
}

package live

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
)

// ElementTypeMismatch is the rule's ID.
const ElementTypeMismatch finding.Rule = "element-type-mismatch"

var elementTypeMismatchRule = rule.Rule{
	ID: ElementTypeMismatch, Runs: rule.Serving | rule.Tests,
	Finds: "a plain collection that is not what its custom type is",
	Cases: []string{"differs", "missing", "misspelt", "undeclared"},
	Doc: `
~~~go
schema.ListAttribute{ElementType: types.BoolType, CustomType: List{types.StringType}}   // faulty
schema.ListAttribute{ElementType: types.StringType, CustomType: List{types.StringType}} // fixed
~~~

It is a warning: the custom type wins, and only a validator, default or model written for ~ElementType~ fails. The same goes for a ~SetAttribute~ whose custom type is a list. In a function's return it is an error, because the result is built from ~ElementType~ and users see ~Value Conversion Error~.
`,
}

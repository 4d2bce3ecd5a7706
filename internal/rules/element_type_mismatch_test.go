package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func init() {
	prove([]verdict{
		{
			name: "attribute behind an embedded interface", want: "warning element-type-mismatch outer.second",
			build: func(fault bool) any {
				return Outer(struct{ schema.Attribute }{schema.ListAttribute{Optional: true, ElementType: Object(PairTypes(false)), CustomType: fixture.List(Object(PairTypes(fault)))}})
			},
		},
		{
			name: "ElementType is not the custom type's", want: "warning element-type-mismatch outer",
			build: func(fault bool) any {
				return Outer(schema.ListAttribute{Optional: true, CustomType: fixture.List(types.StringType), ElementType: Either[attr.Type](fault, types.BoolType, types.StringType)})
			},
		},
		{
			name: "function returns another list than it declares", want: "error element-type-mismatch return", fails: "Value Conversion Error", use: drive.Call,
			build: func(fault bool) any {
				return fixture.Function{Result: []string{"a"}, Def: function.Definition{
					Return: function.ListReturn{CustomType: fixture.List(types.StringType), ElementType: Either[attr.Type](fault, types.BoolType, types.StringType)},
				}}
			},
		},
	})
}

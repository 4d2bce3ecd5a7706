package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func init() {
	prove([]verdict{
		{
			name: "custom list has no element type", want: "error missing-type outer", fails: "!!! MISSING TYPE !!!", config: drive.Config{Sparse: true},
			build: func(fault bool) any {
				return Outer(schema.ListAttribute{Optional: true, ElementType: types.StringType, CustomType: fixture.List(Either[attr.Type](fault, nil, types.StringType))})
			},
		},
		{
			name: "nil child", want: "error missing-type outer.child", fails: nilPointer,
			build: func(fault bool) any {
				return Outer(schema.SingleNestedAttribute{Optional: true, Attributes: Attrs{"child": Either[schema.Attribute](fault, nil, OptionalString)}})
			},
		},
		{
			name: "nil attribute type", want: "error missing-type outer.child", fails: nilPointer,
			build: func(fault bool) any {
				return Outer(schema.ObjectAttribute{Optional: true, AttributeTypes: fixture.Attrs{"child": Either[attr.Type](fault, nil, types.StringType)}})
			},
		},
		{
			name: "nil deep in a custom type", want: "error missing-type outer.child", fails: nilPointer,
			build: func(fault bool) any {
				tuple := types.TupleType{ElemTypes: []attr.Type{types.StringType, Either[attr.Type](fault, nil, types.StringType)}}
				return Outer(schema.ListAttribute{Optional: true, CustomType: fixture.List(types.SetType{ElemType: fixture.Map(Object(fixture.Attrs{"child": tuple}))})})
			},
		},
		{
			name: "typed nil custom type", want: "error missing-type outer", fails: "panic",
			build: func(fault bool) any {
				return Outer(schema.StringAttribute{Optional: true, CustomType: Either[basetypes.StringTypable](fault, (*timetypes.RFC3339Type)(nil), nil)})
			},
		},
		{
			name: "function returns a custom list with no ElementType", want: "warning missing-type return", fails: "panic", use: drive.Call,
			build: func(fault bool) any {
				return fixture.Function{Result: []string{"a"}, Def: function.Definition{
					Return: function.ListReturn{CustomType: fixture.List(types.StringType), ElementType: Either[attr.Type](fault, nil, types.StringType)},
				}}
			},
		},
	})
}

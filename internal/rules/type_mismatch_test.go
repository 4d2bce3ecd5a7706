package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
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
			name: "computed list's custom type has a bool for a string", want: "error type-mismatch outer.first", fails: Rejected, unquoted: true,
			build: func(fault bool) any {
				return DataOf(Outer(ComputedList(fixture.List(Object(fixture.Attrs{"first": Either[attr.Type](fault, types.BoolType, types.StringType)})))))
			},
		},
		{
			name: "number for string", want: "error type-mismatch outer.child", fails: CannotConvert,
			build: func(fault bool) any {
				return Outer(Holding(OptionalString, Either[attr.Type](fault, types.Int64Type, types.StringType)))
			},
		},
		{
			name: "number for string, unset", want: "error type-mismatch outer.child", fails: "Invalid String Attribute Plan Modifier Value Type", unquoted: true, config: drive.Config{Sparse: true},
			build: func(fault bool) any {
				return Outer(Holding(OptionalString, Either[attr.Type](fault, types.Int64Type, types.StringType)))
			},
		},
		{
			name: "object for map of objects", want: "error type-mismatch outer.child", fails: CannotConvert,
			build: func(fault bool) any {
				element := Object(PairTypes(false))
				return Outer(Holding(schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: Pair()}},
					Either[attr.Type](fault, element, types.MapType{ElemType: element})))
			},
		},
		{
			name: "list for map", want: "error type-mismatch outer.child", fails: CannotConvert,
			build: func(fault bool) any {
				return Outer(Holding(schema.MapAttribute{Optional: true, ElementType: types.StringType},
					Either[attr.Type](fault, types.ListType{ElemType: types.StringType}, types.MapType{ElemType: types.StringType})))
			},
		},
		{
			name: "tuple differs inside a type", want: "error type-mismatch outer.child", fails: CannotConvert,
			build: func(fault bool) any {
				tuple := func(second attr.Type) attr.Type {
					return types.TupleType{ElemTypes: []attr.Type{types.StringType, second}}
				}
				return Outer(Holding(schema.ListAttribute{Optional: true, ElementType: tuple(types.StringType)},
					types.ListType{ElemType: tuple(Either[attr.Type](fault, types.BoolType, types.StringType))}))
			},
		},
		{
			name: "list for set", want: "error type-mismatch outer", fails: "Unable to Convert Attribute Path",
			build: func(fault bool) any { return listForSet(fault, false) },
		},
		{
			name: "list for set, computed in a resource", want: "error type-mismatch outer", fails: "Error", unquoted: true,
			build: func(fault bool) any { return listForSet(fault, true) },
		},
		{
			name: "list for set, computed in a data source", want: "warning type-mismatch outer",
			build: func(fault bool) any { return DataOf(listForSet(fault, true)) },
		},
		{
			name: "number kind in a resource", want: "error type-mismatch outer.child", fails: "Invalid Int64 Attribute Plan Modifier Value Type",
			build: func(fault bool) any {
				return Outer(Holding(schema.Int64Attribute{Optional: true}, Either[attr.Type](fault, types.NumberType, types.Int64Type)))
			},
		},
		{
			name: "narrower number kind in a data source", want: "error type-mismatch outer.float32", fails: "is not an integer", unquoted: true,
			build: func(fault bool) any {
				return DataOf(Outer(schema.SingleNestedAttribute{
					Optional: true, Attributes: Attrs{"float32": schema.Float64Attribute{Optional: true}},
					CustomType: fixture.Object(fixture.Attrs{"float32": Either[attr.Type](fault, types.Int64Type, types.Float64Type)}),
				}))
			},
		},
		{
			name: "wider number kind in a data source", want: "warning type-mismatch outer.child",
			build: func(fault bool) any {
				return DataOf(Outer(Holding(schema.Int64Attribute{Optional: true}, Either[attr.Type](fault, types.NumberType, types.Int64Type))))
			},
		},
		{
			name: "set attribute is a list to the type around it", want: "error type-mismatch outer.child", fails: "Invalid Set Attribute Plan Modifier Value Type",
			build: func(fault bool) any {
				own := Either[basetypes.SetTypable](fault, fixture.Dual(types.StringType), fixture.Set(types.StringType))
				return Outer(Holding(schema.SetAttribute{Optional: true, CustomType: own}, Either[attr.Type](fault, fixture.List(types.StringType), own)))
			},
		},
		{
			name: "computed list for set, unlike the optional object around it", want: "error type-mismatch outer.child", fails: "Configuration Read Error",
			build: func(fault bool) any {
				return DataOf(Outer(Holding(listForSet(fault, true).Def.Attributes["outer"], fixture.Set(Object(StringTypes("first"))))))
			},
		},
		{
			name: "computed list for set, like the optional object around it", want: "warning type-mismatch outer.child",
			build: func(fault bool) any {
				child := listForSet(fault, true).Def.Attributes["outer"]
				return DataOf(Outer(Holding(child, child.GetType())))
			},
		},
		{
			name: "prior schema's custom type differs", want: "error type-mismatch outer.second", fails: "Unable to Read Previously Saved State", use: drive.Upgrade(0, OldPair, OldPair),
			build: func(fault bool) any {
				return upgrading(fixture.Attrs{"first": types.StringType, "second": Either[attr.Type](fault, types.ListType{ElemType: types.StringType}, types.StringType)})
			},
		},
	})
}

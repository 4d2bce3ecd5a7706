package rules_test

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

// failingDefault needs an environment that a test may lack.
type failingDefault struct{ validator.Describer }

func (failingDefault) DefaultString(_ context.Context, _ defaults.StringRequest, resp *defaults.StringResponse) {
	resp.Diagnostics.AddError("No Region", "Set EXAMPLECLOUD_REGION.")
}

func init() {
	prove([]verdict{
		{
			name: "default needs its environment", use: drive.Validate,
			build: func(fault bool) any {
				return Outer(schema.StringAttribute{Optional: true, Computed: true, Default: Either[defaults.String](fault, failingDefault{describer}, nil)})
			},
		},
		{
			name: "default of the base type, null or not", config: drive.Config{Sparse: true},
			build: func(null bool) any {
				names := Either(null, types.ListNull(types.StringType), types.ListValueMust(types.StringType, []attr.Value{types.StringValue("a")}))
				return Outer(schema.ListAttribute{Optional: true, Computed: true, CustomType: fixture.List(types.StringType), Default: listdefault.StaticValue(names)})
			},
		},
		{
			name: "default is no RFC 3339 time", want: "error invalid-default outer", fails: "Invalid RFC3339 String Value", config: LeftUnset,
			build: func(fault bool) any {
				return Outer(schema.StringAttribute{
					Optional: true, Computed: true, CustomType: timetypes.RFC3339Type{},
					Default: stringdefault.StaticString(Either(fault, "0", "2026-01-02T03:04:05Z")),
				})
			},
		},
		{
			name: "default holds no RFC 3339 time", want: "error invalid-default outer", fails: "Invalid RFC3339 String Value", config: LeftUnset,
			build: func(fault bool) any {
				at := timetypes.RFC3339{StringValue: types.StringValue(Either(fault, "0", "2026-01-02T03:04:05Z"))}
				r := Outer(schema.SingleNestedAttribute{
					Optional: true, Computed: true, Attributes: Attrs{"made_at": schema.StringAttribute{Optional: true, CustomType: timetypes.RFC3339Type{}}},
					Default: objectdefault.StaticValue(types.ObjectValueMust(fixture.Attrs{"made_at": timetypes.RFC3339Type{}}, map[string]attr.Value{"made_at": at})),
				})
				r.ByPath = true
				return r
			},
		},
		{
			name: "default list has other elements", want: "error invalid-default outer", fails: "Error Handling Schema Defaults", config: LeftUnset,
			build: func(fault bool) any {
				return Outer(schema.ListNestedAttribute{
					Optional: true, Computed: true, CustomType: fixture.List(Object(PairTypes(false))), NestedObject: schema.NestedAttributeObject{Attributes: Pair()},
					Default: listdefault.StaticValue(types.ListValueMust(Object(PairTypes(fault)), nil)),
				})
			},
		},
		{
			name: "default has other elements, with no custom type", want: "error invalid-default outer", fails: "Invalid Attribute Implementation", unquoted: true,
			build: func(fault bool) any {
				return Outer(schema.SetAttribute{
					Optional: true, Computed: true, ElementType: types.StringType,
					Default: setdefault.StaticValue(types.SetValueMust(Either[attr.Type](fault, types.BoolType, types.StringType), nil)),
				})
			},
		},
	})
}

func init() {
	prove([]verdict{{
		name: "default set holds a duplicate", want: "error invalid-default outer", fails: "Duplicate Set Element", config: LeftUnset,
		build: func(fault bool) any {
			names := types.SetValueMust(types.StringType, []attr.Value{types.StringValue("a"), types.StringValue(Either(fault, "a", "b"))})
			return Outer(schema.SetAttribute{Optional: true, Computed: true, ElementType: types.StringType, Default: setdefault.StaticValue(names)})
		},
	}})
}

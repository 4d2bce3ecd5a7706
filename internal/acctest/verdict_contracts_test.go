package acctest_test

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/acctest/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/fixture"
)

const mustPanics = "ObjectValueMust received error(s)"

func flawedString[T fixture.Trait](fault bool) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, CustomType: either[basetypes.StringTypable](fault, fixture.StringType[T]{}, fixture.StringType[fixture.Sound]{})}
}

func flawedObject[T fixture.Trait](fault bool) schema.SingleNestedAttribute {
	a := pairObject(pairTypes(false))
	if fault {
		a.CustomType = fixture.ObjectType[T]{ObjectType: object(pairTypes(false))}
	}
	return a
}

// within returns a resource that has a at "outer.child", under no custom type.
func within(a schema.Attribute) fixture.Resource {
	return outer(schema.SingleNestedAttribute{Optional: true, Attributes: attrs{"child": a}})
}

func modified(a schema.StringAttribute) schema.StringAttribute {
	a.PlanModifiers = []planmodifier.String{stringplanmodifier.RequiresReplace()}
	return a
}

func sibling(name string) path.Expression { return path.MatchRelative().AtParent().AtName(name) }

// refusesNull cannot decode a null.
type refusesNull struct {
	fixture.StringType[fixture.Sound]
}

func (t refusesNull) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	if in.IsNull() {
		return nil, errors.New("the value is empty")
	}
	return t.StringType.ValueFromTerraform(ctx, in)
}

// delegating leaves everything to the type in it, and so does not equal itself.
type delegating struct{ basetypes.StringTypable }

func delegatingString(fault bool) schema.StringAttribute {
	sound := fixture.StringType[fixture.Sound]{}
	return schema.StringAttribute{Optional: true, CustomType: either[basetypes.StringTypable](fault, delegating{sound}, sound)}
}

// returnOf returns a function whose result is an object with a flawed member.
func returnOf(fault bool, result any) fixture.Function {
	return fixture.Function{Result: result, Def: function.Definition{
		Return: function.ObjectReturn{AttributeTypes: fixture.Attrs{"outer": flawedString[fixture.InheritsValueFromTerraform](fault).CustomType}},
	}}
}

var contractVerdicts = []verdict{
	{
		name: "member of a return that Run builds by hand", want: "warning type-contract return.outer", use: drive.Call,
		build: func(fault bool) any {
			return returnOf(fault, types.ObjectValueMust(stringTypes("outer"), map[string]attr.Value{"outer": types.StringValue("a")}))
		},
	}, {
		name: "member of a return that Run gives as a struct", want: "warning type-contract return.outer", fails: mustPanics, use: drive.Call,
		build: func(fault bool) any { return returnOf(fault, one[string]{"a"}) },
	},
	{
		name: "type cannot decode null", want: "error type-contract outer", fails: "the value is empty", unquoted: true, config: leftUnset,
		build: func(fault bool) any {
			return outer(schema.StringAttribute{Optional: true, CustomType: either[basetypes.StringTypable](fault, refusesNull{}, nil)})
		},
	}, {
		name: "type accepts its values but not itself", want: "warning type-contract outer",
		build: func(fault bool) any { return outer(delegatingString(fault)) },
	}, {
		name: "nested type accepts its values but not itself", want: "error type-contract outer.child", fails: mustPanics,
		build: func(fault bool) any { return within(delegatingString(fault)) },
	},
	{
		name: "type inherits Equal", want: "error type-contract outer", fails: mustPanics,
		build: func(fault bool) any { return outer(flawedString[fixture.InheritsEqual](fault)) },
	}, {
		name: "type inherits ValueFromTerraform", want: "error type-contract outer", fails: mustPanics, config: drive.Config{Sparse: true},
		build: func(fault bool) any { return outer(flawedString[fixture.InheritsValueFromTerraform](fault)) },
	}, {
		name: "value inherits Type", want: "error type-contract outer.child", fails: mustPanics,
		build: func(fault bool) any { return within(flawedString[fixture.ValueInheritsType](fault)) },
	}, {
		name: "value's Type loses its attributes", want: "error type-contract outer", fails: cannotConvertValue,
		build: func(fault bool) any { return outer(flawedObject[fixture.ValueLosesMembers](fault)) },
	}, {
		name: "nested object inherits ValueFromObject", want: "error type-contract outer.child", fails: "Invalid Object Attribute Type",
		build: func(fault bool) any { return within(flawedObject[fixture.InheritsValueFrom](fault)) },
	}, {
		name: "string inherits ValueFromString", want: "warning type-contract outer",
		build: func(fault bool) any { return outer(flawedString[fixture.InheritsValueFrom](fault)) },
	}, {
		name: "nested string with a plan modifier inherits ValueFromString", want: "error type-contract outer.child", fails: "Invalid Object Attribute Type",
		build: func(fault bool) any { return within(modified(flawedString[fixture.InheritsValueFrom](fault))) },
	}, {
		name: "top-level string with a plan modifier inherits ValueFromString", want: "warning type-contract outer",
		build: func(fault bool) any { return outer(modified(flawedString[fixture.InheritsValueFrom](fault))) },
	}, {
		name: "value inherits Equal", want: "warning type-contract outer.first", use: drive.Validate, passesWrongly: "Invalid Attribute Combination",
		build: func(fault bool) any {
			first := flawedString[fixture.ValueInheritsEqual](fault)
			first.Validators = []validator.String{stringvalidator.ConflictsWith(sibling("second"))}
			return outer(schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attrs{"first": first, "second": optionalString}}})
		},
	}, {
		name: "ToStringValue loses null", want: "error type-contract outer", fails: "Invalid Attribute Value Length", unquoted: true, config: drive.Config{Sparse: true},
		build: func(fault bool) any {
			a := flawedString[fixture.LosesNull](fault)
			a.Validators = []validator.String{stringvalidator.LengthAtLeast(1)}
			return outer(a)
		},
	}, {
		name: "ToObjectValue loses null", want: "error type-contract outer", fails: "Missing Configuration for Required Attribute", config: drive.Config{Unset: []string{"outer"}},
		build: func(fault bool) any {
			a := flawedObject[fixture.LosesNull](fault)
			a.Attributes["first"] = schema.StringAttribute{Required: true}
			return outer(a)
		},
	}, {
		name: "ToObjectValue loses unknown", want: "error type-contract outer", fails: "Missing Configuration for Required Attribute", config: leftUnknown, use: drive.Validate,
		build: func(fault bool) any {
			a := flawedObject[fixture.LosesNull](fault)
			a.Optional, a.Required, a.Attributes["first"] = false, true, requiredString
			return outer(a)
		},
	}, {
		name: "ToStringValue loses null in a computed attribute", want: "warning type-contract outer",
		build: func(fault bool) any {
			a := flawedString[fixture.LosesNull](fault)
			a.Optional, a.Computed = false, true
			return outer(a)
		},
	}, {
		name: "ToStringValue loses null where nothing is validated", want: "warning type-contract outer.child",
		build: func(fault bool) any {
			a := flawedString[fixture.LosesNull](fault)
			a.Optional, a.Computed, a.Validators = false, true, []validator.String{stringvalidator.LengthAtLeast(1)}
			return outer(schema.SingleNestedAttribute{Computed: true, Attributes: attrs{"child": a}})
		},
	}, {
		name: "ToObjectValue loses null in a block", want: "warning type-contract outer",
		build: func(fault bool) any {
			return fixture.Resource{Def: schema.Schema{Blocks: blocks{"outer": schema.SingleNestedBlock{
				CustomType: flawedObject[fixture.LosesNull](fault).CustomType, Attributes: attrs{"first": requiredString, "second": optionalString},
			}}}}
		},
	},
}

var leftUnset = drive.Config{Unset: []string{"outer"}}

// failingDefault needs an environment that a test may lack.
type failingDefault struct{ validator.Describer }

func (failingDefault) DefaultString(_ context.Context, _ defaults.StringRequest, resp *defaults.StringResponse) {
	resp.Diagnostics.AddError("No Region", "Set EXAMPLECLOUD_REGION.")
}

var defaultVerdicts = []verdict{
	{
		name: "default needs its environment", use: drive.Validate,
		build: func(fault bool) any {
			return outer(schema.StringAttribute{Optional: true, Computed: true, Default: either[defaults.String](fault, failingDefault{describer}, nil)})
		},
	}, {
		name: "default of the base type, null or not", config: drive.Config{Sparse: true},
		build: func(null bool) any {
			names := either(null, types.ListNull(types.StringType), types.ListValueMust(types.StringType, []attr.Value{types.StringValue("a")}))
			return outer(schema.ListAttribute{Optional: true, Computed: true, CustomType: fixture.List(types.StringType), Default: listdefault.StaticValue(names)})
		},
	},
	{
		name: "default is no RFC 3339 time", want: "error invalid-default outer", fails: "Invalid RFC3339 String Value", config: leftUnset,
		build: func(fault bool) any {
			return outer(schema.StringAttribute{
				Optional: true, Computed: true, CustomType: timetypes.RFC3339Type{},
				Default: stringdefault.StaticString(either(fault, "0", "2026-01-02T03:04:05Z")),
			})
		},
	}, {
		name: "default holds no RFC 3339 time", want: "error invalid-default outer", fails: "Invalid RFC3339 String Value", config: leftUnset,
		build: func(fault bool) any {
			at := timetypes.RFC3339{StringValue: types.StringValue(either(fault, "0", "2026-01-02T03:04:05Z"))}
			r := outer(schema.SingleNestedAttribute{
				Optional: true, Computed: true, Attributes: attrs{"made_at": schema.StringAttribute{Optional: true, CustomType: timetypes.RFC3339Type{}}},
				Default: objectdefault.StaticValue(types.ObjectValueMust(fixture.Attrs{"made_at": timetypes.RFC3339Type{}}, map[string]attr.Value{"made_at": at})),
			})
			r.ByPath = true
			return r
		},
	}, {
		name: "default list has other elements", want: "error invalid-default outer", fails: "Error Handling Schema Defaults", config: leftUnset,
		build: func(fault bool) any {
			return outer(schema.ListNestedAttribute{
				Optional: true, Computed: true, CustomType: fixture.List(object(pairTypes(false))), NestedObject: schema.NestedAttributeObject{Attributes: pair()},
				Default: listdefault.StaticValue(types.ListValueMust(object(pairTypes(fault)), nil)),
			})
		},
	}, {
		name: "default has other elements, with no custom type", want: "error invalid-default outer", fails: "Invalid Attribute Implementation", unquoted: true,
		build: func(fault bool) any {
			return outer(schema.SetAttribute{
				Optional: true, Computed: true, ElementType: types.StringType,
				Default: setdefault.StaticValue(types.SetValueMust(either[attr.Type](fault, types.BoolType, types.StringType), nil)),
			})
		},
	},
}

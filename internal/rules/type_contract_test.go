package rules_test

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

const mustPanics = "ObjectValueMust received error(s)"

func flawedString[T fixture.Trait](fault bool) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, CustomType: Either[basetypes.StringTypable](fault, fixture.StringType[T]{}, fixture.StringType[fixture.Sound]{})}
}

func flawedObject[T fixture.Trait](fault bool) schema.SingleNestedAttribute {
	a := PairObject(PairTypes(false))
	if fault {
		a.CustomType = fixture.ObjectType[T]{ObjectType: Object(PairTypes(false))}
	}
	return a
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
	return schema.StringAttribute{Optional: true, CustomType: Either[basetypes.StringTypable](fault, delegating{sound}, sound)}
}

// returnOf returns a function whose result is an object with a flawed member.
func returnOf(fault bool, result any) fixture.Function {
	return fixture.Function{Result: result, Def: function.Definition{
		Return: function.ObjectReturn{AttributeTypes: fixture.Attrs{"outer": flawedString[fixture.InheritsValueFromTerraform](fault).CustomType}},
	}}
}

func init() {
	prove([]verdict{
		{
			name: "member of a return that Run builds by hand", want: "warning type-contract return.outer", use: drive.Call,
			build: func(fault bool) any {
				return returnOf(fault, types.ObjectValueMust(StringTypes("outer"), map[string]attr.Value{"outer": types.StringValue("a")}))
			},
		},
		{
			name: "member of a return that Run gives as a struct", want: "warning type-contract return.outer", fails: mustPanics, use: drive.Call,
			build: func(fault bool) any { return returnOf(fault, One[string]{Outer: "a"}) },
		},
		{
			name: "type cannot decode null", want: "error type-contract outer", fails: "the value is empty", unquoted: true, config: LeftUnset,
			build: func(fault bool) any {
				return Outer(schema.StringAttribute{Optional: true, CustomType: Either[basetypes.StringTypable](fault, refusesNull{}, nil)})
			},
		},
		{
			name: "type accepts its values but not itself", want: "warning type-contract outer",
			build: func(fault bool) any { return Outer(delegatingString(fault)) },
		},
		{
			name: "nested type accepts its values but not itself", want: "error type-contract outer.child", fails: mustPanics,
			build: func(fault bool) any { return Within(delegatingString(fault)) },
		},
		{
			name: "type inherits Equal", want: "error type-contract outer", fails: mustPanics,
			build: func(fault bool) any { return Outer(flawedString[fixture.InheritsEqual](fault)) },
		},
		{
			name: "type inherits ValueFromTerraform", want: "error type-contract outer", fails: mustPanics, config: drive.Config{Sparse: true},
			build: func(fault bool) any { return Outer(flawedString[fixture.InheritsValueFromTerraform](fault)) },
		},
		{
			name: "value inherits Type", want: "error type-contract outer.child", fails: mustPanics,
			build: func(fault bool) any { return Within(flawedString[fixture.ValueInheritsType](fault)) },
		},
		{
			name: "value's Type loses its attributes", want: "error type-contract outer", fails: cannotConvertValue,
			build: func(fault bool) any { return Outer(flawedObject[fixture.ValueLosesMembers](fault)) },
		},
		{
			name: "nested object inherits ValueFromObject", want: "error type-contract outer.child", fails: "Invalid Object Attribute Type",
			build: func(fault bool) any { return Within(flawedObject[fixture.InheritsValueFrom](fault)) },
		},
		{
			name: "string inherits ValueFromString", want: "warning type-contract outer",
			build: func(fault bool) any { return Outer(flawedString[fixture.InheritsValueFrom](fault)) },
		},
		{
			name: "nested string with a plan modifier inherits ValueFromString", want: "error type-contract outer.child", fails: "Invalid Object Attribute Type",
			build: func(fault bool) any { return Within(modified(flawedString[fixture.InheritsValueFrom](fault))) },
		},
		{
			name: "top-level string with a plan modifier inherits ValueFromString", want: "warning type-contract outer",
			build: func(fault bool) any { return Outer(modified(flawedString[fixture.InheritsValueFrom](fault))) },
		},
		{
			name: "value inherits Equal", want: "warning type-contract outer.first", use: drive.Validate, passesWrongly: "Invalid Attribute Combination",
			build: func(fault bool) any {
				first := flawedString[fixture.ValueInheritsEqual](fault)
				first.Validators = []validator.String{stringvalidator.ConflictsWith(sibling("second"))}
				return Outer(schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: Attrs{"first": first, "second": OptionalString}}})
			},
		},
		{
			name: "ToStringValue loses null", want: "error type-contract outer", fails: "Invalid Attribute Value Length", unquoted: true, config: drive.Config{Sparse: true},
			build: func(fault bool) any {
				a := flawedString[fixture.LosesNull](fault)
				a.Validators = []validator.String{stringvalidator.LengthAtLeast(1)}
				return Outer(a)
			},
		},
		{
			name: "ToObjectValue loses null", want: "error type-contract outer", fails: "Missing Configuration for Required Attribute", config: drive.Config{Unset: []string{"outer"}},
			build: func(fault bool) any {
				a := flawedObject[fixture.LosesNull](fault)
				a.Attributes["first"] = schema.StringAttribute{Required: true}
				return Outer(a)
			},
		},
		{
			name: "ToObjectValue loses the null of a member", want: "warning type-contract outer", fails: "Provider produced invalid plan", hcl: thing(`outer = { first = "a" }`),
			build: func(fault bool) any { return Outer(flawedObject[fixture.FillsNullMember](fault)) },
		},
		{
			name: "ToObjectValue loses unknown", want: "error type-contract outer", fails: "Missing Configuration for Required Attribute", config: leftUnknown, use: drive.Validate,
			build: func(fault bool) any {
				a := flawedObject[fixture.LosesNull](fault)
				a.Optional, a.Required, a.Attributes["first"] = false, true, requiredString
				return Outer(a)
			},
		},
		{
			name: "ToStringValue loses null in a computed attribute", want: "warning type-contract outer",
			build: func(fault bool) any {
				a := flawedString[fixture.LosesNull](fault)
				a.Optional, a.Computed = false, true
				return Outer(a)
			},
		},
		{
			name: "ToStringValue loses null where nothing is validated", want: "warning type-contract outer.child",
			build: func(fault bool) any {
				a := flawedString[fixture.LosesNull](fault)
				a.Optional, a.Computed, a.Validators = false, true, []validator.String{stringvalidator.LengthAtLeast(1)}
				return Outer(schema.SingleNestedAttribute{Computed: true, Attributes: Attrs{"child": a}})
			},
		},
		{
			name: "ToObjectValue loses null in a block", want: "warning type-contract outer",
			build: func(fault bool) any {
				return fixture.Resource{Def: schema.Schema{Blocks: Blocks{"outer": schema.SingleNestedBlock{
					CustomType: flawedObject[fixture.LosesNull](fault).CustomType, Attributes: Attrs{"first": requiredString, "second": OptionalString},
				}}}}
			},
		},
	})
}

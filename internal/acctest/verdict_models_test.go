package acctest_test

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/objectvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/acctest/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/fixture"
)

const cannotConvertValue = "Value Conversion Error"

// one is a model of one field. It also shows that generic structs are followed.
type one[T any] struct {
	Outer T `tfsdk:"outer"`
}

type (
	untaggedModel struct {
		First  types.String `tfsdk:"first"`
		Second types.String
	}
	misspeltModel struct {
		First  types.String `tfsdk:"first"`
		Second types.String `tfsdk:"secnd"`
	}
	invalidModel struct {
		First  types.String `tfsdk:"first"`
		Second types.String `tfsdk:"second,omitempty"`
	}
	repeatedModel struct {
		First  types.String `tfsdk:"first"`
		Second types.String `tfsdk:"first"`
	}
	surplusModel struct {
		pairModel
		Region types.String `tfsdk:"region"`
	}
	pointerModel struct {
		*pairModel
	}
	skippingModel struct {
		firstModel
		Second types.String `tfsdk:"second"`
		Client chan int     `tfsdk:"-"`
		_      int
	}
	treeModel struct {
		Outer *treeModel `tfsdk:"outer"`
	}
)

// modelled returns the verdict on a resource that uses one of two models.
func modelled(name, want, fails string, r fixture.Resource, faulty, fixed any) verdict {
	model := func(fault bool) any { return either(fault, faulty, fixed) }
	return verdict{name: name, want: want, fails: fails, model: model, build: func(fault bool) any {
		r := r
		r.Model = model(fault)
		return r
	}}
}

func tagged(name, want string, faulty any) verdict {
	return modelled(name, want, either(want == "", "", cannotConvertValue), resourceOf(pair()), faulty, pairModel{})
}

func (v verdict) with(c drive.Config) verdict {
	v.config = c
	return v
}

// as returns the verdict with its resource made into something else.
func as[T any](convert func(fixture.Resource) T, v verdict) verdict {
	build := v.build
	v.build = func(fault bool) any { return convert(build(fault).(fixture.Resource)) }
	return v
}

var (
	requiredObject = schema.SingleNestedAttribute{Required: true, Attributes: pair()}
	numbers        = schema.ListAttribute{Optional: true, ElementType: types.Int64Type}
)

var modelVerdicts = []verdict{
	tagged("model lacks a field", "error model-field second", firstModel{}),
	tagged("model has a surplus field", "error model-field region", surplusModel{}),
	tagged("field has no tag", "error model-field second", untaggedModel{}),
	tagged("tag is misspelt", "error model-field second", misspeltModel{}),
	tagged("tag is invalid", "error model-field second", invalidModel{}),
	tagged("tag is repeated", "error model-field second", repeatedModel{}),
	tagged("struct is embedded by pointer", "error model-field", pointerModel{}),
	tagged("embedded, skipped and unexported fields", "", skippingModel{}),
	modelled("list for an object", "error model-type outer", cannotConvertValue, outer(requiredObject), one[types.List]{}, one[types.Object]{}),
	modelled("base value for a custom string", "error model-type outer", cannotConvertValue,
		outer(flawedString[fixture.Sound](false)), one[types.String]{}, one[fixture.StringValue[fixture.Sound]]{}),
	modelled("strings for numbers", "error model-type outer", cannotConvertValue, outer(numbers), one[[]string]{}, one[[]int64]{}),
	modelled("fault behind a map and a pointer", "error model-type outer.second", cannotConvertValue,
		outer(schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: pair()}}), one[map[string]*numberModel]{}, one[map[string]*pairModel]{}),
	modelled("recursive model", "error model-type outer.outer", cannotConvertValue,
		outer(schema.SingleNestedAttribute{Optional: true, Attributes: attrs{"outer": optionalString}}), treeModel{}, one[*one[*string]]{}),
}

const (
	getsNull    = "Received null value, however the target type cannot handle null values"
	getsUnknown = "Received unknown value, however the target type cannot handle unknown values"
)

// filling is a plan modifier of the provider's own that sets an unknown string.
type filling struct{ validator.Describer }

func (filling) PlanModifyString(_ context.Context, _ planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.PlanValue = types.StringValue("a")
}

var (
	requiredString = schema.StringAttribute{Required: true}
	computedString = schema.StringAttribute{Computed: true}
	computedNames  = schema.ListAttribute{Computed: true, ElementType: types.StringType}
	leftUnknown    = drive.Config{Unknown: []string{"outer"}}
	describer      = stringvalidator.LengthAtLeast(1)
)

type lookupModel[T any] struct {
	one[T]
	Name string `tfsdk:"name"`
}

func validating(r fixture.Resource) fixture.Validating { return fixture.Validating{Resource: r} }
func planning(r fixture.Resource) fixture.Planning     { return fixture.Planning{Resource: r} }

// onString returns the verdict on a Go string for the attribute a.
func onString(name, want, fails string, a schema.Attribute) verdict {
	return modelled(name, want, fails, outer(a), one[string]{}, one[types.String]{})
}

var nullVerdicts = []verdict{
	onString("string for an optional attribute", "error model-null outer", getsNull, optionalString).with(leftUnset),
	onString("string for a write-only attribute", "error model-null outer", getsNull, schema.StringAttribute{Required: true, WriteOnly: true}),
	onString("string for a required attribute", "", "", requiredString),
	onString("string for an attribute with a default", "", "", schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("a")}).with(leftUnset),
	onString("string for a computed attribute with UseStateForUnknown", "error model-null outer", getsUnknown,
		schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}),
	onString("string for a computed attribute with a modifier of its own", "warning model-null outer", "",
		schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{filling{describer}}}),
	as(validating, onString("string in ValidateConfig", "warning model-null outer", getsUnknown, requiredString).with(leftUnknown)),
	func() verdict {
		v := as(planning, onString("string in ModifyPlan", "warning model-null outer", getsUnknown, requiredString).with(leftUnknown))
		v.use = drive.Create
		return v
	}(),
	modelled("struct for an optional object", "error model-null outer", getsNull,
		outer(schema.SingleNestedAttribute{Optional: true, Attributes: pair()}), one[pairModel]{}, one[*pairModel]{}).with(leftUnset),
	modelled("struct for a block", "error model-null outer", getsNull,
		fixture.Resource{Def: schema.Schema{Blocks: blocks{"outer": schema.SingleNestedBlock{Attributes: pair()}}}}, one[pairModel]{}, one[*pairModel]{}).with(leftUnset),
	modelled("struct for a required block", "", "", fixture.Resource{Def: schema.Schema{Blocks: blocks{
		"outer": schema.SingleNestedBlock{Attributes: pair(), Validators: []validator.Object{objectvalidator.IsRequired()}},
	}}}, one[pairModel]{}, one[*pairModel]{}),
	modelled("struct for a block with a required child", "", "", fixture.Resource{Def: schema.Schema{Blocks: blocks{
		"outer": schema.SingleNestedBlock{Attributes: attrs{"first": requiredString, "second": optionalString}},
	}}}, one[pairModel]{}, one[*pairModel]{}),
	modelled("struct for a block around one with a required child", "", "", fixture.Resource{Def: schema.Schema{Blocks: blocks{
		"outer": schema.SingleNestedBlock{Blocks: blocks{"outer": schema.SingleNestedBlock{Attributes: attrs{"first": requiredString}}}},
	}}}, one[one[firstModel]]{}, one[*one[*firstModel]]{}),
	modelled("pointer for a computed attribute", "error model-null outer", getsUnknown, outer(computedString), one[*string]{}, one[types.String]{}),
	modelled("struct for an object whose default is null", "error model-null outer", getsNull,
		outer(schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: pair(), Default: objectdefault.StaticValue(types.ObjectNull(pairTypes(false)))}),
		one[pairModel]{}, one[*pairModel]{}).with(leftUnset),
	modelled("slice for a computed attribute", "error model-null outer", getsUnknown, outer(computedNames), one[[]string]{}, one[types.List]{}),
	as(dataOf, modelled("slice for a data source's computed attribute", "", "", outer(computedNames), one[[]string]{}, one[types.List]{})),
	as(dataOf, modelled("string for a data source's computed attribute", "error model-null outer", getsNull,
		resourceOf(attrs{"name": requiredString, "outer": computedString}), lookupModel[string]{}, lookupModel[*string]{})),
	as(dataOf, modelled("string below a data source's computed attribute", "", "",
		outer(computedList(nil)), one[[]struct {
			First string `tfsdk:"first"`
		}]{}, one[types.List]{})),
}

package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

const cannotConvertValue = "Value Conversion Error"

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
		PairModel
		Region types.String `tfsdk:"region"`
	}
	pointerModel struct {
		*PairModel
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
	model := func(fault bool) any { return Either(fault, faulty, fixed) }
	return verdict{name: name, want: want, fails: fails, model: model, build: func(fault bool) any {
		r := r
		r.Model = model(fault)
		return r
	}}
}

func tagged(name, want string, faulty any) verdict {
	return modelled(name, want, Either(want == "", "", cannotConvertValue), ResourceOf(Pair()), faulty, PairModel{})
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
	requiredObject = schema.SingleNestedAttribute{Required: true, Attributes: Pair()}
	numbers        = schema.ListAttribute{Optional: true, ElementType: types.Int64Type}
)

const (
	getsNull    = "Received null value, however the target type cannot handle null values"
	getsUnknown = "Received unknown value, however the target type cannot handle unknown values"
)

var (
	requiredString = schema.StringAttribute{Required: true}
	computedString = schema.StringAttribute{Computed: true}
	computedNames  = schema.ListAttribute{Computed: true, ElementType: types.StringType}
	leftUnknown    = drive.Config{Unknown: []string{"outer"}}
	describer      = stringvalidator.LengthAtLeast(1)
)

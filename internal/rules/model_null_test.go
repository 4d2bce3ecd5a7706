package rules_test

import (
	"context"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework-validators/objectvalidator"
	pschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

// filling is a plan modifier of the provider's own that sets an unknown string.
type filling struct{ validator.Describer }

func (filling) PlanModifyString(_ context.Context, _ planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.PlanValue = types.StringValue("a")
}

type lookupModel[T any] struct {
	One[T]
	Name string `tfsdk:"name"`
}

func validating(r fixture.Resource) fixture.Validating { return fixture.Validating{Resource: r} }

// onString returns the verdict on a Go string for the attribute a.
func onString(name, want, fails string, a schema.Attribute) verdict {
	return modelled(name, want, fails, Outer(a), One[string]{}, One[types.String]{})
}

func init() {
	prove([]verdict{
		onString("string for an optional attribute", "error model-null outer", getsNull, OptionalString).with(LeftUnset),
		onString("string for a write-only attribute", "error model-null outer", getsNull, schema.StringAttribute{Required: true, WriteOnly: true}),
		onString("string for a required attribute", "", "", requiredString),
		onString("string for an attribute with a default", "", "", schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("a")}).with(LeftUnset),
		onString("string for a computed attribute with UseStateForUnknown", "error model-null outer", getsUnknown,
			schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}),
		onString("string for a computed attribute with a modifier of its own", "warning model-null outer", "",
			schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{filling{describer}}}),
		as(validating, onString("string in ValidateConfig", "warning model-null outer", getsUnknown, requiredString).with(leftUnknown)),
		func() verdict {
			v := as(Planning, onString("string in ModifyPlan", "warning model-null outer", getsUnknown, requiredString).with(leftUnknown))
			v.use = drive.Create
			return v
		}(),
		modelled("struct for an optional object", "error model-null outer", getsNull,
			Outer(schema.SingleNestedAttribute{Optional: true, Attributes: Pair()}), One[PairModel]{}, One[*PairModel]{}).with(LeftUnset),
		modelled("struct for a block", "error model-null outer", getsNull,
			fixture.Resource{Def: schema.Schema{Blocks: Blocks{"outer": schema.SingleNestedBlock{Attributes: Pair()}}}}, One[PairModel]{}, One[*PairModel]{}).with(LeftUnset),
		modelled("struct for a required block", "", "", fixture.Resource{Def: schema.Schema{Blocks: Blocks{
			"outer": schema.SingleNestedBlock{Attributes: Pair(), Validators: []validator.Object{objectvalidator.IsRequired()}},
		}}}, One[PairModel]{}, One[*PairModel]{}),
		modelled("struct for a block with a required child", "", "", fixture.Resource{Def: schema.Schema{Blocks: Blocks{
			"outer": schema.SingleNestedBlock{Attributes: Attrs{"first": requiredString, "second": OptionalString}},
		}}}, One[PairModel]{}, One[*PairModel]{}),
		modelled("struct for a block around one with a required child", "", "", fixture.Resource{Def: schema.Schema{Blocks: Blocks{
			"outer": schema.SingleNestedBlock{Blocks: Blocks{"outer": schema.SingleNestedBlock{Attributes: Attrs{"first": requiredString}}}},
		}}}, One[One[firstModel]]{}, One[*One[*firstModel]]{}),
		modelled("pointer for a computed attribute", "error model-null outer", getsUnknown, Outer(computedString), One[*string]{}, One[types.String]{}),
		modelled("struct for an object whose default is null", "error model-null outer", getsNull,
			Outer(schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: Pair(), Default: objectdefault.StaticValue(types.ObjectNull(PairTypes(false)))}),
			One[PairModel]{}, One[*PairModel]{}).with(LeftUnset),
		modelled("slice for a computed attribute", "error model-null outer", getsUnknown, Outer(computedNames), One[[]string]{}, One[types.List]{}),
		as(DataOf, modelled("slice for a data source's computed attribute", "", "", Outer(computedNames), One[[]string]{}, One[types.List]{})),
		as(DataOf, modelled("string for a data source's computed attribute", "error model-null outer", getsNull,
			ResourceOf(Attrs{"name": requiredString, "outer": computedString}), lookupModel[string]{}, lookupModel[*string]{})),
		as(DataOf, modelled("string below a data source's computed attribute", "", "",
			Outer(ComputedList(nil)), One[[]struct {
				First string `tfsdk:"first"`
			}]{}, One[types.List]{})),
	})
}

func init() {
	prove([]verdict{
		modelled("*big.Int for an optional number", "error model-null outer", "nil pointer dereference", Outer(schema.NumberAttribute{Optional: true}), One[*big.Int]{}, One[types.Number]{}).with(LeftUnset),
		modelled("string for a null member", "warning model-null outer.outer", getsNull, Outer(schema.ObjectAttribute{Required: true, AttributeTypes: StringTypes("outer")}),
			One[One[string]]{}, One[One[types.String]]{}).with(drive.Config{Edit: fixture.WithNull("outer.outer")}),
		{
			name: "string for a required attribute after an import", want: "warning model-null name", fails: getsNull, use: drive.Refresh, config: drive.Config{Edit: fixture.WithNull("name")},
			model: importedModel, build: func(fault bool) any {
				r := ResourceOf(Attrs{"name": requiredString, "outer": OptionalString})
				r.Model = importedModel(fault)
				return fixture.Importable{Resource: r}
			},
		},
	})
}

func importedModel(fault bool) any {
	return Either[any](fault, lookupModel[types.String]{}, struct {
		One[types.String]
		Name types.String `tfsdk:"name"`
	}{})
}

func TestTheProvidersOwnModelMeetsUnknowns(t *testing.T) {
	def := pschema.Schema{Attributes: map[string]pschema.Attribute{"outer": pschema.StringAttribute{Required: true}}}
	diags := schemacheck.ValidateProvider(t.Context(), &fixture.Provider{Def: def}, schemacheck.WithModel(schemacheck.KindProvider, "examplecloud", One[string]{}))
	if got := Brief(diags); !slices.Equal(got, []string{"warning model-null outer"}) {
		t.Errorf("got %v", diags)
	}
	config := tfsdk.Config{Schema: def, Raw: tftypes.NewValue(def.Type().TerraformType(t.Context()), map[string]tftypes.Value{"outer": tftypes.NewValue(tftypes.String, tftypes.UnknownValue)})}
	if diags := config.Get(t.Context(), new(One[string])); !diags.HasError() || !strings.Contains(diags[0].Detail(), getsUnknown) {
		t.Errorf("the framework gives %v", diags)
	}
}

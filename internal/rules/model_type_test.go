package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func init() {
	prove([]verdict{
		modelled("list for an object", "error model-type outer", cannotConvertValue, Outer(requiredObject), One[types.List]{}, One[types.Object]{}),
		modelled("base value for a custom string", "error model-type outer", cannotConvertValue,
			Outer(flawedString[fixture.Sound](false)), One[types.String]{}, One[fixture.StringValue[fixture.Sound]]{}),
		modelled("strings for numbers", "error model-type outer", cannotConvertValue, Outer(numbers), One[[]string]{}, One[[]*int64]{}),
		modelled("fault behind a map and a pointer", "error model-type outer.second", cannotConvertValue,
			Outer(schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: Pair()}}), One[map[string]*numberModel]{}, One[map[string]*PairModel]{}),
		modelled("float32 for a Float64", "warning model-type outer", "inconsistent result", Outer(schema.Float64Attribute{Required: true}), One[float32]{}, One[float64]{}).
			with(drive.Config{Edit: func(v tftypes.Value) tftypes.Value {
				return Must(tftypes.Transform(v, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
					return Either(v.Type().Is(tftypes.Number), tftypes.NewValue(tftypes.Number, 0.1), v), nil
				}))
			}}),
		modelled("recursive model", "error model-type outer.outer", cannotConvertValue,
			Outer(schema.SingleNestedAttribute{Optional: true, Attributes: Attrs{"outer": OptionalString}}), treeModel{}, One[*One[*string]]{}),
	})
}

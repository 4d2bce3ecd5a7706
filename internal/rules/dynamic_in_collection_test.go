package rules_test

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func init() {
	prove([]verdict{
		{
			name: "dynamic behind a custom list", want: "error dynamic-in-collection list_of_objects.dynamic_attribute", fails: "inconsistent list element types",
			hcl: MixedListHCL, build: func(fault bool) any { return DynamicList(fault, true, true) },
		},
		{
			name: "dynamic behind a custom list, not computed", want: "error dynamic-in-collection list_of_objects.dynamic_attribute", fails: "inconsistent list element types",
			hcl: MixedListHCL,
			build: func(fault bool) any {
				// Terraform gives each null in the configuration a type. A provider
				// that builds its state from a service's answer does not.
				r := DynamicList(fault, true, false)
				r.Result = func(_ string, state tftypes.Value) tftypes.Value {
					state, _ = tftypes.Transform(state, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
						return Either(v.IsNull() && fault, tftypes.NewValue(tftypes.DynamicPseudoType, nil), v), nil
					})
					return state
				}
				return r
			},
		},
		{
			name: "dynamic elements behind a custom map", want: "error dynamic-in-collection outer", fails: "elements of different types", unquoted: true,
			build: func(fault bool) any {
				element := Either[attr.Type](fault, types.DynamicType, types.StringType)
				r := Outer(schema.MapAttribute{Optional: true, CustomType: fixture.Map(element)})
				r.Fail = func(string) (diags diag.Diagnostics) {
					mixed := map[string]attr.Value{"a": types.DynamicValue(types.StringValue("a")), "b": types.DynamicValue(types.BoolValue(true))}
					if v, _ := types.MapValue(element, mixed); fault {
						if _, err := v.ToTerraformValue(context.Background()); err != nil {
							diags.AddError("The framework refuses elements of different types", err.Error())
						}
					}
					return diags
				}
				return r
			},
		},
		{
			name: "dynamic behind a custom set", want: "error dynamic-in-collection outer.child", fails: "may not contain attributes of cty.DynamicPseudoType", unquoted: true, hcl: emptyHCL,
			build: func(fault bool) any {
				element := schema.NestedAttributeObject{Attributes: Attrs{"child": Either[schema.Attribute](fault, schema.DynamicAttribute{Optional: true}, OptionalString)}}
				return Outer(schema.SetNestedAttribute{Optional: true, CustomType: fixture.Set(element.Type()), NestedObject: element})
			},
		},
		{
			name: "dynamic behind a custom list block", want: "error dynamic-in-collection outer.child", fails: CannotConvert, hcl: emptyHCL,
			build: func(fault bool) any {
				element := schema.NestedBlockObject{Attributes: Attrs{"child": Either[schema.Attribute](fault, schema.DynamicAttribute{Optional: true}, OptionalString)}}
				return fixture.Resource{Def: schema.Schema{Blocks: Blocks{"outer": schema.ListNestedBlock{CustomType: fixture.List(element.Type()), NestedObject: element}}}}
			},
		},
		{
			name: "dynamic in a list", want: "error dynamic-in-collection list_of_objects.dynamic_attribute", fails: "Dynamic types inside of collections are not currently supported", unquoted: true,
			build: func(fault bool) any { return DynamicList(fault, false, false) },
		},
	})
}

package rules_test

import "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"

// In each of these the fault is to lack a guard, which is written in some indirect way.
func init() {
	proveCode([]codeVerdict{
		{"an object's attributes are counted, for a guard", "error model-null", receivedNull, trial.Code{
			Attributes: `"outer": schema.SingleNestedAttribute{Optional: true, Attributes: attrs{"outer": required}}`, Config: "«" + outerUnset + "¦»",
			Methods: methods{"Create": reading("Plan", "One[types.Object]") + `resp.State.Raw = req.Plan.Raw
				«¦if len(m.Outer.Attributes()) == 0 { d.AddError("Give one", ""); return }»
				d.Append(m.Outer.As(ctx, new(One[types.String]), basetypes.ObjectAsOptions{})...) // here`},
		}},
		{"a plan to create is told by its unknown", "error model-null", receivedNull, trial.Code{
			Attributes: `"outer": computed`, Methods: methods{"ModifyPlan": "if req.Plan.Raw.IsNull() { return }\n" + reading("Plan", "One[types.String]") + `«¦if m.Outer.IsUnknown() { return }»
				d.Append(req.State.Get(ctx, &m)...) // here`},
		}},
	})
}

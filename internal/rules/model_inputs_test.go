package rules_test

import "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"

// An input can be null as a whole, and so can what lies around an attribute.
func init() {
	proveCode([]codeVerdict{
		{"ModifyPlan reads the configuration of a plan to destroy", "error model-null", receivedNull, trial.Code{
			Attributes: `"outer": optional`, Use: "drive.PlanToDestroy",
			Methods: methods{"ModifyPlan": `«¦if req.Plan.Raw.IsNull() { return }»
				d.Append(req.Config.Get(ctx, new(One[types.String]))...) // here`},
		}},
		{"ModifyPlan reads an attribute of the state in a plan to create", "error model-null", receivedNull, trial.Code{
			Attributes: `"outer": required`,
			Methods: methods{"ModifyPlan": `«¦if req.State.Raw.IsNull() { return }»
				d.Append(req.State.GetAttribute(ctx, path.Root("outer"), new(string))...) // here`},
		}},
		{"plan modifier reads the state in a plan to create", "error model-null", receivedNull, trial.Code{
			Attributes: `"outer": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{own${}}}`,
			Declarations: `type own$ struct{ described }
				func (own$) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
					«¦if req.StateValue.IsNull() { return }»
					resp.Diagnostics.Append(req.State.Get(ctx, new(One[types.String]))...) // here
				}`,
		}},
		{"required member of an unset object is read by its path", "error model-null", receivedNull, trial.Code{
			Attributes: `"outer": schema.SingleNestedAttribute{Optional: true, Attributes: attrs{"first": required}}`, Config: outerUnset,
			Methods: methods{"Create": reading("Plan", "One[types.Object]") + `resp.State.Raw = req.Plan.Raw
				«¦if m.Outer.IsNull() { return }»
				d.Append(req.Plan.GetAttribute(ctx, path.Root("outer").AtName("first"), new(string))...) // here`},
		}},
		{"Create reads the state that it has yet to set", "error model-null", receivedNull, trial.Code{
			Attributes: `"outer": required`,
			Methods: methods{"Create": `«¦resp.State.Raw = req.Plan.Raw»
				d.Append(resp.State.Get(ctx, new(One[types.String]))...) // here`},
		}},
		{"Read takes an optional object of the state apart", "error model-null", receivedNull, trial.Code{
			Attributes: `"outer": schema.SingleNestedAttribute{Optional: true, Attributes: attrs{"outer": required}}`, Config: outerUnset,
			Methods: methods{"Read": reading("State", "One[types.Object]") + `«¦if m.Outer.IsNull() { return }»
				d.Append(m.Outer.As(ctx, new(One[types.String]), basetypes.ObjectAsOptions{})...) // here`},
		}},
		{"a null is read before the code refuses it", "warning model-null", receivedNull, trial.Code{
			Attributes: `"outer": schema.SingleNestedAttribute{«Optional¦Required»: true, Attributes: attrs{"outer": required}}`, Config: outerUnset,
			Methods: methods{"Create": reading("Plan", "One[types.Object]") + `var in One[*string]
				d.Append(m.Outer.As(ctx, &in, basetypes.ObjectAsOptions{})...) // here
				if in.Outer == nil { d.AddError("Give one", ""); return }
				d.Append(resp.State.Set(ctx, m)...)`},
		}},
		{"Elements is compared with nil, for a guard", "error model-null", getsUnknown, trial.Code{
			Attributes: `"outer": names`, Config: outerUnknown, Use: "drive.Validate",
			Methods: methods{"ValidateConfig": reading("Config", "One[types.List]") + `if «m.Outer.Elements() != nil¦!m.Outer.IsUnknown()» {
				d.Append(m.Outer.ElementsAs(ctx, new([]«string¦types.String»), false)...) // here
			}`},
		}},
		{"Read needs what Create does not insist on", "error model-null", receivedNull, trial.Code{
			Attributes: `"outer": optional`, Config: "«" + outerUnset + "¦»", Methods: methods{
				"Create": reading("Plan", "One[types.String]") + `«¦if m.Outer.IsNull() { d.AddError("Give one", ""); return }»
					d.Append(resp.State.Set(ctx, m)...)`,
				"Read": `d.Append(req.State.GetAttribute(ctx, path.Root("outer"), new(string))...) // here`,
			},
		}},
	})
}

func init() {
	proveCode([]codeVerdict{{"an attribute is read through a block that is absent", "error model-null", "Received null value", trial.Code{
		Attributes: `"name": optional`, Blocks: `"outer": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attrs{"first": required}}}`, Config: outerUnset,
		Methods: methods{"Read": `var blocks types.List
			var first string
			req.State.GetAttribute(ctx, path.Root("outer"), &blocks)
			«¦if len(blocks.Elements()) == 0 { return }»
			d.Append(req.State.GetAttribute(ctx, path.Root("outer").AtListIndex(0).AtName("first"), &first)...) // here`},
	}}})
}

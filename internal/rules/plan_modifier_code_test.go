package rules_test

import "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"

func init() {
	proveCode([]codeVerdict{
		{"ModifyPlan does not restore what RequiresReplace is on", "error plan-modifier", "must be replaced", replacing("", methods{
			"ModifyPlan": `«¦if !req.Plan.Raw.IsNull() && !req.State.Raw.IsNull() {
				var old types.String
				req.State.GetAttribute(ctx, path.Root("outer"), &old)
				resp.Plan.SetAttribute(ctx, path.Root("outer"), old)
			}»`})},
		{"its own plan modifier does not restore what RequiresReplace is on", "error plan-modifier", "must be replaced", replacing("own${}, ", nil)},
	})
}

// replacing returns a resource with a computed attribute that has RequiresReplace after other modifiers.
func replacing(modifiers string, m methods) trial.Code {
	return trial.Code{
		Attributes: `"name": optional,
			"outer": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{` + modifiers + `stringplanmodifier.RequiresReplace()}}, // here
			"other": optional`,
		Declarations: `type own$ struct{ described }
			func (own$) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) { «¦resp.PlanValue = req.StateValue» }`,
		Use: `drive.Change("name", "other")`, Methods: m,
	}
}

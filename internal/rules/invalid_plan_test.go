package rules_test

import "strings"

const invalidPlan = "Provider produced invalid plan"

func init() {
	const fillsIn = `if req.ConfigValue.IsNull() { resp.PlanValue = types.StringValue("d") } // here`
	proveByStory(applying(named), []codeVerdict{
		{"a modifier fills in an attribute that is not computed", "error invalid-plan", invalidPlan, ownModifier("Optional: true«¦, Computed: true»", fillsIn).code()},
		{"a modifier plans the clock", "warning invalid-plan", "Provider produced inconsistent final plan", ownModifier("Computed: true", `if resp.PlanValue = req.StateValue; req.StateValue.IsNull() {
			resp.PlanValue = types.StringValue(«time.Now().Format(time.RFC3339Nano)¦"d"») // here
		}`).sending("_ = in").code()},
	}...)
	proveByStory(applying(named+`outer = "B"`), []codeVerdict{
		{"a modifier plans a constant for a configured attribute", "error invalid-plan", invalidPlan,
			ownModifier("Optional: true, Computed: true", `«¦if req.ConfigValue.IsNull() »{ resp.PlanValue = types.StringValue("d") } // here`).code()},
		{"a modifier plans lower case", "warning invalid-plan", invalidPlan, ownModifier("Required: true", `if req.PlanValue.IsUnknown() { return }
			«resp.PlanValue = types.StringValue(strings.ToLower(req.PlanValue.ValueString()))¦if strings.EqualFold(req.PlanValue.ValueString(), req.StateValue.ValueString()) { resp.PlanValue = req.StateValue }» // here`).code()},
		{"a modifier plans the API's spelling", "warning invalid-plan", invalidPlan, ownModifier("Required: true",
			`text := req.PlanValue.ValueString()
			if «strings.ToLower(text)¦text» == "b" { text = "b" }
			if !req.PlanValue.IsUnknown() { resp.PlanValue = types.StringValue(text) } // here`).code()},
		{"ModifyPlan makes a configured attribute unknown", "error invalid-plan", invalidPlan, life{
			attribute: "schema.StringAttribute{Optional: true, Computed: true}", save: saveText,
			methods: methods{"ModifyPlan": "if req.Plan.Raw.IsNull() || !req.State.Raw.IsNull() { return }\n" + strings.Replace(getPlan, "Plan", "Config", 1) +
				`«¦if m.Outer.IsNull() »{ d.Append(resp.Plan.SetAttribute(ctx, path.Root("outer"), types.StringUnknown())...) } // here`},
		}.code()},
	}...)
	proveByStory(applying(withOuter), codeVerdict{"a validator leaves a modifier nothing to rewrite", "", "", ownModifier(
		`Required: true, Validators: []validator.String{stringvalidator.OneOf("b", "c")}`,
		"if !req.PlanValue.IsUnknown() { resp.PlanValue = types.StringValue(strings.ToLower(req.PlanValue.ValueString())) }").code()})
	proveByStory(applying(withOuter), codeVerdict{"validation, which waits for an unknown, leaves ModifyPlan nothing to change", "", "", life{attribute: "required", methods: methods{
		"ValidateConfig": strings.Replace(getPlan, "Plan", "Config", 1) + `if !m.Name.IsUnknown() && !m.Outer.IsUnknown() && m.Outer.ValueString() != "b" { d.AddError("It must be b", "") }`,
		"ModifyPlan":     "if req.Plan.Raw.IsNull() { return }\n" + getPlan + `if !m.Outer.IsUnknown() { d.Append(resp.Plan.SetAttribute(ctx, path.Root("outer"), "b")...) }`,
	}}.code()})
	proveByStory(applying(named+"outer = "+later), codeVerdict{"a modifier plans a default for an unknown", "error invalid-plan", invalidPlan,
		ownModifier("Optional: true, Computed: true", `if req.«PlanValue.IsUnknown¦ConfigValue.IsNull»() { resp.PlanValue = types.StringValue("d") } // here`).code()})
	inSet := withParts("", "_ = p")
	inSet.attribute = `schema.SetNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: attrs{"first": required, "second": ` + ownModifier("Optional: true", "").attribute + "}}}"
	inSet.declarations += ownModifier("", fillsIn).declarations
	proveByStory([]step{{"plan", named + `outer = [{ first = "a" }]`}}, codeVerdict{"a modifier fills in a member of a set", "", "", inSet.code()})
}

func (l life) sending(code string) life {
	l.send = code
	return l
}

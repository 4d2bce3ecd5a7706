package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

var (
	replace   = stringplanmodifier.RequiresReplace()
	keepState = stringplanmodifier.UseStateForUnknown()
)

func modifiers(all ...planmodifier.String) []planmodifier.String { return all }

func zoned(name schema.StringAttribute, all ...planmodifier.String) fixture.Resource {
	return ResourceOf(Attrs{"name": name, "zone": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: all}})
}

// keptID returns the attributes of an object that has a computed "id".
func keptID(fault bool) Attrs {
	return Attrs{"name": OptionalString, "id": schema.StringAttribute{Computed: true, PlanModifiers: modifiers(Either(fault, keepState, stringplanmodifier.UseNonNullStateForUnknown()))}}
}

func init() {
	prove([]verdict{
		{
			name: "any update replaces the resource", want: "error plan-modifier zone", fails: "must be replaced", hcl: thing(`name = "a"`), next: thing(`name = "b"`),
			build: func(fault bool) any {
				return zoned(OptionalString, Either(fault, modifiers(replace), modifiers(keepState, replace))...)
			},
		},
		{
			name: "state is kept after the replacement is asked for", fails: "must be replaced", hcl: thing(`name = "a"`), next: thing(`name = "b"`),
			build: func(swapped bool) any {
				return zoned(OptionalString, Either(swapped, modifiers(replace, keepState), modifiers(stringplanmodifier.RequiresReplaceIfConfigured()))...)
			},
		},
		{
			name: "resource that can only be replaced",
			build: func(bool) any {
				return zoned(schema.StringAttribute{Required: true, PlanModifiers: modifiers(replace)}, replace)
			},
		},
		{
			name: "state is kept for a new element", want: "warning plan-modifier outer.id", fails: "Provider produced inconsistent result after apply",
			hcl: thing(`outer = [{ name = "a" }]`), next: thing(`outer = [{ name = "a" }, { name = "b" }]`),
			build: func(fault bool) any {
				return fillingNulls(Outer(schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: keptID(fault)}}))
			},
		},
		{
			name: "state is kept for a new parent", want: "warning plan-modifier outer.id", fails: "Provider produced inconsistent result after apply",
			hcl: thing(""), next: thing(`outer = { name = "a" }`),
			build: func(fault bool) any {
				return fillingNulls(Outer(schema.SingleNestedAttribute{Optional: true, Attributes: keptID(fault)}))
			},
		},
		{
			name: "write-only attribute asks for replacement", want: "warning plan-modifier secret", fails: "No changes",
			hcl: thing("secret = \"a\"\nedition = \"1\""), next: thing("secret = \"b\"\nedition = \"1\""),
			build: func(fault bool) any {
				return ResourceOf(Attrs{"edition": OptionalString, "secret": schema.StringAttribute{Optional: true, WriteOnly: fault, PlanModifiers: modifiers(replace)}})
			},
		},
	})
}

// fillingNulls returns r as a provider would be that gives each "id" a value.
func fillingNulls(r fixture.Resource) fixture.Resource {
	r.Result = func(_ string, result tftypes.Value) tftypes.Value {
		return Must(tftypes.Transform(result, func(p *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
			return Either(v.IsNull() && p.LastStep() == tftypes.AttributeName("id"), tftypes.NewValue(tftypes.String, "new"), v), nil
		}))
	}
	return r
}

func init() {
	proveCode([]codeVerdict{{"any update replaces a resource that refuses updates", "note plan-modifier", "", trial.Code{
		Attributes: `"name": optional,
			"outer": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{«stringplanmodifier.RequiresReplace()¦»}}, // here
			"zone": optional`,
		Methods: methods{"Update": `d.AddError("It cannot be updated", "")`},
	}}})
}

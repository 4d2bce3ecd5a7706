package rules_test

import (
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// creating returns a resource with one attribute, whose Create copies the plan and then runs some code.
func creating(attribute, code string) trial.Code {
	return trial.Code{Attributes: `"outer": ` + attribute, Methods: methods{"Create": "resp.State.Raw = req.Plan.Raw\n" + code + " // here"}}
}

func init() {
	unsetList := creating("names", reading("Plan", "One[types.List]")+`m.Outer.Length(basetypes.CollectionLengthOptions{«¦UnhandledNullAsZero: true»})`)
	unsetList.Config = outerUnset
	pastTheLast := oneArgument("", "«1¦0», new(string)")
	pastTheLast.Declarations = strings.Replace(pastTheLast.Declarations, "Arguments.Get", "Arguments.GetArgument", 1)
	proveCode([]codeVerdict{
		{"attribute is set to a bare nil", "error model-type", conversionError, creating("computed",
			`d.Append(resp.State.SetAttribute(ctx, path.Root("outer"), «nil¦(*string)(nil)»)...)`)},
		{"model has a nil pointer to a value", "error zero-value", "called using nil", creating("computed",
			`d.Append(resp.State.Set(ctx, One[«*¦»types.String]{})...)`)},
		{"target is the address of an interface", "error model-type", conversionError, creating("required",
			`var target any = new(One[types.String]); d.Append(req.Plan.Get(ctx, «&¦»target)...)`)},
		{"length of an unset list", "error model-null", "cannot call Length on a null", unsetList},
		{"length of an unknown list", "error model-null", "cannot call Length on an unknown", trial.Code{
			Attributes: `"outer": names`, Config: `Unknown: []string{"outer"}`, Use: "drive.Validate", Methods: methods{"ValidateConfig": reading("Config", "One[types.List]") +
				`m.Outer.Length(basetypes.CollectionLengthOptions{UnhandledNullAsZero: true«¦, UnhandledUnknownAsZero: true»}) // here`},
		}},
		{"function reads an argument past its last", "error model-type", "Invalid Argument Data Position", pastTheLast},
		{"import passes on an identity that is a number", "error model-type", conversionError, trial.Code{
			Attributes: `"outer": required`, Use: "drive.ImportByIdentity",
			Declarations: `func (T$) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
				resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"outer": identityschema.«Int64¦String»Attribute{RequiredForImport: true}}
			}`,
			Methods: methods{"ImportState": `resource.ImportStatePassthroughWithIdentity(ctx, path.Root("outer"), path.Root("outer"), req, resp) // here`},
		}},
		{"upgrader starts with SetAttribute", "error upgrader-result", "State Write Error", upgradingBy(`«¦resp.State.Set(ctx, One[string]{})»
			resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("outer"), "a")...) // here`)},
		{"string value for a dynamic attribute", "error model-type", conversionError, creating("schema.DynamicAttribute{Computed: true}",
			`d.Append(resp.State.SetAttribute(ctx, path.Root("outer"), «¦types.DynamicValue»(types.StringValue("a")))...)`)},
		{"dynamic value for a string attribute", "error model-type", conversionError, creating("computed",
			`d.Append(resp.State.SetAttribute(ctx, path.Root("outer"), «types.DynamicValue¦»(types.StringValue("a")))...)`)},
		{"string value for a dynamic member", "error value-type", "Invalid Object Attribute Type", creating("required",
			`_, more := types.ObjectValue(attrTypes{"first": types.DynamicType}, values{"first": «¦types.DynamicValue»(types.StringValue("a"))}); d.Append(more...)`)},
	})
}

// upgradingBy returns a resource at version 1, whose upgrader has the given body.
func upgradingBy(body string) trial.Code {
	return trial.Code{Use: "drive.Upgrade(0, `{\"outer\": \"a\"}`, \"\")", Declarations: `type T$ struct{ resourceBase }
		func (T$) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) { resp.Schema = schema.Schema{Version: 1, Attributes: attrs{"outer": optional}} }
		func (T$) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
			return map[int64]resource.StateUpgrader{0: {PriorSchema: &schema.Schema{Attributes: attrs{"outer": optional}}, StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
				` + body + "\n}}}\n}"}
}

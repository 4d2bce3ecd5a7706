package rules_test

import (
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// importedWith returns a resource that can be imported, and whose Read has the given code.
func importedWith(attribute, code string) trial.Code {
	c := life{attribute: attribute, methods: methods{"ImportState": passingID, "Read": getState + getIt + code + "\n" + saveIt}}.code()
	c.Methods["Read"] = "// here\n" + c.Methods["Read"]
	return c
}

func init() {
	proveByStory(importing(named), codeVerdict{"an import sets an attribute that Read does not ask by", "warning incomplete-state", "there is no such object", life{
		methods: methods{"ImportState": "// here\n" + strings.Replace(passingID, `"id"`, `«"name"¦"id"»`, 1)},
	}.code()})
	proveByStory(importing(withOuter), codeVerdict{"an import leaves null an attribute that replaces", "warning incomplete-state", "must be replaced",
		importedWith("schema.StringAttribute{Required: true, PlanModifiers: replaces}", "«¦"+saveText+"»")})
	proveByStory(importing(withOuter)[:3], []codeVerdict{
		{"an import leaves null a secret that replaces", "", "", importedWith("schema.StringAttribute{Required: true, Sensitive: true, PlanModifiers: replaces}", "")},
		{"an import leaves null an attribute that replaces if it is set", "", "", importedWith(
			`schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplaceIf(
				func(_ context.Context, req planmodifier.StringRequest, resp *stringplanmodifier.RequiresReplaceIfFuncResponse) { resp.RequiresReplace = !req.StateValue.IsNull() }, "", "")}}`, "")},
	}...)
}

// upgradedWith returns a resource whose upgrader builds a model with the given fields. What it saves must have all of want.
func upgradedWith(fields, read, want string) trial.Code {
	return trial.Code{
		Use: "drive.Upgrade(0, " + strconv.Quote(`{"name": "a", "outer": "b"}`) + ", " + strconv.Quote(want) + ")", Methods: methods{"Read": read},
		Declarations: "type model$ struct {\nName types.String " + tag("name") + "\nOuter types.String " + tag("outer") + `
			}
			type T$ struct{ resourceBase }
			func (T$) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
				resp.Schema = schema.Schema{Version: 1, Attributes: attrs{"name": required, "outer": computed}}
			}
			func (T$) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
				return map[int64]resource.StateUpgrader{0: {
					PriorSchema: &schema.Schema{Attributes: attrs{"name": required, "outer": computed}},
					StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
						var old model$
						resp.Diagnostics.Append(req.State.Get(ctx, &old)...)
						resp.Diagnostics.Append(resp.State.Set(ctx, model${` + fields + `})...) // here
					},
				}}
			}`,
	}
}

func init() {
	proveCode([]codeVerdict{
		{"an upgrader never assigns an attribute", "warning incomplete-state", "value is silently lost", upgradedWith("Name: old.Name«¦, Outer: old.Outer»", "", `{"name": "a", "outer": "b"}`)},
		{"Read fills what an upgrader never assigns", "", "", upgradedWith("Name: old.Name", `d.Append(resp.State.SetAttribute(ctx, path.Root("outer"), os.Getenv("HOME"))...)`, "")},
	})
}

// withIdentity returns a resource with an identity, and the given ends for its Create and Read.
func withIdentity(create, read, use string) trial.Code {
	const start = " // here\nd.Append(resp.State.Set(ctx, One[types.String]{types.StringValue(os.Getenv(\"HOME\"))})...)\n"
	return trial.Code{
		Attributes: `"outer": computed`, Use: use, Methods: methods{"Create": start + create, "Read": start + read},
		Declarations: `func (T$) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
			resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"outer": identityschema.StringAttribute{RequiredForImport: true}}
		}`,
	}
}

func init() {
	const identify, missing = `d.Append(resp.Identity.Set(ctx, One[string]{"a"})...)`, "Missing Resource Identity"
	proveCode([]codeVerdict{
		{"Create sets no identity", "error incomplete-state", missing, withIdentity("«¦"+identify+"»", identify, "")},
		{"Read sets no identity", "warning incomplete-state", missing, withIdentity(identify, "«¦"+identify+"»", "drive.Refresh")},
		{"Read sets the identity only if none is stored", "", "", withIdentity(identify, "if req.Identity.Get(ctx, new(One[string])).HasError() {"+identify+"}", "")},
		{"code that we do not see sets the identity", "", "", withIdentity(`reflect.ValueOf(resp.Identity.Set).Call([]reflect.Value{reflect.ValueOf(ctx), reflect.ValueOf(One[string]{"a"})})`, identify, "")},
	})
}

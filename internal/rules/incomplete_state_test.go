package rules_test

import (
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

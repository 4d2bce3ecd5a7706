package rules_test

import "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"

func atPath(attributes, path string) trial.Code {
	return trial.Code{Attributes: attributes, Methods: methods{"Read": "d.Append(resp.State.SetAttribute(ctx, " + path + `, "a")...) // here`}}
}

func init() {
	proveCode([]codeVerdict{
		{"path is misspelt", "error attribute-path", "State Write Error", atPath(`"outer": computed`, `path.Root("«outr¦outer»")`)},
		{"path takes a key of an object", "error attribute-path", "State Write Error",
			atPath(`"outer": schema.SingleNestedAttribute{Computed: true, Attributes: attrs{"first": computed}}`, `path.Root("outer").«AtMapKey¦AtName»("first")`)},
		{"import passes an ID that is not there", "error attribute-path", "State Write Error", trial.Code{
			Attributes: `"name": required`, Use: "drive.Import", Methods: methods{"ImportState": `resource.ImportStatePassthroughID(ctx, path.Root("«id¦name»"), req, resp) // here`},
		}},
		{"expression matches nothing", "error attribute-path", "Invalid Path Expression for Schema", trial.Code{
			Attributes: `"name": required`, Methods: methods{"ValidateConfig": `_, more := req.Config.PathMatches(ctx, path.MatchRoot("«id¦name»"))` + reportMore},
		}},
		{"path is handed to the provider's own validator", "error attribute-path", "Configuration Read Error", trial.Code{
			Attributes: "\"name\": optional,\n\"outer\": schema.StringAttribute{Optional: true, Validators: []validator.String{needs${other: path.Root(\"«id¦name»\")}}}, // here\n\"last\": optional",
			Declarations: `type needs$ struct { validator.Describer; other path.Path }
			func (v needs$) Description(context.Context) string { return "" }
			func (v needs$) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
				resp.Diagnostics = req.Config.GetAttribute(ctx, v.other, new(types.String))
			}`,
		}},
		{"path of a diagnostic", "", "", trial.Code{Attributes: `"name": required`, Methods: methods{"Read": `d.AddAttributeWarning(path.Root("id"), "Old", "")`}}},
		{"replacement is asked for by a path that names nothing", "error attribute-path", "Provider produced invalid plan", trial.Code{
			Attributes: `"name": required, "outer": optional`, Use: `drive.Change("outer", "other")`,
			Methods: methods{"ModifyPlan": `resp.RequiresReplace.Append(path.Root("«nmae¦name»")) // here`},
		}},
	})
}

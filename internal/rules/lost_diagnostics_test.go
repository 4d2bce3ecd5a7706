package rules_test

import "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"

// reportingBy returns a resource whose Read should fail. Its use fails if that does not.
func reportingBy(body, declarations string) trial.Code {
	return trial.Code{
		Attributes: `"outer": optional`, Methods: methods{"Read": body}, Declarations: declarations,
		Use: `func(s *drive.Session) { defer func() { if recover() == nil { panic("it seems to succeed") } }(); drive.Refresh(s) }`,
	}
}

func init() {
	const succeeds, add = "seems to succeed", `AddError("refused", "")`
	proveCode([]codeVerdict{
		{"diagnostics are passed by value", "warning lost-diagnostics", succeeds, reportingBy("find$(«*¦»d)", "func find$(diags «¦*»diag.Diagnostics) { // here\ndiags."+add+"\n}")},
		{"the response is passed by value", "warning lost-diagnostics", succeeds, reportingBy("find$(«*¦»resp)", "func find$(resp «¦*»resource.ReadResponse) { // here\nresp.Diagnostics."+add+"\n}")},
		{"an error is added to diagnostics that were already reported", "warning lost-diagnostics", succeeds, reportingBy(
			"diags := req.State.Get(ctx, new(One[types.String]))\nd.Append(diags...)\n«diags¦d»."+add+" // here", "")},
		{"diagnostics that were passed by value are returned", "", "", reportingBy("*d = find$(*d)", "func find$(diags diag.Diagnostics) diag.Diagnostics { diags."+add+"; return diags }")},
		{"a deferred function reports the diagnostics", "", "", reportingBy("var diags diag.Diagnostics\ndefer func() { d.Append(diags...) }()\ndiags."+add, "")},
	})
}

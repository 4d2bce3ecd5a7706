package code

import (
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// LostDiagnostics is the rule's ID.
const LostDiagnostics finding.Rule = "lost-diagnostics"

var lostDiagnosticsRule = rule.Rule{
	ID: LostDiagnostics, Runs: rule.Source,
	Finds: "an error that is added where nobody will see it",
	Cases: []string{"lost"},
	Doc: `
~~~go
func find(name string, diags diag.Diagnostics) {  // faulty: it gets a copy
func find(name string, diags *diag.Diagnostics) { // fixed
	diags.AddError("Not found", name)
~~~

An error is added to a parameter that was passed by value, or to a local variable, that is not returned, stored or tested afterwards. Users never see it, and the operation seems to succeed. It is a warning.

A call whose own diagnostics are dropped is silent, since most such calls cannot fail.
`,
}

func lostErrors(e trace.LostError) []finding.Finding {
	m := finding.Message{
		Case:    "lost",
		Summary: "Error Is Never Reported",
		Problem: fmt.Sprintf("%s adds an error to the variable %s, which nothing looks at afterwards.", say.Subject(e.Owner), say.OneLine(e.Variable)),
		Effect:  "Users never see it, and the operation seems to succeed.",
		Fix:     "Add it to resp.Diagnostics, or return the variable.",
	}
	at, related := e.Position, []finding.Place(nil)
	if e.IsParameter {
		m.Problem = fmt.Sprintf("%s adds an error to the parameter %s, which is a copy of its caller's.", say.Subject(e.Owner), say.OneLine(e.Variable))
		m.Fix = "Make the parameter a pointer."
		at, related = e.Declared, []finding.Place{{Position: e.Position, Note: "an error is added here"}}
	}
	f := m.Finding(e.Owner, LostDiagnostics, nil, finding.Warning)
	f.Position, f.Related, f.Cause, f.TieBreak = at, related, at.String(), e.Variable
	return []finding.Finding{f}
}

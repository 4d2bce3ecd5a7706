package code

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// ExcuseReplacements makes a note of each needless replacement in a resource that
// refuses all updates. The rule on its schema could not see that.
func ExcuseReplacements(found []finding.Finding, seen *usage.Code) {
	for i := range found {
		if f := &found[i]; f.Rule == live.PlanModifier && f.Case == live.NeedlessReplace && seen.RefusesUpdates[f.Owner] {
			f.Severity = finding.Note
			f.Effect += " Its Update always gives an error, so that may be meant."
		}
	}
}

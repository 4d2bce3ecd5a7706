package live

import (
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
)

// UnusedIgnore is the rule's ID.
const UnusedIgnore finding.Rule = "unused-ignore"

// UnusedIgnoreRule describes it.
var UnusedIgnoreRule = rule.Rule{
	ID: UnusedIgnore, Runs: rule.Tests,
	Finds: "an Ignore that matches nothing or has no reason",
	Cases: []string{"stale", "no-reason"},
	Doc: `
~~~go
schemacheck.Ignore{Rule: schemacheck.RuleExtraAttribute, Name: "examplecloud_regions"}                        // faulty
schemacheck.Ignore{Rule: schemacheck.RuleExtraAttribute, Name: "examplecloud_regions", Reason: "fixed in v2"} // fixed
~~~

Users see nothing, but an ignore that matches nothing would hide the next fault there. It is a warning, and an ignore with no reason still applies.
`,
}

// ApplyIgnores returns the findings that no ignore covers, and apart from them, those
// about the ignores themselves.
func ApplyIgnores(found []finding.Finding, ignores []finding.Ignore) (kept, complaints []finding.Finding) {
	set := finding.Index(ignores)
	return set.Uncovered(found), set.Uncovered(unusedIgnores(found, ignores))
}

// unusedIgnores reports each ignore that covers nothing or has no reason.
func unusedIgnores(found []finding.Finding, ignores []finding.Ignore) (complaints []finding.Finding) {
	set, used := finding.Index(ignores), map[finding.Ignore]bool{}
	for _, f := range found {
		for _, key := range set.Covering(f) {
			used[key] = true
		}
	}
	for _, i := range ignores {
		if i.Rule != UnusedIgnore && (!used[i.Key()] || strings.TrimSpace(i.Reason) == "") {
			complaints = append(complaints, BadIgnore(i, used[i.Key()]))
		}
	}
	return complaints
}

// BadIgnore words an Ignore that matched nothing or has no reason.
func BadIgnore(i finding.Ignore, used bool) finding.Finding {
	m := finding.Message{
		Case:    "stale",
		Summary: "Ignore Matches Nothing",
		Problem: "An Ignore matches no finding.",
		Effect:  "It would hide a fault that appears there later.",
		Fix:     "Remove it if the fault is fixed, or correct its fields.",
	}
	if used {
		m = finding.Message{
			Case:    "no-reason",
			Summary: "Ignore Has No Reason",
			Problem: "An Ignore hides a finding and does not say why.",
			Fix:     "Set its Reason, so that the next reader knows when it can go.",
		}
	}
	for _, r := range []finding.Row{{Label: "Rule", Text: string(i.Rule)}, {Label: "Kind", Text: string(i.Kind)}, {Label: "Name", Text: i.Name}, {Label: "Schema", Text: i.Schema}, {Label: "Path", Text: i.Path}} {
		if r.Text != "" || r.Label == "Rule" {
			m.Rows = append(m.Rows, finding.Row{Label: r.Label, Text: say.Quote(r.Text)})
		}
	}
	f := m.Finding(i.Owner, UnusedIgnore, say.SplitPath(i.Path), finding.Warning)
	f.Position = i.Position
	return f
}

package rules

import (
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// UnusedIgnore is the rule's ID.
const UnusedIgnore finding.Rule = "unused-ignore"

var unusedIgnoreRule = Rule{
	ID: UnusedIgnore, Runs: Tests, ignores: unusedIgnores,
	Finds: "an Ignore that matches nothing or has no reason",
	Cases: []string{"stale", "no-reason"},
	page: `
~~~go
schemacheck.Ignore{Rule: schemacheck.RuleExtraAttribute, Name: "examplecloud_regions"}                        // faulty
schemacheck.Ignore{Rule: schemacheck.RuleExtraAttribute, Name: "examplecloud_regions", Reason: "fixed in v2"} // fixed
~~~

Users see nothing, but an ignore that matches nothing would hide the next fault there. It is a warning, and an ignore with no reason still applies.
`,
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
	m := message{
		form:    "stale",
		summary: "Ignore Matches Nothing",
		problem: "An Ignore matches no finding.",
		effect:  "It would hide a fault that appears there later.",
		fix:     "Remove it if the fault is fixed, or correct its fields.",
	}
	if used {
		m = message{
			form:    "no-reason",
			summary: "Ignore Has No Reason",
			problem: "An Ignore hides a finding and does not say why.",
			fix:     "Set its Reason, so that the next reader knows when it can go.",
		}
	}
	for _, r := range []row{{"Rule", string(i.Rule)}, {"Kind", string(i.Kind)}, {"Name", i.Name}, {"Schema", i.Schema}, {"Path", i.Path}} {
		if r.text != "" || r.label == "Rule" {
			m.rows = append(m.rows, row{r.label, quote(r.text)})
		}
	}
	f := m.finding(i.Owner, UnusedIgnore, splitPath(i.Path), finding.Warning)
	f.Position = i.Position
	return f
}

package check

import (
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
)

// applyIgnores returns the findings that no ignore covers, and one for each
// ignore that covers nothing or has no reason.
func applyIgnores(found []finding.Finding, ignores []finding.Ignore) (kept, complaints []finding.Finding) {
	set, used := finding.Index(ignores), map[finding.Ignore]bool{}
	for _, f := range found {
		for _, key := range set.Covering(f) {
			used[key] = true
		}
	}
	for _, i := range ignores {
		if i.Rule != finding.UnusedIgnore && (!used[i.Key()] || strings.TrimSpace(i.Reason) == "") {
			complaints = append(complaints, finding.BadIgnore(i, used[i.Key()]))
		}
	}
	return set.Heeded(found), set.Heeded(complaints)
}

// ignoresFor returns the ignores that are about a lone schema, which has no name.
func ignoresFor(o inventory.Owner, ignores []finding.Ignore) []finding.Ignore {
	return slices.DeleteFunc(slices.Clone(ignores), func(i finding.Ignore) bool {
		return i.Name != "" || i.Kind != "" && i.Kind != o.Kind
	})
}

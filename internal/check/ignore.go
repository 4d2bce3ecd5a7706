package check

import (
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
)

// Heeded returns the findings that no ignore covers.
func Heeded(found []finding.Finding, ignores []finding.Ignore) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(found), func(f finding.Finding) bool {
		return slices.ContainsFunc(ignores, func(i finding.Ignore) bool { return covers(i, f) })
	})
}

func covers(i finding.Ignore, f finding.Finding) bool {
	return i.Rule == f.Rule &&
		(i.Kind == "" || i.Kind == f.Owner.Kind) &&
		(i.Name == "" || i.Name == f.Owner.Name) &&
		i.Schema == f.Owner.Schema &&
		(i.Path == "" || strings.HasPrefix(f.Dotted()+".", i.Path+"."))
}

// applyIgnores returns the findings that no ignore covers, and one for each
// ignore that covers nothing or has no reason.
func applyIgnores(found []finding.Finding, ignores []finding.Ignore) (kept, complaints []finding.Finding) {
	for _, i := range ignores {
		used := slices.ContainsFunc(found, func(f finding.Finding) bool { return covers(i, f) })
		if i.Rule != finding.UnusedIgnore && (!used || strings.TrimSpace(i.Reason) == "") {
			complaints = append(complaints, finding.BadIgnore(i, used))
		}
	}
	return Heeded(found, ignores), Heeded(complaints, ignores)
}

// ignoresFor returns the ignores that are about a lone schema, which has no name.
func ignoresFor(o inventory.Owner, ignores []finding.Ignore) []finding.Ignore {
	return slices.DeleteFunc(slices.Clone(ignores), func(i finding.Ignore) bool {
		return i.Name != "" || i.Kind != "" && i.Kind != o.Kind
	})
}

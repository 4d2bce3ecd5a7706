package release

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
)

// releaseFailed is the case of a type that cannot be checked in the release.
const releaseFailed = "release-failed"

// unreadInRelease reports what the comparison lacks the old side of.
func (c *Comparison) unreadInRelease() {
	for _, old := range c.UnreadInOld {
		f := finding.Message{
			Case: releaseFailed, Variant: old.Variant,
			Summary: "Release Cannot Be Compared",
			Problem: "In " + c.name() + ": " + old.Problem,
			Effect:  "A change there that breaks users is not found.",
			Fix:     `Give -against that release's output of "terraform providers schema -json", or another release. If it never worked there, accept this finding.`,
		}.Finding(old.Owner, live.Uncheckable, nil, finding.Error)
		f.TieBreak = old.TieBreak
		c.found = append(c.found, f)
	}
}

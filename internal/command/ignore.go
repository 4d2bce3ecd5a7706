package command

import (
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/release"
)

// applyIgnores returns the findings that neither an entry of the file nor a comment covers,
// and one for each of those that is stale. They have the file's levels.
func (a *analysis) applyIgnores(settings *config.Config) []finding.Finding {
	all, entries := a.all(), settings.Entries
	byEntry, byComment := config.Match(entries, all), matchComments(a.comments, all)
	var kept, complaints []finding.Finding
	for i, f := range a.Findings {
		if byEntry.Covered[i] || byComment.Covered[i] {
			continue
		}
		if rival, ok := byEntry.Rivals[i]; ok {
			note := "this has the same fault, and " + config.Name + " accepts only one of the two"
			f.Related = append(slices.Clip(f.Related), finding.Place{Position: all[rival].Position, Note: note})
		}
		kept = append(kept, f)
	}
	complain := func(e config.Entry, used, stale bool) {
		if !used && stale || used && e.Rule != live.UnusedIgnore && strings.TrimSpace(e.Reason) == "" {
			complaints = append(complaints, badEntry(e, used))
		}
	}
	for i, e := range entries {
		complain(e, byEntry.Used[i], a.isStale(e))
	}
	for i, c := range a.comments {
		// A comment lies in the code that was checked, but does not say which release it is for.
		complain(c, byComment.Used[i], c.Rule != live.UnusedIgnore && !release.IsNeededFor(c.Rule, ""))
	}
	for i, covered := range config.Match(entries, complaints).Covered {
		if !covered {
			kept = append(kept, complaints[i])
		}
	}
	return settings.Levelled(kept)
}

// all returns the findings that an ignore may be for.
func (a *analysis) all() []finding.Finding { return slices.Concat(a.Findings, a.superseded) }

// isStale reports whether an entry that covers nothing should go.
func (a *analysis) isStale(e config.Entry) bool {
	return e.Rule != live.UnusedIgnore && a.scope.couldMeet(e)
}

// badEntry words an entry that covers nothing, or that is used and has no reason.
func badEntry(e config.Entry, used bool) finding.Finding {
	f := live.BadIgnore(e.Ignore, used)
	if form := e.Form(); form != "" {
		f.Rows = append(f.Rows, finding.Row{Label: "Case", Text: strconv.Quote(form)})
	}
	if !used && isDroppable(e) {
		f.Fix = "If the fault is fixed, remove it, or run schemacheck with -accept, which drops it."
	}
	return f
}

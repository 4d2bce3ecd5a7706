package command

import (
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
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
	removal := settings.Remover()
	for i, e := range entries {
		if used := byEntry.Used[i]; used && lacksReason(e) {
			complaints = append(complaints, badEntry(e, true))
		} else if !used && a.isStale(e) {
			complaints = append(complaints, staleEntry(e, removal(i)))
		}
	}
	complaints = append(complaints, badComments(a.comments, byComment.Used)...)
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

func lacksReason(e config.Entry) bool {
	return e.Rule != live.UnusedIgnore && strings.TrimSpace(e.Reason) == ""
}

// staleEntry words an entry of the file that covers nothing, with the edits that remove it.
func staleEntry(e config.Entry, edits []finding.Edit) finding.Finding {
	f := badEntry(e, false)
	if edits != nil {
		f.Patch = &finding.Patch{Title: "Remove the ignore", Edits: edits}
		if !e.IsExact() && (model.IsRule(e.Rule) || e.Rule == live.UpgraderResult) {
			f.Patch.Doubt = "it may be for a model or an upgrader that only a test of yours checks"
		}
	}
	return f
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

package command

import (
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
)

// heed returns the findings that neither an entry of the file nor a comment covers,
// and one for each of those that is stale.
func (a *analysis) heed(entries []config.Entry, compared bool) []finding.Finding {
	all := slices.Concat(a.Findings, a.superseded)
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
	used := slices.Concat(byEntry.Used, byComment.Used)
	for i, e := range slices.Concat(entries, a.comments) {
		// What only a comparison can find is not stale in a run that makes none.
		if e.Rule != rules.UnusedIgnore && (!used[i] || strings.TrimSpace(e.Reason) == "") && (compared || !rules.NeedsRelease(e.Rule, e.Form())) {
			complaints = append(complaints, badEntry(e, used[i]))
		}
	}
	for i, covered := range config.Match(entries, complaints).Covered {
		if !covered {
			kept = append(kept, complaints[i])
		}
	}
	return kept
}

// badEntry words an entry that covers nothing, or that is used and has no reason.
func badEntry(e config.Entry, used bool) finding.Finding {
	f := rules.BadIgnore(e.Ignore, used)
	if form := e.Form(); form != "" {
		f.Rows = append(f.Rows, finding.Row{Label: "Case", Text: strconv.Quote(form)})
	}
	return f
}

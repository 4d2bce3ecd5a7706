package command

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
)

const directive = "//schemacheck:ignore"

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

// matchComments finds what each comment covers: the findings of its rule that have
// a place on its own line or the next.
func matchComments(comments []config.Entry, found []finding.Finding) config.Matching {
	type line struct {
		rule finding.Rule
		file string
		line int
	}
	covering := map[line][]int{}
	for i, c := range comments {
		for _, n := range []int{c.Position.Line, c.Position.Line + 1} {
			key := line{c.Rule, c.Position.File, n}
			covering[key] = append(covering[key], i)
		}
	}
	m := config.Matching{Covered: make([]bool, len(found)), Used: make([]bool, len(comments))}
	for i, f := range found {
		for _, place := range append([]finding.Place{{Position: f.Position}}, f.Related...) {
			for _, c := range covering[line{f.Rule, place.File, place.Line}] {
				m.Covered[i], m.Used[c] = true, true
			}
		}
	}
	return m
}

// readComments returns the ignores that are written in the source.
func readComments(program *source.Program) (all []config.Entry, _ error) {
	for at, text := range program.Comments() {
		if rest, ok := strings.CutPrefix(text, directive); ok {
			words := append(strings.Fields(rest), "")
			all = append(all, config.Entry{Ignore: finding.Ignore{Rule: finding.Rule(words[0]), Reason: strings.TrimSpace(strings.Join(words[1:], " ")), Position: at}})
		}
	}
	slices.SortFunc(all, func(a, b config.Entry) int { return a.Position.Compare(b.Position) })
	for _, i := range all {
		if rules.Find(i.Rule) == nil {
			return nil, fmt.Errorf("%s: %w Write the comment as %s RULE reason", i.Position, rules.Unknown(i.Rule), directive)
		}
	}
	return all, nil
}

package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
)

const directive = "//schemacheck:ignore"

// heed returns the findings that neither the file's ignores nor a comment covers,
// and one for each of those that is stale.
func (a *analysis) heed(ignores []finding.Ignore, compared bool) ([]finding.Finding, error) {
	comments, err := a.comments()
	if err != nil {
		return nil, err
	}
	all := slices.Concat(a.Findings, a.superseded)
	_, complaints := rules.Heed(all, ignores)
	set := finding.Index(ignores)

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
	used := make([]bool, len(comments))
	var kept []finding.Finding
	for i, f := range all {
		covered := set.Covering(f) != nil
		for _, place := range append([]finding.Place{{Position: f.Position}}, f.Related...) {
			for _, c := range covering[line{f.Rule, place.File, place.Line}] {
				covered, used[c] = true, true
			}
		}
		if !covered && i < len(a.Findings) {
			kept = append(kept, f)
		}
	}
	for i, c := range comments {
		if !used[i] || c.Reason == "" {
			complaints = append(complaints, set.Heeded([]finding.Finding{rules.BadIgnore(c, used[i])})...)
		}
	}
	// What only a comparison can find is not stale in a run that makes none.
	excused := map[finding.Position]bool{}
	for _, i := range slices.Concat(ignores, comments) {
		excused[i.Position] = !compared && rules.NeedsRelease(i)
	}
	return append(kept, slices.DeleteFunc(complaints, func(f finding.Finding) bool { return excused[f.Position] })...), nil
}

// comments returns the ignores that are written in the source.
func (a *analysis) comments() (all []finding.Ignore, _ error) {
	for at, text := range a.program.Comments() {
		if rest, ok := strings.CutPrefix(text, directive); ok {
			words := append(strings.Fields(rest), "")
			all = append(all, finding.Ignore{Rule: finding.Rule(words[0]), Reason: strings.TrimSpace(strings.Join(words[1:], " ")), Position: at})
		}
	}
	slices.SortFunc(all, func(a, b finding.Ignore) int { return a.Position.Compare(b.Position) })
	for _, i := range all {
		if rules.Find(i.Rule) == nil {
			return nil, fmt.Errorf("%s: %w Write the comment as %s RULE reason", i.Position, rules.Unknown(i.Rule), directive)
		}
	}
	return all, nil
}

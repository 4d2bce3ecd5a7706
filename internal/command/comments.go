package command

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/release"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
)

// directive matches an ignore comment, however it is spaced. Its groups are the
// rules, which commas separate, and the reason.
var directive = regexp.MustCompile(`(?s)^/[/*]\s*schemacheck:\s*ignore\b\s*((?:[^\s,]+\s*,\s*)*[^\s,]*)(.*)`)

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
		match := directive.FindStringSubmatch(strings.TrimSuffix(text, "*/"))
		if match == nil {
			continue
		}
		for rule := range strings.SplitSeq(match[1], ",") {
			all = append(all, config.Entry{Ignore: finding.Ignore{Rule: finding.Rule(strings.TrimSpace(rule)), Reason: strings.TrimSpace(match[2]), Position: at}})
		}
	}
	slices.SortStableFunc(all, func(a, b config.Entry) int { return a.Position.Compare(b.Position) })
	for _, i := range all {
		if rules.Find(i.Rule) == nil {
			return nil, fmt.Errorf("%s: %w Write the comment as //schemacheck:ignore RULE reason", i.Position, rules.Unknown(i.Rule))
		}
	}
	return all, nil
}

// badComments returns a finding for each rule of a comment that covers nothing, or that is used with no reason.
func badComments(comments []config.Entry, used []bool) (found []finding.Finding) {
	// A comment lies in the code that was checked, but does not say which release it is for.
	isStale := func(i int) bool {
		return !used[i] && comments[i].Rule != live.UnusedIgnore && !release.IsNeededFor(comments[i].Rule, "")
	}
	staying := map[finding.Position][]string{}
	for i, c := range comments {
		if !isStale(i) {
			staying[c.Position] = append(staying[c.Position], string(c.Rule))
		}
	}
	for i, c := range comments {
		if f := badEntry(c, used[i]); isStale(i) {
			f.Repair = &finding.Repair{Kind: finding.DropIgnore, Beside: staying[c.Position]}
			found = append(found, f)
		} else if used[i] && lacksReason(c) {
			found = append(found, f)
		}
	}
	return found
}

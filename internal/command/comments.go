package command

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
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

package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
)

const directive = "//schemacheck:ignore"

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

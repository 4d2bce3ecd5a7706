package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// Group makes one finding of those that have one cause. The gravest speaks for
// them, and the others become its related places.
func Group(found []finding.Finding) []finding.Finding {
	type cause struct {
		rule        finding.Rule
		form, cause string
	}
	found = slices.Clone(found)
	finding.Sort(found)
	var causes []cause
	groups := map[cause][]finding.Finding{}
	for _, f := range found {
		c := cause{f.Rule, f.Case, cmp.Or(f.Cause, fmt.Sprint(f.Key(), f.TieBreak, f.Position))}
		if groups[c] == nil {
			causes = append(causes, c)
		}
		groups[c] = append(groups[c], f)
	}
	grouped := make([]finding.Finding, len(causes))
	for i, c := range causes {
		grouped[i] = merge(groups[c])
	}
	slices.SortStableFunc(grouped, func(a, b finding.Finding) int { return a.Position.Compare(b.Position) })
	return grouped
}

func merge(group []finding.Finding) finding.Finding {
	lead := group[0]
	for _, f := range group {
		isEarlier := f.Severity == lead.Severity && f.Key() == lead.Key() && f.Position.Compare(lead.Position) < 0
		if f.Severity.Graver(lead.Severity) || isEarlier {
			lead = f
		}
	}
	lead.Related, lead.Patch = slices.Clone(lead.Related), patchForAll(lead.Patch, group)
	seen, named := map[finding.Position]bool{lead.Position: true}, map[string]bool{Describe(lead): true}
	for _, place := range lead.Related {
		seen[place.Position] = true
	}
	var others []string
	for _, f := range group {
		name, places := Describe(f), f.Related
		if !named[name] && f.Owner != (finding.Owner{}) && f.Problem != lead.Problem {
			named[name], others = true, append(others, name)
		}
		if f.Position != lead.Position {
			places = []finding.Place{{Position: f.Position, Note: "also in " + name}}
		}
		for _, place := range places {
			if !seen[place.Position] {
				seen[place.Position], lead.Related = true, append(lead.Related, place)
			}
		}
	}
	if others != nil {
		const most = 25
		list := strings.Join(others[:min(most, len(others))], ", ")
		if len(others) > most {
			list += fmt.Sprintf(" and %d more", len(others)-most)
		}
		lead.Rows = append(slices.Clip(lead.Rows), finding.Row{Label: "also in", Text: list})
	}
	return lead
}

// patchForAll returns the patch of a group's lead, which is a suggestion unless each of the group has the same for sure.
func patchForAll(lead *finding.Patch, group []finding.Finding) *finding.Patch {
	if lead == nil {
		return nil
	}
	patch := *lead
	for _, f := range group {
		switch {
		case f.Severity == finding.Note:
		case f.Patch == nil || !slices.Equal(f.Patch.Edits, patch.Edits):
			patch.Doubt = cmp.Or(patch.Doubt, finding.NotForAll)
		default:
			patch.Doubt = cmp.Or(patch.Doubt, f.Patch.Doubt)
		}
	}
	return &patch
}

// Describe names the attribute of f as Terraform would: data.examplecloud_site.name.
func Describe(f finding.Finding) string {
	parts := slices.Concat([]string{cmp.Or(f.Owner.Name, string(f.Owner.Kind), "this code")}, f.Path)
	if f.Owner.Kind == finding.DataSource {
		parts = slices.Insert(parts, 0, "data")
	}
	name := strings.Join(parts, ".")
	if f.Owner.Schema != "" {
		name += " (" + f.Owner.Schema + ")"
	}
	return finding.Printable(name)
}

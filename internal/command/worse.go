package command

import (
	"errors"
	"fmt"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
)

// fault is what stays the same of a finding when lines move.
type fault struct {
	finding.Key
	severity finding.Severity
}

// worse says what is wrong with an analysis after the edits that were to cure some findings. It
// looks at the ignored findings too, since no edit should add a fault.
func worse(before, after *analysis, cured []finding.Finding) error {
	type sighting struct {
		finding.Key
		at finding.Position
	}
	count := func(a *analysis, but []finding.Finding) map[fault]int {
		counts, seen := map[fault]int{}, map[sighting]bool{}
		for _, f := range but {
			seen[sighting{f.Key(), f.Position}] = true
		}
		for _, f := range slices.Concat(a.Findings, a.applyIgnores(a.settings)) {
			if s := (sighting{f.Key(), f.Position}); !seen[s] && f.Severity != finding.Note {
				seen[s] = true
				counts[fault{f.Key(), f.Severity}]++
			}
		}
		return counts
	}
	had, allowed, has := count(before, nil), count(before, cured), count(after, nil)
	for _, f := range slices.Concat(after.Findings, after.applyIgnores(after.settings)) {
		if one := (fault{f.Key(), f.Severity}); has[one] > had[one] && f.Rule == live.UnusedIgnore {
			// An edit may also cure what was ignored.
			continue
		} else if has[one] > had[one] {
			return fmt.Errorf("it would give the new %s %q [%s]", f.Severity, f.Summary, f.Rule)
		} else if has[one] > allowed[one] {
			return errors.New("the finding would remain")
		}
	}
	return nil
}

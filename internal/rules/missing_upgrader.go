package rules

import (
	"maps"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
)

// MissingUpgraders checks that each earlier version of the state or identity
// has an upgrader.
//
// A gap is only a warning, because the version may never have been released:
// providers start above 0, jump ahead, and drop old versions on purpose.
func (s *Subject) MissingUpgraders(h *inventory.History) {
	if s.Kind != inventory.Resource || h.Incomplete {
		return
	}
	runs := maps.Clone(h.Upgraders(s.Owner))
	current := s.Version()
	maps.DeleteFunc(runs, func(version int64, _ bool) bool { return version < 0 || version >= current })

	var gaps [][2]int64
	next := int64(0)
	for _, version := range append(slices.Sorted(maps.Keys(runs)), current) {
		if version > next {
			gaps = append(gaps, [2]int64{next, version - 1})
		}
		if version != current && !runs[version] {
			s.report(finding.NilUpgrader(s.Owner, version))
		}
		next = version + 1
	}
	if gaps != nil {
		s.report(finding.NoUpgrader(s.Owner, current, gaps))
	}
}

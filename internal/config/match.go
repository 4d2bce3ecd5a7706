package config

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// anything stands, in a pattern, for every value of a field. No name holds it.
const anything = "\x00"

// pattern is what an exact entry covers.
type pattern struct {
	finding.Key
	tieBreak string
	// followsRename is set if it covers some other fault of its key, when none has
	// its tieBreak.
	followsRename bool
}

func (e Entry) pattern() pattern {
	if e.Case == "" {
		return e.patternOfFault()
	}
	return pattern{finding.Key{Rule: e.Rule, Owner: e.Owner, Path: e.Path, Case: e.Case, Variant: e.Variant}, e.Which, true}
}

// Form returns the Case of the findings that e covers, or "" if that may be any.
func (e Entry) Form() string {
	if form := e.pattern().Case; e.IsExact() && form != anything {
		return form
	}
	return ""
}

// Matching tells how some entries and some findings meet, by their indexes.
type Matching struct {
	Covered, Used []bool
	// Rivals holds, for a finding that is not covered, one of the same key that is,
	// where the entry does not say which of the two it was written for.
	Rivals map[int]int
}

// Match finds what each entry covers. An exact one covers one fault, so a second
// of the same key is new.
func Match(entries []Entry, found []finding.Finding) Matching {
	m := Matching{make([]bool, len(found)), make([]bool, len(entries)), map[int]int{}}
	var broad []finding.Ignore
	var patterns []pattern
	for _, e := range entries {
		if e.IsExact() {
			patterns = append(patterns, e.pattern())
		} else {
			broad = append(broad, e.Ignore)
		}
	}
	usedPatterns := m.matchExactly(patterns, found)
	usedBroad, set := map[finding.Ignore]bool{}, finding.Index(broad)
	for i, f := range found {
		for _, key := range set.Covering(f) {
			m.Covered[i], usedBroad[key] = true, true
		}
	}
	for i, e := range entries {
		m.Used[i] = e.IsExact() && usedPatterns[e.pattern()] || !e.IsExact() && usedBroad[e.Key()]
	}
	return m
}

func (m Matching) matchExactly(patterns []pattern, found []finding.Finding) (used map[pattern]bool) {
	candidates, used := candidatesOf(patterns, found), map[pattern]bool{}
	cover := func(p pattern, tieBreak string) {
		for _, i := range candidates[p.Key] {
			if tieBreak == anything || found[i].TieBreak == tieBreak {
				m.Covered[i], used[p] = true, true
			}
		}
	}
	for _, p := range patterns {
		cover(p, p.tieBreak)
	}
	for _, p := range patterns {
		if used[p] || !p.followsRename {
			continue
		}
		gravest := -1
		for _, i := range candidates[p.Key] {
			if !m.Covered[i] && (gravest < 0 || found[i].Severity.Graver(found[gravest].Severity)) {
				gravest = i
			}
		}
		if gravest >= 0 {
			cover(p, found[gravest].TieBreak)
			for _, i := range candidates[p.Key] {
				m.Rivals[i] = gravest
			}
		}
	}
	return used
}

// candidatesOf returns the findings that have the key of each pattern.
func candidatesOf(patterns []pattern, found []finding.Finding) map[finding.Key][]int {
	candidates := map[finding.Key][]int{}
	for _, p := range patterns {
		candidates[p.Key] = nil
	}
	for i, f := range found {
		key := f.Key()
		for _, key.Owner.Kind = range [...]finding.Kind{f.Owner.Kind, anything} {
			for _, key.Owner.Name = range [...]string{f.Owner.Name, anything} {
				for _, key.Case = range [...]string{f.Case, anything} {
					for _, key.Variant = range [...]string{f.Variant, anything} {
						if others, wanted := candidates[key]; wanted {
							candidates[key] = append(others, i)
						}
					}
				}
			}
		}
	}
	return candidates
}

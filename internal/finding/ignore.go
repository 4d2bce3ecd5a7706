package finding

import (
	"slices"
)

// Ignore is an author's word that some findings are known. An empty kind, name
// or path stands for any.
type Ignore struct {
	Rule Rule
	Owner
	Path, Reason string
	// Position is where the ignore is written, if that is known.
	Position Position
}

// Ignores finds the ignores that cover a finding, in time that does not grow with
// their number.
type Ignores map[Ignore]struct{}

// Index returns the given ignores as a set.
func Index(all []Ignore) Ignores {
	if len(all) == 0 {
		return nil
	}
	set := make(Ignores, len(all))
	for _, i := range all {
		set[i.Key()] = struct{}{}
	}
	return set
}

// Key returns i without the parts that have no say in what it covers.
func (i Ignore) Key() Ignore {
	return Ignore{Rule: i.Rule, Owner: i.Owner, Path: i.Path}
}

// Covering returns the keys of the ignores that cover f.
func (set Ignores) Covering(f Finding) (keys []Ignore) {
	if len(set) == 0 {
		return nil
	}
	dotted := f.Dotted()
	for end := range len(dotted) + 1 {
		if end > 0 && end < len(dotted) && dotted[end] != '.' {
			continue
		}
		for _, kind := range [...]Kind{"", f.Owner.Kind} {
			for _, name := range [...]string{"", f.Owner.Name} {
				key := Ignore{Rule: f.Rule, Owner: Owner{Kind: kind, Name: name, Schema: f.Owner.Schema}, Path: dotted[:end]}
				if _, ok := set[key]; ok {
					keys = append(keys, key)
				}
			}
		}
	}
	return keys
}

// Uncovered returns the findings that no ignore covers.
func (set Ignores) Uncovered(found []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(found), func(f Finding) bool { return set.Covering(f) != nil })
}

package rules

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// mismatches compares each custom type with its declaration, for the rules
// missing-attribute, extra-attribute, type-mismatch and element-type-mismatch.
// A fault that several custom types repeat is reported for the innermost.
func (s *Subject) mismatches(ctx context.Context) {
	var found []finding.Mismatch
	index := map[string]int{}
	s.Root.Each(func(n *walk.Node) {
		if n.Custom == nil || n.IsPlain() && n.Kind < walk.List {
			return
		}
		walk.Diff(n, n.Custom, func(d walk.Difference) {
			m, ok := s.judge(ctx, n, d)
			if !ok {
				return
			}
			if !m.Effect.Harmless() {
				s.condemn(cmp.Or(d.Want, d.WantIn))
				s.condemn(m.Custom())
			}
			key := mismatchPosition(d)
			if i, seen := index[key]; seen {
				found[i] = merge(found[i], m)
			} else {
				index[key], found = len(found), append(found, m)
			}
		})
	})
	for _, m := range found {
		s.report(m.Finding(s.Owner))
	}
}

func mismatchPosition(d walk.Difference) string {
	switch {
	case d.Want == nil:
		return d.Got.Name + "\x00" + position(d.WantIn)
	case d.Misspelt():
		// Where a plain attribute's custom type has the slip, an outer one seems
		// to have the reverse.
		want, got := d.Want.Place().Name, d.Got.Name
		return min(want, got) + "\x01" + max(want, got) + "\x00" + position(d.WantIn)
	}
	return position(d.Want)
}

// merge joins the same fault as an inner and an outer custom type have it.
func merge(inner, outer finding.Mismatch) finding.Mismatch {
	if outer.Effect.Harmless() {
		return inner
	}
	if inner.Effect.Harmless() && inner.Rule != outer.Rule {
		return outer
	}
	// The outer type is the one that users meet first.
	inner.Effect = outer.Effect
	goType := func(n *walk.Node) reflect.Type { return reflect.TypeOf(finding.Editable(n).Type) }
	named := func(n *walk.Node) bool { return goType(n) == goType(outer.Custom()) }
	if !named(inner.Custom()) && !slices.ContainsFunc(inner.Others, named) {
		inner.Others = append(inner.Others, outer.Custom())
	}
	return inner
}

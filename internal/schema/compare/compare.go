// Package compare finds the places where two trees disagree.
package compare

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// Difference is a place where two trees disagree.
type Difference struct {
	// Want and Got are the nodes that disagree. One is nil if the other has no
	// counterpart. Their names differ if one is a misspelling of the other.
	Want, Got *tree.Node
	// WantIn and GotIn are the nodes that hold them, or nil at the top.
	WantIn, GotIn *tree.Node
}

// Misspelt reports whether the two sides differ in name.
func (d Difference) Misspelt() bool {
	return d.Want != nil && d.Got != nil && d.GotIn != nil && d.Want.Place().Name != d.Got.Name
}

// Path returns the names that lead to the difference, as the wanted side
// spells them.
func (d Difference) Path() []string {
	if d.Want == nil {
		return append(d.WantIn.Path(), d.Got.Name)
	}
	return d.Want.Path()
}

// Trees reports each leaf at which the type got differs from want, whose
// children it takes as they are served. A missing type differs from nothing.
func Trees(want, got *tree.Node, report func(Difference)) {
	diff(Difference{Want: want, Got: got}, report)
}

func diff(d Difference, report func(Difference)) {
	want, got := d.Want, d.Got
	if want.Kind == tree.Missing || got.Kind == tree.Missing {
		return
	}
	if !sameKind(want, got) {
		report(d)
		if !want.Kind.IsSequence() || !got.Kind.IsSequence() {
			return
		}
	}
	var unmatched []*tree.Node
	for i := range want.Children {
		child := &want.Children[i]
		if other := got.Counterpart(child); other != nil {
			diff(Difference{child.Served(), other, want, got}, report)
		} else {
			unmatched = append(unmatched, child.Served())
		}
	}
	if want.Kind == tree.Object && (len(unmatched) > 0 || len(got.Children) > len(want.Children)) {
		diffNames(want, got, unmatched, report)
	}
}

// diffNames reports the children that only one of two objects has.
func diffNames(want, got *tree.Node, unmatched []*tree.Node, report func(Difference)) {
	extra := slices.DeleteFunc(got.Names(), func(name string) bool { return want.Child(name) != nil })
	// Pairing is quadratic, and two types this far apart hold no mere slips.
	pair := len(unmatched)*len(extra) <= 10_000
	for _, child := range unmatched {
		d := Difference{Want: child, WantIn: want, GotIn: got}
		if pair {
			if i := spell.Misspelt(child.Place().Name, extra); i >= 0 && sameKind(child, got.Child(extra[i])) {
				d.Got = got.Child(extra[i])
				extra = slices.Delete(extra, i, i+1)
			}
		}
		report(d)
		if d.Got != nil {
			diff(d, report)
		}
	}
	for _, name := range extra {
		report(Difference{Got: got.Child(name), WantIn: want, GotIn: got})
	}
}

func sameKind(want, got *tree.Node) bool {
	if want.Kind.IsNumber() && got.Kind.IsNumber() {
		// One type may be of several number kinds.
		kind := want.Kind
		if want.Role == tree.CustomType && want.Parent.Kind.IsNumber() {
			kind = want.Parent.Kind
		}
		return kind == got.Kind || kind == tree.AnyNumber || got.Kind == tree.AnyNumber || kind.Accepts(got.Type)
	}
	return want.Kind == got.Kind && (want.Kind != tree.Tuple || len(want.Children) == len(got.Children))
}

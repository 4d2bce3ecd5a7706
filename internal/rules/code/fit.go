package code

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/compare"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// differences returns the places where the framework is sure to tell the two types apart.
// Exact is set if they must be Equal.
func differences(want, got *tree.Node, exact bool) (found []compare.Difference) {
	open := func(n *tree.Node) bool { return n != nil && n.Facts.Untyped }
	compare.Trees(want, got, func(d compare.Difference) {
		switch {
		case open(d.WantIn) || open(d.GotIn):
		case d.Want == nil || d.Got == nil || d.Misspelt():
			found = append(found, d)
		case d.Want.Kind == tree.Tuple && d.Got.Kind == tree.Tuple:
		case !d.Want.Kind.IsNumber() || !d.Got.Kind.IsNumber() || exact && !belowCustom(d.Want):
			found = append(found, d)
		}
	})
	if exact && found == nil {
		found = baseForCustom(compare.Difference{Want: want, Got: got})
	}
	return found
}

// belowCustom reports whether a custom type's Equal, which may be lenient, has the say on n.
func belowCustom(n *tree.Node) bool {
	return slices.ContainsFunc(slices.Collect(n.Lineage()), (*tree.Node).IsCustom)
}

// baseForCustom finds where one of the framework's own types is wanted and a custom one
// given, which are never Equal, or the reverse, which a strict custom type refuses.
func baseForCustom(d compare.Difference) (found []compare.Difference) {
	switch {
	case d.Want.Facts.Strict && d.Want.Kind == d.Got.Kind && !d.Got.IsCustom():
		return []compare.Difference{d}
	case d.Want.IsCustom() || d.Want.Kind != d.Got.Kind || d.Want.Facts.Untyped || d.Want.Kind == tree.Missing:
	case d.Got.IsCustom():
		return []compare.Difference{d}
	default:
		for i := range d.Want.Children {
			if got := d.Got.Counterpart(&d.Want.Children[i]); got != nil {
				found = append(found, baseForCustom(compare.Difference{Want: &d.Want.Children[i], Got: got, WantIn: d.Want, GotIn: d.Got})...)
			}
		}
	}
	return found
}

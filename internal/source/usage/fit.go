package usage

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/compare"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Fit is a value that the code gives where a type is wanted, and whose own type
// may differ. In both trees, a Missing node and the members of an Untyped one are unknown.
type Fit struct {
	Site
	Want, Got *tree.Node
	// Place is the node that the value is given for. Built is set if that is in no schema.
	Place *tree.Node
	Built bool
	// Members is set if Got stands for the map of values given to an object's constructor.
	Members bool
	// Exact is set if the types must be Equal, and not just alike to Terraform.
	Exact bool
	// Origin is where the value is made.
	Origin finding.Position
	// Certain is unset if it comes only on a branch that the source does not decide.
	Certain bool
}

// Differences returns the places where the framework is sure to tell the two types apart.
func (f Fit) Differences() (found []compare.Difference) {
	open := func(n *tree.Node) bool { return n != nil && n.Facts.Untyped }
	compare.Trees(f.Want, f.Got, func(d compare.Difference) {
		switch {
		case open(d.WantIn) || open(d.GotIn):
		case d.Want == nil || d.Got == nil || d.Misspelt():
			found = append(found, d)
		case d.Want.Kind == tree.Dynamic || d.Got.Kind == tree.Dynamic || d.Want.Kind == tree.Tuple && d.Got.Kind == tree.Tuple:
		case !d.Want.Kind.IsNumber() || !d.Got.Kind.IsNumber() || f.Exact && !belowCustom(d.Want):
			found = append(found, d)
		}
	})
	if f.Exact && found == nil {
		found = baseForCustom(compare.Difference{Want: f.Want, Got: f.Got})
	}
	return found
}

// belowCustom reports whether a custom type's Equal, which may be lenient, has the say on n.
func belowCustom(n *tree.Node) bool {
	return slices.ContainsFunc(slices.Collect(n.Lineage()), (*tree.Node).IsCustom)
}

// baseForCustom finds where one of the framework's own types is wanted and a
// custom one given. Those are never Equal.
func baseForCustom(d compare.Difference) (found []compare.Difference) {
	switch {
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

package snapshot

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Relation is a stock validator such as ExactlyOneOf.
type Relation struct {
	// Name is that of its constructor.
	Name string
	// At leads to what it is attached to, and Others to what it names.
	At     route.Route
	Others []route.Route
}

// Nodes returns what a relation is attached to, and then what it names. It
// returns none if a path names nothing, or the elements of some other collection.
func (r Relation) Nodes(root *tree.Node) (nodes []*tree.Node) {
	for _, to := range append([]route.Route{r.At}, r.Others...) {
		n, rest := route.Follow(root, to.Steps, (*tree.Node).Served)
		if len(rest) > 0 {
			return nil
		}
		for at := n.Holder(); at != nil && nodes != nil; at = at.Holder() {
			if at.Kind.IsCollection() && (at == nodes[0] || !slices.Contains(slices.Collect(nodes[0].Lineage()), at)) {
				return nil
			}
		}
		if !slices.Contains(nodes, n) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

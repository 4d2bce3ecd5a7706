package trace

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// CanBeNull tells whether a read of an input can meet a null at n, after the checks before it.
func (c Conversion) CanBeNull(n *tree.Node) Verdict {
	return c.canMeet(n, c.from.stateOf(n).null)
}

// Null returns the condition that the input is null at n.
func (c Conversion) Null(n *tree.Node) interp.Value { return c.from.stateOf(n).null }

// CanBeUnknown is CanBeNull for an unknown.
func (c Conversion) CanBeUnknown(n *tree.Node) Verdict {
	return c.canMeet(n, c.from.stateOf(n).unknown)
}

func (c Conversion) canMeet(n *tree.Node, condition interp.Value) Verdict {
	in, inside := c.from, n != c.Declared && encloses(c.Declared, n)
	for at := range n.Lineage() {
		if in.maybeChecked[at.Place()] {
			return Verdict{}
		}
	}
	for at := n.Holder(); inside && at != nil; at = at.Holder() {
		if at.Kind.IsCollection() && in.tested[n] {
			// A check of one element may be in a loop over them all.
			return Verdict{}
		}
		condition, inside = interp.And(in.stateOf(at).isKnown(), condition), at != c.Declared
	}
	return c.t.verdict(c.t.m.Weigh(condition))
}

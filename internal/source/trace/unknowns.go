package trace

import (
	"cmp"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// leftover is an attribute that is still as the plan had it.
type leftover struct {
	node *tree.Node
	// unknown is the condition that it is so, and that the plan had it unknown.
	unknown interp.Value
	// nested is set inside a value that was copied whole, or inside an element.
	nested bool
	site   usage.Site
}

// leave notes the unknowns of the plan that v brings to the state.
func (w *writer) leave(v *value, at spot) {
	in := v.input
	if in == nil || w.built || in.Source != usage.Planned || in.Operation != usage.Create && in.Operation != usage.Update {
		return
	}
	var descend func(n *tree.Node, when interp.Value, nested bool)
	descend = func(n *tree.Node, when interp.Value, nested bool) {
		if n.IsType() || in.Replanned(n) {
			return
		}
		s := in.stateOf(n)
		if in.UnknownIfUnset(n) && n.Kind != tree.Missing {
			w.left = append(w.left, leftover{n, interp.And(when, s.unknown), nested, w.site})
		}
		for i := 0; i < len(n.Children) && n.Configurable() && n.Facts.Default == nil; i++ {
			descend(&n.Children[i], interp.And(when, s.isKnown()), n.Parent != nil)
		}
	}
	descend(v.declared, at.when, at.inElement)
}

// leftoversOf returns the unknowns of the plan that a whole value holds.
func (t *Tracer) leftoversOf(r *raw, site usage.Site) []leftover {
	if r.input == nil {
		return r.left
	}
	w := writer{Tracer: t, site: site}
	w.leave(r.input.valueAt(r.input.Schema.Root, r.input.Schema.Root), spot{when: interp.Bool(true)})
	return w.left
}

// recordUnknowns records what the state still holds of the plan's unknowns, when
// Create or Update has returned.
func (t *Tracer) recordUnknowns(state interp.Value) {
	if t.m.Failed() {
		return
	}
	byState, first := map[interp.Value]map[*tree.Node]interp.Value{}, map[*tree.Node]leftover{}
	var nodes []*tree.Node
	for _, v := range t.m.Alternatives(state) {
		r, ok := v.(*raw)
		if !ok {
			continue
		}
		byState[v] = map[*tree.Node]interp.Value{}
		for _, l := range t.leftoversOf(r, usage.Site{Owner: t.run.owner}) {
			byState[v][l.node] = interp.Or(l.unknown, cmp.Or[interp.Value](byState[v][l.node], interp.Bool(false)))
			if _, seen := first[l.node]; !seen {
				first[l.node], nodes = l, append(nodes, l.node)
			}
		}
	}
	reported := map[*tree.Node]bool{}
	for _, n := range nodes {
		unknown := t.m.Each(state, func(v interp.Value) interp.Value { return cmp.Or[interp.Value](byState[v][n], interp.Bool(false)) })
		certainty := t.m.Judge(unknown)
		if certainty == interp.Never || certainty == interp.Possible && first[n].nested || slices.ContainsFunc(slices.Collect(n.Lineage()), func(at *tree.Node) bool { return reported[at] }) {
			continue
		}
		reported[n] = true
		t.code.Unknowns = append(t.code.Unknowns, usage.Unknown{Site: first[n].site, Operation: t.run.operation, Place: n, Certain: certainty == interp.Certain})
	}
}

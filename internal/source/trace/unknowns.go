package trace

import (
	"cmp"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// plannedUnknown is an attribute that is still as the plan had it.
type plannedUnknown struct {
	node *tree.Node
	// unknown is the condition that it is so, and that the plan had it unknown.
	unknown interp.Value
	// nested is set inside a value that was copied whole, or inside an element.
	nested bool
	site   usage.Site
}

// notePlannedUnknowns notes the unknowns of the plan that v brings to the state.
func (w *writer) notePlannedUnknowns(v *value, at destination) {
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
			w.unknowns = append(w.unknowns, plannedUnknown{n, interp.And(when, s.unknown), nested, w.site})
		}
		for i := 0; i < len(n.Children) && n.Configurable() && n.Facts.Default == nil; i++ {
			descend(&n.Children[i], interp.And(when, s.isKnown()), n.Parent != nil)
		}
	}
	descend(v.declared, at.when, at.inElement)
}

// plannedUnknownsOf returns the unknowns of the plan that a whole value holds.
func (t *Tracer) plannedUnknownsOf(r *raw, site usage.Site) []plannedUnknown {
	if r.input == nil {
		return r.unknowns
	}
	w := writer{Tracer: t, site: site}
	w.notePlannedUnknowns(r.input.valueAt(r.input.Schema.Root, r.input.Schema.Root), destination{when: interp.Bool(true)})
	return w.unknowns
}

// recordUnknowns records what the state still holds of the plan's unknowns, when
// Create or Update has returned.
func (t *Tracer) recordUnknowns(state interp.Value) {
	if t.m.Failed() {
		return
	}
	byState, first := map[interp.Value]map[*tree.Node]interp.Value{}, map[*tree.Node]plannedUnknown{}
	var nodes []*tree.Node
	for _, v := range t.m.Alternatives(state) {
		r, ok := v.(*raw)
		if !ok {
			continue
		}
		byState[v] = map[*tree.Node]interp.Value{}
		for _, l := range t.plannedUnknownsOf(r, usage.Site{Owner: t.run.owner}) {
			byState[v][l.node] = interp.Or(l.unknown, cmp.Or[interp.Value](byState[v][l.node], interp.Bool(false)))
			if _, seen := first[l.node]; !seen {
				first[l.node], nodes = l, append(nodes, l.node)
			}
		}
	}
	reported := map[*tree.Node]bool{}
	for _, n := range nodes {
		unknown := t.m.Each(state, func(v interp.Value) interp.Value { return cmp.Or[interp.Value](byState[v][n], interp.Bool(false)) })
		certainty := t.m.Judge(unknown).Certainty
		if certainty == interp.Never || certainty != interp.Certain && first[n].nested || slices.ContainsFunc(slices.Collect(n.Lineage()), func(at *tree.Node) bool { return reported[at] }) {
			continue
		}
		reported[n] = true
		t.code.Unknowns = append(t.code.Unknowns, usage.Unknown{Site: first[n].site, Operation: t.run.operation, Place: n, Certain: certainty == interp.Certain})
	}
}

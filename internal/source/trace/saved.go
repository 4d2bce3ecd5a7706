package trace

import (
	"go/token"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// Part is what a saved value may hold at one node of its schema.
type Part struct {
	Node *tree.Node
	t    *Tracer
	// state is the Raw field, and versions holds those of its alternatives that we know.
	state    interp.Value
	versions []version
}

// version is what one alternative of a state holds at a node. Below a collection, each
// value stands for some of the elements.
type version struct {
	*raw
	values []interp.Value
}

// Held is one value that a Part may be.
type Held struct {
	// Null and Unknown are the conditions that it is so.
	Null, Unknown interp.Value
	// Input and From are set if it is just as the framework gave it, for that node.
	Input *lifecycle.Input
	From  *tree.Node
	// Made is the call that made any other, if we know it. Assigned is the same, or the call
	// to a helper that gives it.
	Made, Assigned token.Pos
	value          *value
}

func (t *Tracer) partOf(state interp.Value, root *tree.Node) Part {
	p := Part{Node: root, t: t, state: state}
	for _, one := range t.m.Alternatives(state) {
		if r, ok := one.(*raw); ok {
			p.versions = append(p.versions, version{r, []interp.Value{r.whole}})
		}
	}
	return p
}

// Child returns the part at a child of p's node. It has a value only where p is known.
func (p Part) Child(n *tree.Node) Part {
	child := Part{Node: n, t: p.t, state: p.state}
	for _, outer := range p.versions {
		inner := version{raw: outer.raw}
		for _, v := range outer.values {
			for i := range max(1, p.mostSamples(v)) {
				inner.values = append(inner.values, p.t.m.Each(v, func(one interp.Value) interp.Value { return inside(one, n, i) }))
			}
		}
		child.versions = append(child.versions, inner)
	}
	return child
}

// mostSamples returns the most elements that we know of, in any alternative of v.
func (p Part) mostSamples(v interp.Value) (most int) {
	for _, one := range p.t.m.Alternatives(v) {
		if one, ok := one.(*value); ok && one.elements != nil {
			most = max(most, len(one.elements.List))
		}
	}
	return most
}

// inside returns what outer holds at n, or if it has samples, the one with that index.
func inside(outer interp.Value, n *tree.Node, sample int) interp.Value {
	switch v, ok := outer.(*value); {
	case !ok:
		return outer
	case v.elements != nil && sample < len(v.elements.List):
		return interp.Choose(v.isKnown(), v.elements.List[sample], interp.Absent{})
	case v.elements == nil && sample == 0:
		return interp.Choose(v.isKnown(), v.held(n), interp.Absent{})
	}
	return interp.Absent{}
}

// All returns each value that p may be, of those that we know.
func (p Part) All() (all []Held) {
	for _, version := range p.versions {
		for _, v := range version.values {
			for _, one := range p.t.m.Alternatives(v) {
				if one, ok := one.(*value); ok {
					all = append(all, one.describe())
				}
			}
		}
	}
	return all
}

func (v *value) describe() Held {
	h := Held{Null: v.null, Unknown: v.unknown, Made: v.pos, Assigned: v.assigned, value: v}
	if v.input != nil {
		h.Input, h.From = &v.input.Input, v.declared
	}
	return h
}

// Every returns the condition that the one from test holds for each value of p, if it has any.
// It does not hold for a value that we cannot see.
func (p Part) Every(test func(Held) interp.Value) interp.Value {
	m := p.t.m
	return m.Each(p.state, func(one interp.Value) interp.Value {
		i := slices.IndexFunc(p.versions, func(v version) bool { return v.raw == one })
		if i < 0 {
			return interp.Bool(false)
		}
		var all interp.Value = interp.Bool(true)
		for _, v := range p.versions[i].values {
			all = interp.And(all, m.Each(v, func(one interp.Value) interp.Value {
				if held, ok := one.(*value); ok {
					return test(held.describe())
				}
				return interp.Bool(one == interp.Absent{})
			}))
		}
		return all
	})
}

// Where returns the condition that p is a value for which the condition from test holds,
// and a call that saves such a value.
func (p Part) Where(test func(Held) interp.Value) (condition interp.Value, site usage.Site) {
	m, conditions := p.t.m, make([]interp.Value, len(p.versions))
	for i, version := range p.versions {
		conditions[i] = interp.Bool(false)
		for _, v := range version.values {
			conditions[i] = interp.Or(conditions[i], m.Each(v, func(one interp.Value) interp.Value {
				if one, ok := one.(*value); ok {
					return test(one.describe())
				}
				return interp.Bool(false)
			}))
		}
		if conditions[i] == interp.Bool(false) || m.WasRuledOut(version.moment, conditions[i]) {
			conditions[i] = interp.Bool(false)
		} else if site.Position.File == "" {
			site = version.savedBy(p.Node)
		}
	}
	site.Owner = p.t.run.owner
	return m.Each(p.state, func(one interp.Value) interp.Value {
		if i := slices.IndexFunc(p.versions, func(v version) bool { return v.raw == one }); i >= 0 {
			return conditions[i]
		}
		return interp.Bool(false)
	}), site
}

// assigned returns the children of p that may hold something other than what the framework gave for them.
func (p Part) assigned() map[*tree.Node]bool {
	all := map[*tree.Node]bool{}
	for i := range p.Node.Children {
		n := &p.Node.Children[i]
		all[n] = p.Child(n).Every(func(h Held) interp.Value { return interp.Bool(h.From == n) }) != interp.Bool(true)
	}
	return all
}

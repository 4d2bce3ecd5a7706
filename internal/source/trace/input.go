package trace

import (
	"maps"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// input is a configuration, plan or state that one run is given.
type input struct {
	usage.Input
	run    *run
	values map[[2]*tree.Node]*value
	states map[*tree.Node]state
	// tested holds the nodes that the code has asked about, and maybeChecked those that it
	// may have checked, with all below them, in a way that we cannot follow.
	tested, maybeChecked map[*tree.Node]bool
	// guarded holds the tested nodes whose check is taken to hold for all later reads.
	guarded map[*tree.Node]bool
}

// state holds the conditions that a value is null and that it is unknown.
type state struct{ null, unknown interp.Value }

var (
	known = state{interp.Bool(false), interp.Bool(false)}
	null  = state{interp.Bool(true), interp.Bool(false)}
)

func (s state) isKnown() interp.Value { return interp.Negate(interp.Or(s.null, s.unknown)) }

// anyState returns a state that nothing decides.
func anyState() state {
	isNull, isUnknown := &interp.Symbol{Decider: interp.Outside}, &interp.Symbol{Decider: interp.Outside}
	interp.Exclusive(isNull, isUnknown)
	return state{isNull, isUnknown}
}

func (t *Tracer) newInput(in usage.Input) *input {
	return &input{
		Input: in, run: t.run, values: map[[2]*tree.Node]*value{}, states: map[*tree.Node]state{},
		tested: map[*tree.Node]bool{}, maybeChecked: map[*tree.Node]bool{}, guarded: map[*tree.Node]bool{},
	}
}

// valueAt returns the value of a node. One value stands for all the elements of
// a collection.
func (in *input) valueAt(declared, decoded *tree.Node) *value {
	key := [2]*tree.Node{declared, decoded}
	if in.values[key] == nil {
		in.values[key] = &value{input: in, declared: declared, decoded: decoded.Decoded(), state: in.stateOf(declared)}
	}
	return in.values[key]
}

func (in *input) stateOf(n *tree.Node) state {
	s, ok := in.states[n]
	if !ok {
		s = in.newState(n)
		in.states[n] = s
	}
	return s
}

// isSet returns the condition that n and all around it are not null.
func (in *input) isSet(n *tree.Node) interp.Value {
	var set interp.Value = interp.Bool(true)
	for ; n != nil && n.Parent != nil; n = n.Holder() {
		set = interp.And(interp.Negate(in.stateOf(n).null), set)
	}
	return set
}

func (in *input) newState(n *tree.Node) state {
	s, flags := anyState(), n.Flags()
	switch {
	case n.Parent == nil && in.Whole && in.Source == usage.State:
		return state{in.run.creating, interp.Bool(false)}
	case n.Parent == nil && in.Whole:
		return state{in.run.destroying, interp.Bool(false)}
	case n.Parent == nil && in.run.carrier == nil:
		return known
	case in.Source == usage.Argument:
		return s
	case in.Source == usage.State && flags.Optional && !in.Schema.Owner.Served():
		// An upgrader meets the state of every user, also of those who left it out.
		return state{&interp.Symbol{Decider: interp.User, LeavesUnset: true}, interp.Bool(false)}
	case n.Parent == nil || in.Source == usage.State:
		return state{s.null, interp.Bool(false)}
	case in.AlwaysNull(n):
		return null
	}
	if in.run.unset[n] == nil {
		unset := &interp.Symbol{Decider: interp.Outside, LeavesUnset: flags.Optional}
		if flags.Optional || flags.ComputedOnly() {
			unset.Decider = interp.User
		}
		in.run.unset[n], in.run.variable[n] = unset, &interp.Symbol{Decider: interp.User}
		interp.Exclusive(unset, in.run.variable[n])
	}
	configured := state{in.run.unset[n], interp.Bool(false)}
	if flags.Required || n.Role == tree.Element && n.Parent.Role == tree.Block {
		configured.null = interp.Bool(false)
	}
	if in.MayHoldUnknowns() {
		configured.unknown = in.run.variable[n]
	}
	switch {
	case in.Source == usage.Config || !flags.Computed && n.Configurable():
		return configured
	case in.Operation == usage.Plan || in.Replanned(n) || !n.Holder().Configurable():
		return s
	case in.UnknownIfUnset(n):
		return state{interp.Bool(false), configured.null}
	}
	return state{s.null, interp.Bool(false)}
}

// guards fills in what the checks so far rule out, for a read at the present place.
func (t *Tracer) guards(in *input, c *usage.Conversion) {
	c.Input, c.MaybeChecked = &in.Input, maps.Clone(in.maybeChecked)
	c.NotNull, c.NotUnknown = map[*tree.Node]bool{}, map[*tree.Node]bool{}
	for n := range in.tested {
		// A check of one element may be in a loop over them all.
		assumed := in.guarded[n]
		for at := range n.Lineage() {
			if at == c.Declared {
				break
			}
			assumed = assumed || at.Holder() != nil && at.Holder().Kind.IsCollection()
		}
		// Where we have lost track of a check, it is taken to be the right one.
		s := in.stateOf(n)
		c.NotNull[n], c.NotUnknown[n] = assumed || t.m.Can(s.null) != interp.Certain, assumed || t.m.Can(s.unknown) != interp.Certain
	}
	for n := range in.run.constrained {
		if !in.tested[n] && in.Source != usage.State && encloses(c.Declared, n) {
			s, reached := in.stateOf(n), in.isSet(n.Holder())
			c.NotNull[n], c.NotUnknown[n] = t.m.Can(interp.And(reached, s.null)) == interp.Never, t.m.Can(interp.And(reached, s.unknown)) == interp.Never
		}
	}
	// A check of the state or the configuration also tells whether there is a plan.
	if root := in.Schema.Root; in.Whole && t.m.Can(in.stateOf(root).null) == interp.Never {
		c.NotNull[root] = true
	}
}

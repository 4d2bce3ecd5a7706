package trace

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// input is a configuration, plan or state that one run is given.
type input struct {
	lifecycle.Input
	run *run
	// written is the configuration that it comes from.
	written *configuration
	// change is set in a plan that the provider's own code has changed, and mayChange in
	// one that it has yet to.
	change    *change
	mayChange bool
	values    map[[2]*tree.Node]*value
	states    map[*tree.Node]state
	// tested holds the nodes that the code has asked about, and maybeChecked those that it
	// may have checked, with all below them, in a way that we cannot follow.
	tested, maybeChecked map[*tree.Node]bool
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

func (t *Tracer) newInput(in lifecycle.Input) *input {
	return &input{
		Input: in, run: t.run, written: t.run.earlier, values: map[[2]*tree.Node]*value{}, states: map[*tree.Node]state{},
		tested: map[*tree.Node]bool{}, maybeChecked: map[*tree.Node]bool{},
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

// attributeAt is valueAt for one that is found by its path, and so is also null where
// something around it is.
func (in *input) attributeAt(n *tree.Node) *value {
	v := *in.valueAt(n, n)
	v.byPath = true
	for at := n.Holder(); at != nil; at = at.Holder() {
		around := in.stateOf(at)
		if at.Kind.IsCollection() || around.unknown != interp.Bool(false) {
			// There may be no such element, or no telling.
			around.null = interp.Or(around.null, interp.And(interp.FromOutside(nil), interp.Negate(v.unknown)))
		}
		v.null = interp.Or(around.null, v.null)
	}
	return &v
}

// isSet returns the condition that n and all around it are not null.
func (in *input) isSet(n *tree.Node) interp.Value {
	var set interp.Value = interp.Bool(true)
	for ; n != nil && n.Parent != nil; n = n.Holder() {
		set = interp.And(interp.Negate(in.stateOf(n).null), set)
	}
	return set
}

// newState gives a condition to each of the reasons for which n is null or unknown.
func (in *input) newState(n *tree.Node) state {
	if in.change != nil {
		return in.change.stateOf(n)
	}
	open := anyState()
	s := state{in.condition(n, in.Null(n), open.null), in.condition(n, in.Unknown(n), open.unknown)}
	if in.Source == lifecycle.Planned && n.Flags().Computed && n.Configurable() {
		// What is configured is planned as it is.
		s.null = interp.And(in.written.of(n).unset, s.null)
	}
	for _, around := range in.KeptWith(n) {
		kept := in.written.of(around).unset
		s = state{interp.Choose(kept, open.null, s.null), interp.And(interp.Negate(kept), s.unknown)}
	}
	if in.NullAfterImport(n) {
		s.null = interp.Or(in.run.imported, s.null)
	} else if in.Imported != nil && n.Parent == in.Schema.Root {
		s.null = interp.And(interp.Negate(in.run.imported), s.null)
	}
	if in.Source == lifecycle.Planned && n.Flags().Computed && (in.mayChange || in.Operation == lifecycle.Plan) {
		if in.Operation == lifecycle.Plan && n.Facts.Default == nil && n.Holder().Configurable() {
			// A plan to create has nothing to take it from, so code may tell such a plan by that.
			s.unknown = interp.Or(s.unknown, interp.And(in.run.creating, in.condition(n, lifecycle.Unset, nil)))
		}
		// The framework and the plan modifiers may have made anything of it, unless it is configured.
		if n.Configurable() {
			unset := in.written.of(n).unset
			open = state{interp.And(unset, open.null), interp.And(unset, open.unknown)}
		}
		s.null, s.unknown = interp.And(interp.Or(s.null, open.null), interp.Negate(s.unknown)), interp.Or(s.unknown, open.unknown)
	}
	return s
}

// isAsWritten reports whether the input holds for n just what the user has written.
func (in *input) isAsWritten(n *tree.Node) bool {
	return in.Source == lifecycle.Config || in.Source <= lifecycle.State && !n.Flags().Computed && n.Configurable()
}

// condition returns the one for a reason. The fallback is for one that no user decides.
func (in *input) condition(n *tree.Node, reason lifecycle.Reason, fallback interp.Value) interp.Value {
	switch reason {
	case lifecycle.Never:
		return interp.Bool(false)
	case lifecycle.WriteOnly, lifecycle.Computed, lifecycle.Unsaved:
		return interp.Bool(true)
	case lifecycle.Creating:
		return interp.Or(interp.Bool(in.Operation == lifecycle.Create), in.run.creating)
	case lifecycle.Destroying:
		return in.run.destroying
	case lifecycle.Allowed, lifecycle.Missing:
		return &interp.Symbol{Decider: interp.User}
	case lifecycle.Variable:
		return in.written.of(n).variable
	case lifecycle.Unset:
		if n.Flags().ComputedOnly() && (!in.mayChange || in.Operation == lifecycle.Plan) {
			return interp.Bool(true)
		}
		return in.written.of(n).unset
	}
	if in.Null(n) == reason && in.isAsWritten(n) && (in.Source != lifecycle.State || !n.Flags().Required) {
		return in.written.of(n).unset
	}
	return fallback
}

package trace

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// member returns the value at a child of v's type, where v is known. It is a *value or a
// choice of those, or nil if there is no such child.
func (v *value) member(decoded *tree.Node) interp.Value {
	if decoded == nil {
		return nil
	}
	if v.input != nil {
		if declared := v.declared.Served().Counterpart(decoded); declared != nil {
			return v.input.valueAt(declared, decoded)
		}
	}
	return interp.Mapped(v.held(decoded), func(one interp.Value) interp.Value { return asValue(one, decoded.Decoded()) })
}

// held is member for a caller that needs no type. What we do not know is opaque.
func (v *value) held(child *tree.Node) interp.Value {
	child = child.Place()
	switch {
	case v.input != nil && v.declared.Served().Counterpart(child) != nil:
		declared := v.declared.Served().Counterpart(child)
		return v.input.valueAt(declared, declared)
	case v.members[child.Name] != nil:
		return v.members[child.Name]
	case v.elements != nil && len(v.elements.List) == 1:
		return v.elements.List[0]
	case v.rest != nil:
		return v.rest.heldOrLike(child)
	}
	return &interp.Symbol{}
}

// heldOrLike is held for a v that may be null or unknown, which its members then are too.
func (v *value) heldOrLike(child *tree.Node) interp.Value {
	unknown := &value{state: state{interp.Bool(false), interp.Bool(true)}, input: v.input, declared: v.declared, pos: v.pos}
	return interp.Choose(v.null, &value{state: null}, interp.Choose(v.unknown, unknown, v.held(child)))
}

// descend returns what the whole value of a schema holds at n.
func descend(whole interp.Value, n *tree.Node) interp.Value {
	if n.Holder() == nil {
		return whole
	}
	return interp.Mapped(descend(whole, n.Holder()), func(outer interp.Value) interp.Value {
		if v, ok := outer.(*value); ok {
			return v.heldOrLike(n)
		}
		return &interp.Symbol{}
	})
}

// asValue returns what is held, as a value of the given type.
func asValue(held interp.Value, decoded *tree.Node) *value {
	v, ok := held.(*value)
	if !ok {
		return &value{decoded: decoded, state: stateOfHeld(held)}
	} else if v.decoded == decoded {
		return v
	}
	retyped := *v
	retyped.decoded, retyped.fields = decoded, nil
	return &retyped
}

func stateOfHeld(held interp.Value) state {
	switch held := held.(type) {
	case *value:
		return held.state
	case *interp.Symbol:
		return standIn(held).state
	case interp.Zero:
		return null
	}
	return anyState()
}

// standIn returns the value that answers for an opaque one, the same way each time.
func standIn(s *interp.Symbol) *value {
	return s.Ask("value", nil, func() interp.Value { return &value{state: anyState()} }).(*value)
}

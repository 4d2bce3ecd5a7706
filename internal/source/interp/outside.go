package interp

import (
	"go/types"
	"slices"
)

// deciderOf returns who decides a result that is worked out from some values, in a way
// that we do not follow.
func (m *Machine) deciderOf(values ...Value) Decider {
	if slices.ContainsFunc(values, func(v Value) bool { return m.holdsOutside(v, maxOutsideDepth) }) {
		return Outside
	}
	return Nobody
}

// derive returns such a result, of type t.
func (m *Machine) derive(t types.Type, from ...Value) Value {
	return workedOut(opaqueBy(m.deciderOf(from...), t, from), nil, from)
}

// holdsOutside reports whether something from outside is in v, or a few steps from it.
func (m *Machine) holdsOutside(v Value, depth int) bool {
	if depth < 0 {
		return false
	}
	among := func(all ...Value) bool {
		return slices.ContainsFunc(all, func(part Value) bool { return m.holdsOutside(part, depth-1) })
	}
	switch v := v.(type) {
	case *Symbol:
		return v.Decider != Nobody
	case Not:
		return among(v.Of)
	case *Choice:
		return among(v.When, v.Then, v.Else)
	case *Boxed:
		return among(v.Value)
	case *Struct:
		return among(v.Fields...)
	case Pointer:
		return among(v.Object.standsFor, m.load(v, nil))
	case Slice:
		return among(m.content(v.Object))
	case Map:
		return among(m.content(v.Object))
	case *Items:
		return among(v.List...)
	case *Entries:
		return among(v.Others...)
	}
	return false
}

// deciderOfCall returns who decides the results of a call that we do not run. One that
// can fail is taken to ask the world. What one makes of a foreign value is a guess, since
// the Library may know that value to the last detail. So is what the program keeps in a context.
func (m *Machine) deciderOfCall(c Call) Decider {
	last := c.Result
	if results, ok := last.(*types.Tuple); ok && results.Len() > 0 {
		last = results.At(results.Len() - 1).Type()
	}
	switch {
	case slices.ContainsFunc(c.Args, mayBeForeign) || c.Func != nil && c.Func.FullName() == "(context.Context).Value":
		return Nobody
	case isError(last):
		return Outside
	}
	return m.deciderOf(c.Args...)
}

func mayBeForeign(v Value) bool {
	switch v := v.(type) {
	case *Boxed:
		return mayBeForeign(v.Value)
	case *Choice:
		return mayBeForeign(v.Then) || mayBeForeign(v.Else)
	}
	return isForeign(v)
}

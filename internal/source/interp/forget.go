package interp

import "slices"

// Forget makes unknown all that code which is given v could change.
func (m *Machine) Forget(v Value) { m.forget(v, map[Value]bool{}) }

func (m *Machine) forget(v Value, seen map[Value]bool) {
	switch v.(type) {
	case nil, Bool, Int, Str, Nil, Zero, Not:
		return
	}
	if seen[v] {
		return
	}
	seen[v] = true
	m.steps++
	var inside []Value
	switch v := v.(type) {
	case Pointer:
		inside = []Value{m.Load(v, nil)}
		m.Store(v, nil, &Symbol{})
	case Slice:
		inside = []Value{Pointer{Object: v.Object}}
	case Map:
		inside = []Value{Pointer{Object: v.Object}}
	case *Symbol:
		inside = []Value{v.derived[question{what: "target"}]}
	case *Struct:
		inside = v.Fields
	case *Items:
		inside = v.List
	case *Entries:
		inside = slices.Clone(v.Others)
		for _, e := range v.List {
			inside = append(inside, e.Value)
		}
	case *Boxed:
		inside = []Value{v.Value}
	case *Closure:
		inside = v.Free
	case *Choice:
		inside = []Value{v.Then, v.Else}
	default:
		m.Library.Escapes(v)
	}
	for _, part := range inside {
		m.forget(part, seen)
	}
}

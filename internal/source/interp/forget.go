package interp

import "slices"

// Forget makes opaque all that code which is given some values could change.
func (m *Machine) Forget(values ...Value) {
	seen := map[Value]bool{}
	for _, v := range values {
		m.forget(v, seen)
	}
}

func (m *Machine) forget(v Value, seen map[Value]bool) {
	if !mayRefer(v) || seen[v] {
		return
	}
	seen[v] = true
	m.steps++
	var inside []Value
	switch v := v.(type) {
	case Pointer:
		inside = append([]Value{m.Load(v, nil)}, v.Object.standsFor...)
		m.put(v, Bool(true), lose(nil, inside...))
	case Slice:
		inside = []Value{Pointer{Object: v.Object}}
	case Map:
		inside = []Value{Pointer{Object: v.Object}}
	case *Symbol:
		inside = append([]Value{v.derived[question{what: "target"}]}, v.mayBe...)
	case *Struct:
		inside = v.Fields
	case *Items:
		inside = v.List
	case *Entries:
		inside = slices.Clone(v.Others)
		for _, e := range v.List {
			inside = append(inside, e.Value)
		}
	case *Tuple:
		inside = v.Values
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

// leadsToAVariable is false for most values through which nothing can be changed.
func leadsToAVariable(v Value) bool {
	switch v := v.(type) {
	case Pointer, Slice, Map, *Choice:
		return true
	case *Symbol:
		return v.mayBe != nil
	case *Closure:
		return len(v.Free) > 0
	case *Boxed:
		return leadsToAVariable(v.Value)
	case *Struct:
		return slices.ContainsFunc(v.Fields, leadsToAVariable)
	}
	return false
}

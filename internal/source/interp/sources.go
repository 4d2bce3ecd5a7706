package interp

import "go/types"

// workedOut records, in a new opaque value, the function or operator that gave it and its operands.
func workedOut(result Value, by *types.Func, from []Value) Value {
	if s, ok := result.(*Symbol); ok && s.from == nil && s.By == nil && (len(from) == 0 || from[0] != result) {
		s.By, s.from = by, from
	}
	return result
}

// Sources returns v, if it is opaque, and the opaque values that it may have been worked out
// from. It stops at a call with several results, such as one that can fail.
func (m *Machine) Sources(v Value) (all []*Symbol) {
	var visit func(v Value, depth int)
	visit = func(v Value, depth int) {
		if depth > maxSourceDepth || len(all) > maxSources {
			return
		}
		var parts []Value
		switch v := v.(type) {
		case *Symbol:
			all, parts = append(all, v), v.from
		case *Choice:
			parts = m.Alternatives(v)
		case *Boxed:
			parts = []Value{v.Value}
		case Slice:
			parts = m.ItemsOf(v).List
		}
		for _, part := range parts {
			visit(part, depth+1)
		}
	}
	visit(v, 0)
	return all
}

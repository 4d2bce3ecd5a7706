package interp

import (
	"go/token"
	"go/types"
	"slices"
)

// target returns what an unknown pointer or slice of type t refers to. That is
// the same object each time, so what is stored there can be read back.
func (m *Machine) target(s *Symbol, t types.Type) Value {
	return s.Ask("target", nil, func() Value {
		return Pointer{Object: &Object{Type: t, first: lose(t, s), standsFor: s, made: m.clock}}
	})
}

// Load returns the value that p, a pointer to a t, points to.
func (m *Machine) Load(p Value, t types.Type) Value {
	v := m.load(p, t)
	if m.repeating > 0 && !standsForAnyLater(v, t) {
		for _, one := range m.Alternatives(p) {
			m.recordRead(one)
		}
	}
	return v
}

// standsForAnyLater reports whether reading v, a t, allows for whatever a later round
// of a loop may read in its place. An opaque value does, but for a flag, which the path
// may have decided, and a pointer, through which that round may write.
func standsForAnyLater(v Value, t types.Type) bool {
	_, opaque := v.(*Symbol)
	return opaque && t != nil && !isPointerType(t) && ZeroOf(t, token.NoPos) != Bool(false)
}

func isPointerType(t types.Type) bool { _, ok := types.Unalias(t).(*types.Pointer); return ok }

// recordRead notes a read of what a pointer or a map refers to.
func (m *Machine) recordRead(reference Value) {
	switch r := reference.(type) {
	case Pointer:
		m.record(r, false)
	case Map:
		m.record(Pointer{Object: r.Object}, false)
	case *Symbol:
		m.recordRead(r.derived[question{what: "target"}])
	}
}

// load is Load for a read that cannot change what the code does.
func (m *Machine) load(p Value, t types.Type) Value {
	var loaded Value
	switch p := m.Resolve(p).(type) {
	case *Choice:
		// The path on which the pointer is nil ends here.
		switch {
		case p.Then == Nil{}:
			return m.load(p.Else, t)
		case p.Else == Nil{}:
			return m.load(p.Then, t)
		}
		return Choose(p.When, m.load(p.Then, t), m.load(p.Else, t))
	case *Symbol:
		return m.load(m.target(p, t), t)
	case Pointer:
		loaded = m.content(p.Object)
		container := p.Object.Type
		for _, index := range p.Path {
			loaded, container = m.part(loaded, container, int(index))
		}
		return m.Resolve(loaded)
	}
	return Opaque(t)
}

// part returns a field or item of v, and its type.
func (m *Machine) part(v Value, t types.Type, index int) (Value, types.Type) {
	if t == nil {
		return lose(nil, v), nil
	}
	if s, ok := t.Underlying().(*types.Struct); ok && index < s.NumFields() {
		return m.Field(v, t, index), s.Field(index).Type()
	}
	return m.Each(v, func(v Value) Value { return itemAt(v, t, index) }), elemOf(t)
}

// Store assigns v to what p, a pointer to a t, points to.
func (m *Machine) Store(p Value, t types.Type, v Value) {
	m.forTargets(p, Bool(true), func(p, when Value) {
		if s, ok := p.(*Symbol); ok {
			p = m.target(s, t)
		}
		switch p, ok := p.(Pointer); {
		case !ok:
		case leadsToAVariable(p.Object.standsFor):
			// What it stands for may now hold v, and may change by its other names.
			m.escape(p.Object.standsFor, v)
			m.put(p, when, Opaque(t))
		default:
			if p.Object.standsFor != nil {
				m.doubtEscaped()
			}
			m.put(p, when, v)
			m.noteWrite(p)
		}
	})
}

// put assigns v to what p points to, where a condition holds.
func (m *Machine) put(p Pointer, when, v Value) {
	m.record(p, true)
	old := m.content(p.Object)
	m.setContent(p.Object, Choose(when, m.replace(old, p.Object.Type, []rune(p.Path), v), old))
}

// forTargets calls visit for each alternative of a reference, with the condition
// under which it is the one.
func (m *Machine) forTargets(ref, when Value, visit func(ref, when Value)) {
	switch c, ok := m.Resolve(ref).(*Choice); {
	case !ok:
		visit(m.Resolve(ref), when)
	case c.Then == Nil{}:
		m.forTargets(c.Else, when, visit)
	case c.Else == Nil{}:
		m.forTargets(c.Then, when, visit)
	default:
		m.forTargets(c.Then, And(when, c.When), visit)
		m.forTargets(c.Else, And(when, Negate(c.When)), visit)
	}
}

// replace returns whole, of type t, with v at the end of path.
func (m *Machine) replace(whole Value, t types.Type, path []rune, v Value) Value {
	if len(path) == 0 {
		return v
	}
	if t == nil {
		return lose(nil, whole, v)
	}
	index := int(path[0])
	return m.Each(whole, func(whole Value) Value {
		if fields, ok := t.Underlying().(*types.Struct); ok {
			s := asStruct(whole, t)
			if s == nil || index >= len(s.Fields) || index >= fields.NumFields() {
				return lose(t, whole, v)
			}
			out := &Struct{s.Type, slices.Clone(s.Fields), s.Pos}
			out.Fields[index] = m.replace(s.Fields[index], fields.Field(index).Type(), path[1:], v)
			return out
		}
		items := asItems(whole, t)
		out := &Items{List: slices.Clone(items.List), Open: items.Open, Length: items.Length}
		if len(out.List) == 0 && out.Open {
			out.List = []Value{lose(elemOf(t), whole)}
		}
		for i, old := range out.List {
			switch {
			case i == index && !out.Open, out.Open && (index == eachIndex || items.blank):
				// A sample stands for every item, and so does the round of a loop.
				out.List[i] = m.replace(old, elemOf(t), path[1:], v)
			case index >= anyIndex || out.Open:
				out.List[i] = Choose(guess(), m.replace(old, elemOf(t), path[1:], v), old)
			}
		}
		return out
	})
}

// address returns a pointer to a field or item of what p, a pointer to a t or a
// slice of type t, refers to.
func (m *Machine) address(p Value, t types.Type, index int) Value {
	return m.Each(p, func(p Value) Value {
		if s, ok := p.(*Symbol); ok {
			p = m.target(s, t)
		}
		switch p := p.(type) {
		case Pointer:
			return Pointer{p.Object, p.Path + string(rune(index))}
		case Slice:
			return Pointer{p.Object, string(rune(p.index(index)))}
		case Nil:
			return p
		}
		return &Symbol{}
	})
}

// FieldAddress returns a pointer to a named field of the struct t that p points to.
func (m *Machine) FieldAddress(p Value, t types.Type, name string) Value {
	if i := FieldIndex(t, name); i >= 0 {
		return m.address(p, t, i)
	}
	return Nil{}
}

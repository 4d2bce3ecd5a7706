package interp

import (
	"go/types"
	"slices"
)

// Object is a variable, or the content of a slice or map.
type Object struct {
	Type types.Type
	// first is its content on every path that has not changed it.
	first Value
	// maker is the stretch of a path that made it. Until that branches, no other
	// path can see the object, so it is changed in place.
	maker *stretch
	born  int
	// slot is its place in the heaps of the run numbered run.
	slot, run int
}

// stretch is a part of a path that has no branch. It owns the heap nodes that it made.
type stretch struct{ _ byte }

// node is a node of a trie from slots to contents. Paths share the nodes that
// they have not changed, so a branch costs little and a join sees only changes.
type node struct {
	owner  *stretch
	kids   *[fanOut]*node
	values *[fanOut]Value
}

const (
	bitsPerLevel = 4
	fanOut       = 1 << bitsPerLevel
	heapHeight   = 4
)

func digit(slot, height int) int { return slot >> (bitsPerLevel * height) & (fanOut - 1) }

func (n *node) get(slot int) Value {
	for height := heapHeight; n != nil && height > 0; height-- {
		n = n.kids[digit(slot, height)]
	}
	if n == nil {
		return nil
	}
	return n.values[digit(slot, 0)]
}

// ownedBy returns n, or a copy of it that the owner may change.
func (n *node) ownedBy(owner *stretch, height int) *node {
	if n != nil && n.owner == owner {
		return n
	}
	clone := &node{owner: owner}
	if height == 0 {
		if clone.values = new([fanOut]Value); n != nil {
			*clone.values = *n.values
		}
	} else if clone.kids = new([fanOut]*node); n != nil {
		*clone.kids = *n.kids
	}
	return clone
}

func (n *node) set(owner *stretch, height, slot int, v Value) *node {
	n = n.ownedBy(owner, height)
	if i := digit(slot, height); height == 0 {
		n.values[i] = v
	} else {
		n.kids[i] = n.kids[i].set(owner, height-1, slot, v)
	}
	return n
}

// joinHeaps calls join for each slot in which two heaps differ. An argument is
// nil where that heap has not changed the object.
func joinHeaps(a, b *node, owner *stretch, height, base int, join func(slot int, a, b Value) Value) *node {
	if a == b {
		return a
	}
	out := a.ownedBy(owner, height)
	if b == nil {
		b = b.ownedBy(owner, height)
	}
	for i := range fanOut {
		if slot := base | i<<(bitsPerLevel*height); height > 0 {
			out.kids[i] = joinHeaps(out.kids[i], b.kids[i], owner, height-1, slot, join)
		} else if out.values[i] != b.values[i] {
			out.values[i] = join(slot, out.values[i], b.values[i])
		}
	}
	return out
}

func (m *Machine) newObject(t types.Type, content Value) *Object {
	m.clock++
	return &Object{Type: t, first: content, maker: m.path.stretch, born: m.clock}
}

// New returns a pointer to a new variable of type t.
func (m *Machine) New(t types.Type, content Value) Value {
	return Pointer{Object: m.newObject(t, content)}
}

func (m *Machine) content(o *Object) Value {
	if o.run == m.run {
		if v := m.path.heap.get(o.slot); v != nil {
			return v
		}
	}
	return o.first
}

func (m *Machine) setContent(o *Object, v Value) {
	if o.maker == m.path.stretch {
		o.first = v
		return
	}
	if o.run != m.run {
		o.run, o.slot, m.changed = m.run, len(m.changed), append(m.changed, o)
	}
	m.path.heap = m.path.heap.set(m.path.stretch, heapHeight, o.slot, v)
}

// target returns what an unknown pointer or slice of type t refers to. That is
// the same object each time, so what is stored there can be read back.
func (m *Machine) target(s *Symbol, t types.Type) Value {
	return s.Ask("target", nil, func() Value { return Pointer{Object: &Object{Type: t, first: &Symbol{Type: t}}} })
}

// Load returns the value that p, a pointer to a t, points to.
func (m *Machine) Load(p Value, t types.Type) Value {
	var loaded Value
	switch p := m.Resolve(p).(type) {
	case *Choice:
		// The path on which the pointer is nil ends here.
		switch {
		case p.Then == Nil{}:
			return m.Load(p.Else, t)
		case p.Else == Nil{}:
			return m.Load(p.Then, t)
		}
		return Choose(p.When, m.Load(p.Then, t), m.Load(p.Else, t))
	case *Symbol:
		return m.Load(m.target(p, t), t)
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
		return &Symbol{}, nil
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
		if p, ok := p.(Pointer); ok {
			old := m.content(p.Object)
			m.setContent(p.Object, Choose(when, m.replace(old, p.Object.Type, []rune(p.Path), v), old))
		}
	})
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
		return &Symbol{}
	}
	index := int(path[0])
	return m.Each(whole, func(whole Value) Value {
		if fields, ok := t.Underlying().(*types.Struct); ok {
			s := asStruct(whole, t)
			if s == nil || index >= len(s.Fields) || index >= fields.NumFields() {
				return Opaque(t)
			}
			out := &Struct{s.Type, slices.Clone(s.Fields), s.Pos}
			out.Fields[index] = m.replace(s.Fields[index], fields.Field(index).Type(), path[1:], v)
			return out
		}
		items := asItems(whole, t)
		out := &Items{List: slices.Clone(items.List), Open: items.Open}
		if len(out.List) == 0 && out.Open {
			out.List = []Value{Opaque(elemOf(t))}
		}
		// A store at an unknown index is taken to be in a loop over them all.
		for i := range out.List {
			if i == index || index == anyIndex || out.Open {
				out.List[i] = m.replace(out.List[i], elemOf(t), path[1:], v)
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
			return Pointer{p.Object, string(rune(index))}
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

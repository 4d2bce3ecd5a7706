package interp

import (
	"go/types"
)

// Object is a variable, or the content of a slice or map.
type Object struct {
	Type types.Type
	// first is its content on every path that has not changed it.
	first Value
	// maker is the stretch of a path that made it. Until that branches, no other
	// path can see the object, so it is changed in place.
	maker *stretch
	// born and made are the clock when it was made. Born is 0 for one that stands
	// for something older, and so counts as being on every path.
	born, made int
	// standsFor is set for an object that we made up, to the opaque reference to it.
	standsFor Value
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
	return &Object{Type: t, first: content, maker: m.path.stretch, born: m.clock, made: m.clock}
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

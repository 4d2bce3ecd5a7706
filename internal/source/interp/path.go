package interp

import (
	"cmp"
	"slices"
)

// path is the state of the machine on one way through the code.
type path struct {
	heap    *node
	stretch *stretch
	facts   *fact
	// doubt grows with each sign that the path is handling an error. Where paths
	// join, only the least doubtful go on.
	doubt int
	ended bool
}

// Failure is the doubt of a path that has reported an error to the user.
const Failure = 1000

// Fail marks the present path as one that ends in an error.
func (m *Machine) Fail() { m.path.doubt += Failure }

// Failed reports whether the present path ends in an error.
func (m *Machine) Failed() bool { return m.path.doubt >= Failure || m.path.ended }

// fact is a condition that a path has found to hold or not. The facts of all
// paths form a tree, with each path at a leaf.
type fact struct {
	condition Value
	holds     bool
	// implied is set if it follows from the facts before it.
	implied bool
	// jump is an ancestor, chosen so that any is reached in few steps.
	parent, jump *fact
	depth, born  int
}

// assumptions holds the facts about one condition, on any path of one run.
type assumptions struct {
	facts []*fact
	run   int
}

func assumptionsOf(c Value) *assumptions {
	switch c := c.(type) {
	case *Symbol:
		return &c.assumptions
	case *Choice:
		return &c.assumptions
	}
	return &assumptions{}
}

func (m *Machine) addFact(c Value, holds, implied bool) {
	parent := m.path.facts
	m.clock++
	f := &fact{c, holds, implied, parent, parent, parent.depth + 1, m.clock}
	if j := parent.jump; j != nil && j.jump != nil && parent.depth-j.depth == j.depth-j.jump.depth {
		f.jump = j.jump
	}
	a := assumptionsOf(c)
	if a.run != m.run {
		*a = assumptions{run: m.run}
	}
	m.path.facts, a.facts = f, append(a.facts, f)
}

func (f *fact) ancestor(depth int) *fact {
	for f.depth > depth {
		if f.jump.depth >= depth {
			f = f.jump
		} else {
			f = f.parent
		}
	}
	return f
}

func lastShared(a, b *fact) *fact {
	a, b = a.ancestor(b.depth), b.ancestor(a.depth)
	for a != b {
		a, b = a.parent, b.parent
	}
	return a
}

// recall finds the fact about c on the present path.
func (m *Machine) recall(c Value) (holds, found bool) {
	if a := assumptionsOf(c); a.run == m.run {
		// Only the latest facts are searched, since the others are of paths long joined.
		for _, f := range slices.Backward(a.facts[max(0, len(a.facts)-32):]) {
			if m.path.facts.ancestor(f.depth) == f {
				return f.holds, true
			}
		}
	}
	return false, false
}

// truth tells whether a condition holds on the present path, as far as single
// facts decide it.
func (m *Machine) truth(c Value) (holds, decided bool) {
	switch c := c.(type) {
	case Bool:
		return bool(c), true
	case Not:
		holds, decided = m.truth(c.Of)
		return !holds, decided
	}
	if holds, decided = m.recall(c); decided {
		return holds, true
	}
	switch c := c.(type) {
	case *Symbol:
		return false, c.rivals != nil && slices.ContainsFunc(*c.rivals, func(rival *Symbol) bool { holds, _ := m.recall(rival); return holds })
	case *Choice:
		if resolved := m.Resolve(c); resolved != Value(c) {
			return m.truth(resolved)
		}
		if holds, decided = m.truth(c.Then); decided {
			otherwise, decided := m.truth(c.Else)
			return holds, decided && holds == otherwise
		}
	}
	return false, false
}

// assume adds a fact to the present path, and those that plainly follow from it.
func (m *Machine) assume(c Value, holds, implied bool) {
	if not, ok := c.(Not); ok {
		c, holds = not.Of, !holds
	}
	if _, constant := c.(Bool); constant {
		return
	}
	if _, known := m.recall(c); known && implied {
		return
	}
	resolved := m.Resolve(c)
	m.addFact(c, holds, implied)
	if resolved != c {
		m.assume(resolved, holds, true)
		return
	}
	switch c := c.(type) {
	case *Symbol:
		if holds {
			m.path.doubt += c.Doubt
		}
	case *Choice:
		if then, decided := m.truth(c.Then); decided && then != holds {
			m.assume(c.When, false, true)
			m.assume(c.Else, holds, true)
		} else if otherwise, decided := m.truth(c.Else); decided && otherwise != holds {
			m.assume(c.When, true, true)
			m.assume(c.Then, holds, true)
		}
	}
}

// branch returns the present path with c holding, and with c not holding. One
// that is impossible is nil.
func (m *Machine) branch(c Value) (then, otherwise *path) {
	start := m.path
	if holds, decided := m.truth(c); decided && holds {
		return start, nil
	} else if decided {
		return nil, start
	}
	sides := [2]*path{}
	for i := range sides {
		sides[i] = &path{heap: start.heap, stretch: new(stretch), facts: start.facts, doubt: start.doubt}
		m.path = sides[i]
		m.assume(c, i == 0, false)
	}
	return sides[0], sides[1]
}

// arrival is a path at a place where others may join it, with the values that it
// brings there.
type arrival struct {
	*path
	values []Value
}

// joinAll makes the present path the join of some, and returns their values.
func (m *Machine) joinAll(all []arrival) (values []Value, dropped bool) {
	if len(all) == 0 {
		m.path = &path{stretch: new(stretch), facts: m.path.facts, ended: true}
		return nil, false
	}
	count, least := len(all), slices.MinFunc(all, func(a, b arrival) int { return a.doubt - b.doubt }).doubt
	all = slices.DeleteFunc(all, func(a arrival) bool { return a.doubt > least })
	dropped = len(all) < count
	// The paths that parted last join first, which undoes each branch exactly.
	for len(all) > 1 {
		first, second, deepest := len(all)-2, len(all)-1, -1
		for i := max(0, len(all)-12); i < len(all) && len(all) > 2; i++ {
			for j := i + 1; j < len(all); j++ {
				if depth := lastShared(all[i].facts, all[j].facts).depth; depth > deepest {
					first, second, deepest = i, j, depth
				}
			}
		}
		all[first] = m.join(all[first], all[second])
		all = slices.Delete(all, second, second+1)
	}
	m.path = all[0].path
	return all[0].values, dropped
}

func (m *Machine) join(a, b arrival) arrival {
	shared := lastShared(a.facts, b.facts)
	firstA, firstB := a.facts.ancestor(shared.depth+1), b.facts.ancestor(shared.depth+1)
	var when, either Value
	if firstA != shared && firstB != shared && firstA.condition == firstB.condition && firstA.holds != firstB.holds {
		when = firstA.formula()
		either = Choose(when, since(firstA, a.facts), since(firstB, b.facts))
	} else {
		onA, onB := since(shared, a.facts), since(shared, b.facts)
		if when, either = onA, Or(onA, onB); onA == Bool(true) || onB != Bool(true) && sizeOf(onB) < sizeOf(onA) {
			when = Negate(onB)
		}
	}
	if _, constant := when.(Bool); constant || sizeOf(when) > maxChoice/4 {
		when = &Symbol{}
	}
	m.path = &path{stretch: new(stretch), facts: shared, doubt: a.doubt}
	parted := min(firstA.born, firstB.born)
	m.path.heap = joinHeaps(a.heap, b.heap, m.path.stretch, heapHeight, 0, func(slot int, x, y Value) Value {
		o := m.changed[slot]
		if m.steps++; o.born > parted && (x == nil || y == nil) {
			// The other path has never seen it.
			return cmp.Or(x, y)
		}
		return Choose(when, cmp.Or(x, o.first), cmp.Or(y, o.first))
	})
	m.assume(either, true, false)
	m.path.doubt = a.doubt
	values := make([]Value, len(a.values))
	for i := range values {
		values[i] = Choose(when, a.values[i], b.values[i])
	}
	return arrival{m.path, values}
}

func (f *fact) formula() Value {
	if f.holds {
		return f.condition
	}
	return Negate(f.condition)
}

// since returns the condition that a path has met after the fact from, leaving
// out that no error occurred.
func since(from, to *fact) Value {
	var all Value = Bool(true)
	for f := to; f != from; f = f.parent {
		if s, ok := f.condition.(*Symbol); !f.implied && (!ok || s.Doubt == 0 || f.holds) {
			all = And(f.formula(), all)
		}
	}
	return all
}

// Split runs f on each alternative of v, on a path of its own, and joins them.
func (m *Machine) Split(v Value, f func(Value) Value) Value {
	c, ok := m.Resolve(v).(*Choice)
	if !ok {
		return f(m.Resolve(v))
	}
	var arrivals []arrival
	then, otherwise := m.branch(c.When)
	for i, side := range []*path{then, otherwise} {
		m.path = side
		if result := m.Split([]Value{c.Then, c.Else}[i], f); !m.path.ended {
			arrivals = append(arrivals, arrival{m.path, []Value{result}})
		}
	}
	if values, _ := m.joinAll(arrivals); values != nil {
		return values[0]
	}
	return &Symbol{}
}

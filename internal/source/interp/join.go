package interp

import (
	"cmp"
	"slices"
)

// arrival is a path at a place where others may join it, with the values that it
// brings there.
type arrival struct {
	*path
	values []Value
}

// withFewestFailures leaves out the paths that have reported an error which some
// other has not, and tells whether there were any.
func withFewestFailures(all []arrival) (_ []arrival, dropped bool) {
	if len(all) < 2 {
		return all, false
	}
	count, least := len(all), slices.MinFunc(all, func(a, b arrival) int { return a.failures - b.failures }).failures
	all = slices.DeleteFunc(all, func(a arrival) bool { return a.failures > least })
	return all, len(all) < count
}

// joinAll makes the present path the join of some that have reported equally many
// errors, and returns their values.
func (m *Machine) joinAll(all []arrival) []Value {
	if len(all) == 0 {
		m.path = &path{stretch: new(stretch), facts: m.path.facts, ended: true}
		return nil
	}
	// The paths that parted last join first, which undoes each branch exactly.
	for len(all) > 1 {
		first, second, deepest := len(all)-2, len(all)-1, -1
		for i := max(0, len(all)-maxCompared); i < len(all) && len(all) > 2; i++ {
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
	return all[0].values
}

func (m *Machine) join(a, b arrival) arrival {
	shared := lastShared(a.facts, b.facts)
	firstA, firstB := a.facts.ancestor(shared.depth+1), b.facts.ancestor(shared.depth+1)
	erredAt := min(a.erredAt, b.erredAt)
	if erredAt <= shared.born && m.depth > 0 {
		carryOn(shared, a.facts)
		carryOn(shared, b.facts)
	}
	var when, either Value
	sure := m.isSureSince(shared, a.facts) || m.isSureSince(shared, b.facts)
	if firstA != shared && firstB != shared && firstA.condition == firstB.condition && firstA.holds != firstB.holds {
		when = firstA.formula()
		either = Choose(when, since(firstA, a.facts), since(firstB, b.facts))
		sure = sure || m.isSureSince(firstA, a.facts) && m.isSureSince(firstB, b.facts)
	} else {
		onA, onB := since(shared, a.facts), since(shared, b.facts)
		if when, either = onA, Or(onA, onB); onA == Bool(true) || onB != Bool(true) && sizeOf(onB) < sizeOf(onA) {
			when = Negate(onB)
		}
	}
	if _, constant := when.(Bool); constant || sizeOf(when) > maxChoice/4 {
		when = &Symbol{}
	}
	m.path = &path{stretch: new(stretch), facts: shared, failures: a.failures}
	m.joinContents(when, a.path, b.path, min(firstA.born, firstB.born))
	m.assumeSure(either, sure)
	m.path.failures, m.path.erredAt = a.failures, erredAt
	return arrival{m.path, choosePairs(when, a.values, b.values)}
}

// joinContents gives the present path the variables of a where a condition holds,
// and otherwise those of b. Only one of them has seen any that was made after parted.
func (m *Machine) joinContents(when Value, a, b *path, parted int) {
	m.path.rewritten = a.rewritten
	for _, p := range b.rewritten {
		if !slices.Contains(a.rewritten, p) {
			m.path.rewritten = append(slices.Clip(m.path.rewritten), p)
		}
	}
	m.path.heap = joinHeaps(a.heap, b.heap, m.path.stretch, heapHeight, 0, func(slot int, x, y Value) Value {
		o := m.changed[slot]
		if m.steps++; o.born > parted && (x == nil || y == nil) {
			// The other path has never seen it.
			return cmp.Or(x, y)
		}
		return Choose(when, cmp.Or(x, o.first), cmp.Or(y, o.first))
	})
}

func (f *fact) formula() Value {
	if f.holds {
		return f.condition
	}
	return Negate(f.condition)
}

// isRuledOut reports whether s is an error, on which no path goes on.
func (s *Symbol) isRuledOut() bool { return s.Fails || s.failure != nil && s.failure.stops }

// since returns the condition that a path has met after the fact from, leaving
// out that no error occurred.
func since(from, to *fact) Value {
	var all Value = Bool(true)
	for f := to; f != from; f = f.parent {
		if s, ok := f.condition.(*Symbol); !f.implied && (!ok || f.holds || !s.isRuledOut()) {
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
	return m.ifElse(c.When, func() Value { return m.Split(c.Then, f) }, func() Value { return m.Split(c.Else, f) })
}

// OnlyIf runs f where a condition holds, and joins that path with the other.
func (m *Machine) OnlyIf(c Value, f func()) {
	m.ifElse(c, func() Value { f(); return Nil{} }, func() Value { return Nil{} })
}

// ifElse runs each side of a branch that is possible, and joins their results.
func (m *Machine) ifElse(c Value, then, otherwise func() Value) Value {
	var arrivals []arrival
	run := func(side *path, code func() Value) {
		if side == nil {
			return
		}
		m.path = side
		if result := code(); !m.path.ended {
			arrivals = append(arrivals, arrival{m.path, []Value{result}})
		}
	}
	holds, fails := m.branch(c)
	run(holds, then)
	run(fails, otherwise)
	arrivals, _ = withFewestFailures(arrivals)
	if values := m.joinAll(arrivals); values != nil {
		return values[0]
	}
	return &Symbol{}
}

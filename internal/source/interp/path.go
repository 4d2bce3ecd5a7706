package interp

import (
	"slices"
)

// path is the state of the machine on one way through the code.
type path struct {
	heap    *node
	stretch *stretch
	facts   *fact
	// failures counts the errors that the path has reported to the user. Where paths
	// join, only those with the fewest go on.
	failures int
	// rewritten holds what has escaped, and has been assigned since unseen code last ran.
	rewritten []Pointer
	// erredAt is set while it is handling a call's failure, to the clock when that error
	// was first tested. That ends when it joins a path on which the call succeeded.
	erredAt int
	ended   bool
}

// Fail marks the present path as one that ends in an error.
func (m *Machine) Fail() {
	m.GiveUp()
	m.stop()
	m.path.failures++
}

// Failed reports whether the present path ends in an error.
func (m *Machine) Failed() bool { return m.path.failures > 0 || m.path.ended }

// fact is a condition that a path has found to hold or not. The facts of all
// paths form a tree, with each path at a leaf.
type fact struct {
	condition Value
	holds     bool
	// implied is set if it follows from the facts before it.
	implied bool
	// sure is set once a real run is known to be able to meet it.
	sure bool
	// excused is set if that is only because the code gives up otherwise.
	excused bool
	// given is set if it is a premise of the run, and no branch of the code.
	given bool
	// jump is an ancestor, chosen so that any is reached in few steps.
	parent, jump *fact
	depth, born  int
	// compound is the nearest, from this one up, whose condition is a choice.
	compound *fact
	// symbols keeps the answer of allSymbols.
	symbols []*Symbol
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
	f := &fact{condition: c, holds: holds, implied: implied, sure: implied, parent: parent, jump: parent, depth: parent.depth + 1, born: m.clock}
	if j := parent.jump; j != nil && j.jump != nil && parent.depth-j.depth == j.depth-j.jump.depth {
		f.jump = j.jump
	}
	f.compound = parent.compound
	if _, isChoice := c.(*Choice); isChoice {
		f.compound = f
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
		for _, f := range slices.Backward(a.latest()) {
			if m.hasMet(f) {
				return f.holds, true
			}
		}
	}
	return false, false
}

// isAssumed reports whether the present path has a fact that s holds.
func (m *Machine) isAssumed(s *Symbol) bool {
	return s.run == m.run && slices.ContainsFunc(s.latest(), func(f *fact) bool { return f.holds && m.hasMet(f) })
}

// latest returns the facts that are worth searching. The others are of paths long joined.
func (a *assumptions) latest() []*fact { return a.facts[max(0, len(a.facts)-32):] }

// hasMet reports whether f is a fact of the present path.
func (m *Machine) hasMet(f *fact) bool { return m.path.facts.ancestor(f.depth) == f }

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
		if c.failure != nil && c.failure.stops {
			// The paths on which it held have gone, and joins since may have lost that fact.
			return false, true
		}
		return false, c.rivals != nil && slices.ContainsFunc(*c.rivals, m.isAssumed)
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

// Assume adds a condition to what holds on the present path. Some real run must meet it.
func (m *Machine) Assume(c Value) {
	before := m.path.facts
	m.assume(c, true, false)
	m.markGiven(before)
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
		if holds && c.Fails {
			m.stop()
			m.path.failures++
		} else if holds && c.failure != nil {
			m.path.erredAt = max(m.path.erredAt, c.facts[0].born)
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
		sides[i] = &path{heap: start.heap, stretch: new(stretch), facts: start.facts, failures: start.failures, erredAt: start.erredAt, rewritten: start.rewritten}
		m.path = sides[i]
		if m.assume(c, i == 0, false); m.defiesPremises(start.facts) {
			m.path = start
			if i == 0 {
				return nil, start
			}
			return start, nil
		}
	}
	return sides[0], sides[1]
}

package interp

import "slices"

// Certainty is how sure it is that a condition can hold.
type Certainty uint8

// The degrees of certainty.
const (
	Never Certainty = iota
	// Possible means that it depends on something unknown, such as an API's answer.
	Possible
	// Certain means that it always holds, or that a user can make it hold.
	Certain
)

// Judge tells whether c can hold on the present path. A user is taken to leave at
// most one attribute unset for it, and to set at most one of some alternatives,
// since validators often forbid more.
func (m *Machine) Judge(c Value) Certainty {
	if m.outOfOrder > 0 {
		return min(m.judge(c), Possible)
	}
	return m.judge(c)
}

func (m *Machine) judge(c Value) Certainty {
	if holds, decided := m.truth(c); decided && !holds {
		return Never
	} else if decided {
		return Certain
	}
	s := solver{m: m, values: map[*Symbol]bool{}}
	facts := m.factsAbout(c)
	var consistent func(i int) bool
	consistent = func(i int) bool {
		return i == len(facts) || s.satisfy(facts[i].condition, facts[i].holds, false, func() bool { return consistent(i + 1) })
	}
	try := func(byUser bool, c Value) bool {
		s.effort, s.unset, s.alternatives = maxEffort, 1, 1
		return s.satisfy(c, true, byUser, func() bool { return consistent(0) })
	}
	switch {
	case !try(false, c) && s.effort > 0:
		return Never
	case try(true, c), !try(false, Negate(c)) && s.effort > 0:
		return Certain
	}
	return Possible
}

// factsAbout returns the compound facts of the present path that share a symbol with c.
func (m *Machine) factsAbout(c Value) (facts []*fact) {
	symbols := map[*Symbol]bool{}
	anySymbol(c, func(s *Symbol) bool {
		if symbols[s] = true; s.rivals != nil {
			for _, rival := range *s.rivals {
				symbols[rival] = true
			}
		}
		return false
	})
	for f := m.path.facts; f.parent != nil; f = f.parent {
		if _, compound := f.condition.(*Choice); compound && anySymbol(f.condition, func(s *Symbol) bool { return symbols[s] }) {
			facts = append(facts, f)
		}
	}
	return facts
}

func anySymbol(c Value, test func(*Symbol) bool) bool {
	switch c := c.(type) {
	case *Symbol:
		return test(c)
	case Not:
		return anySymbol(c.Of, test)
	case *Choice:
		return anySymbol(c.When, test) || anySymbol(c.Then, test) || anySymbol(c.Else, test)
	}
	return false
}

// solver searches for values of the symbols that make some conditions hold.
type solver struct {
	m      *Machine
	values map[*Symbol]bool
	// What is left of the steps, of the attributes that may be left unset, and of
	// the alternatives that may be set.
	effort, unset, alternatives int
}

// satisfy reports whether c can be made want, with rest then succeeding. If it is
// for the user to do, it must come out so whatever the other symbols are.
func (s *solver) satisfy(c Value, want, byUser bool, rest func() bool) bool {
	if s.effort--; s.effort <= 0 {
		return false
	}
	switch c := c.(type) {
	case Bool:
		return bool(c) == want && rest()
	case Not:
		return s.satisfy(c.Of, !want, byUser, rest)
	case *Choice:
		then := func() bool { return s.satisfy(c.Then, want, byUser, rest) }
		otherwise := func() bool { return s.satisfy(c.Else, want, byUser, rest) }
		return s.satisfy(c.When, true, byUser, then) || s.satisfy(c.When, false, byUser, otherwise) ||
			byUser && s.satisfy(c.Then, want, true, otherwise)
	case *Symbol:
		return s.choose(c, want, byUser, rest)
	}
	return !byUser && rest()
}

func (s *solver) choose(c *Symbol, want, byUser bool, rest func() bool) bool {
	holds, decided := s.values[c]
	if !decided {
		holds, decided = s.m.truth(c)
	}
	if !decided && c.rivals != nil {
		decided = slices.ContainsFunc(*c.rivals, func(rival *Symbol) bool { return s.values[rival] })
	}
	if decided {
		return holds == want && rest()
	}
	free := 1
	left := &free
	if byUser && want && c.LeavesUnset {
		left = &s.unset
	} else if byUser && !want && c.Excludes {
		left = &s.alternatives
	}
	succeeds := c.failure != nil && !c.failure.carriesOn && !want
	if byUser && !c.Decidable && !succeeds || *left == 0 {
		return false
	}
	s.values[c], *left = want, *left-1
	defer func() { delete(s.values, c); *left++ }()
	return rest()
}

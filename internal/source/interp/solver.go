package interp

import "slices"

// chooser says which symbols a search may set as it likes. The condition must come out
// right whatever the others are.
type chooser uint8

const (
	byAnyone chooser = iota
	// pastChecks is byUserAndWorld, and also passes each check on which the code would give up.
	pastChecks
	byUserAndWorld
	// byInputPastChecks is pastChecks with no help from the world, and byInput is byUserAndWorld so.
	byInputPastChecks
	byInput
	byUserAndEmptiness
	byUserAndFailure
	byUser
)

// solver searches for values of the symbols that make a condition hold.
type solver struct {
	run int
	// known, if set, tells what a path has decided, and facts holds more that must stay true.
	known func(Value) (holds, decided bool)
	facts []*fact
	// free holds symbols that anyone may choose.
	free map[*Symbol]bool
	// answers keeps those of known.
	answers map[*Symbol]truth

	chosen []choice
	// witness holds the user's decisions in the last solution.
	witness []Decision
	// What is left of the steps, and of the things that may be left out.
	effort, unset int
}

// choice is a value that the search has given to a symbol.
type choice struct {
	*Symbol
	holds bool
}

// solve reports whether one chooser can make c hold, and another then keep the facts true.
func (s *solver) solve(c Value, by, keeper chooser) bool {
	s.effort, s.unset = maxEffort, maxUnset
	return s.satisfy(c, true, by, func() bool {
		s.witness = s.decisions()
		return s.keeps(s.facts, keeper)
	})
}

// decisions returns the user's, of what has been chosen.
func (s *solver) decisions() (all []Decision) {
	for _, one := range s.chosen {
		if one.About != nil {
			all = append(all, Decision{one.About, one.holds})
		}
	}
	return all
}

func (s *solver) isImpossible(c Value) bool { return !s.solve(c, byAnyone, byAnyone) && s.effort > 0 }

// keeps reports whether the facts can hold beside what has been chosen.
func (s *solver) keeps(facts []*fact, by chooser) bool {
	return s.keepsThen(facts, by, func() bool { return true })
}

func (s *solver) keepsThen(facts []*fact, by chooser, rest func() bool) bool {
	if len(facts) == 0 {
		return rest()
	}
	return s.satisfy(facts[0].condition, facts[0].holds, by, func() bool { return s.keepsThen(facts[1:], by, rest) })
}

// satisfy reports whether c can be made want, with rest then succeeding.
func (s *solver) satisfy(c Value, want bool, by chooser, rest func() bool) bool {
	if s.effort--; s.effort <= 0 {
		return false
	}
	switch c := c.(type) {
	case Bool:
		return bool(c) == want && rest()
	case Not:
		return s.satisfy(c.Of, !want, by, rest)
	case *Choice:
		then := func() bool { return s.satisfy(c.Then, want, by, rest) }
		otherwise := func() bool { return s.satisfy(c.Else, want, by, rest) }
		return s.satisfy(c.When, true, by, then) || s.satisfy(c.When, false, by, otherwise) ||
			by != byAnyone && s.satisfy(c.Then, want, by, otherwise)
	case *Symbol:
		return s.choose(c, want, by, rest)
	}
	return by == byAnyone && rest()
}

func (s *solver) choose(c *Symbol, want bool, by chooser, rest func() bool) bool {
	if holds, decided := s.valueOf(c); decided {
		return holds == want && rest()
	}
	cost := 0
	if by >= byUserAndEmptiness && want && c.LeavesUnset {
		cost = 1
	}
	if !s.mayChoose(c, want, by) || s.unset < cost {
		return false
	}
	s.chosen, s.unset = append(s.chosen, choice{c, want}), s.unset-cost
	solved := rest()
	s.chosen, s.unset = s.chosen[:len(s.chosen)-1], s.unset+cost
	return solved
}

func (s *solver) valueOf(c *Symbol) (holds, decided bool) {
	for _, one := range s.chosen {
		if one.Symbol == c {
			return one.holds, true
		} else if one.holds && c.rivals != nil && slices.Contains(*c.rivals, one.Symbol) {
			return false, true
		}
	}
	if s.known == nil {
		return false, false
	}
	answer, asked := s.answers[c]
	if !asked {
		answer.holds, answer.decided = s.known(c)
		if s.answers == nil {
			s.answers = map[*Symbol]truth{}
		}
		s.answers[c] = answer
	}
	return answer.holds, answer.decided
}

type truth struct{ holds, decided bool }

func (s *solver) mayChoose(c *Symbol, want bool, by chooser) bool {
	switch {
	case by == byAnyone || c.Decider == User || s.free[c]:
		return true
	case !want && (c.Fails || c.failure != nil && !c.failure.carriesOn):
		// Calls succeed.
		return true
	case by <= byUserAndWorld:
		return c.Decider != Nobody || by == pastChecks && c.excusedIn == s.run
	case by <= byInput:
		return c.Decider == Input || by == byInputPastChecks && c.excusedIn == s.run
	case by == byUserAndFailure:
		// It must be one that the code has tested. Any other is its caller's to handle.
		return want && c.failure != nil && !c.failure.stops && c.run == s.run
	}
	return by == byUserAndEmptiness && c.Decider != Nobody && c.meansEmpty
}

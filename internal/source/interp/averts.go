package interp

import "slices"

// Settled gives a value to some conditions.
type Settled func(*Symbol) (holds, settled bool)

// Averts tells whether the user can reach an earlier moment with some conditions settled in one
// way, while with them settled in another, and all else the same, the run would get here instead.
// The given condition must hold too.
func (m *Machine) Averts(then Moment, with, without Settled, given Value) Verdict {
	way := wayTo(then.facts)
	if slices.ContainsFunc(way, func(f *fact) bool { s, ok := f.condition.(*Symbol); return ok && s.failure != nil && f.holds }) {
		// It takes the failure of a call that we do not see, which may have any cause.
		return Verdict{}
	}
	var failing, passing []*fact
	for _, branch := range way {
		if branch.given || m.hasMet(branch) {
			continue
		}
		taken, other := settle(branch, with), settle(branch, without)
		if taken.condition == other.condition {
			continue
		}
		s := solver{run: m.run, effort: maxEffortToAvert, unset: maxItems}
		isSure := func() bool {
			if failing == nil {
				failing, passing = settleAll(way, with), settleAll(wayTo(m.path.facts), without)
			}
			return s.keepsThen(passing, byUserAndWorld, func() bool { return s.keeps(failing, pastChecks) })
		}
		averted := func() bool {
			s.witness = s.decisions()
			return s.satisfy(And(Negate(other.formula()), given), true, byUserAndWorld, isSure)
		}
		if s.satisfy(taken.formula(), true, byInput, averted) {
			return Verdict{Certainty: Certain, Witness: s.witness}
		}
	}
	return Verdict{}
}

// PartedBy returns the user's conditions that have a part in the way to a moment, since that left the present path.
func (m *Machine) PartedBy(then Moment) (all []*Symbol) {
	for _, f := range slices.DeleteFunc(wayTo(then.facts), m.hasMet) {
		anySymbol(f.condition, func(s *Symbol) bool {
			if s.About != nil && !f.given && !slices.Contains(all, s) {
				all = append(all, s)
			}
			return false
		})
	}
	return all
}

// CanBeReached reports whether a moment can be reached with some conditions settled.
func (m *Machine) CanBeReached(then Moment, with Settled) bool {
	s := solver{run: m.run, facts: settleAll(wayTo(then.facts), with)}
	return s.solve(Bool(true), byAnyone, byAnyone)
}

// wayTo returns the branches that lead to a fact, last first. Where one is that a function has
// given an error, they are those on which it did so.
func wayTo(last *fact) (way []*fact) {
	for f := last; f.parent != nil; f = f.parent {
		if s, ok := f.condition.(*Symbol); ok && f.holds && s.failure != nil && s.failure.given != nil {
			return append(way, wayTo(s.failure.given)...)
		} else if !f.implied {
			way = append(way, f)
		}
	}
	return way
}

func settleAll(facts []*fact, with Settled) []*fact {
	settled := make([]*fact, len(facts))
	for i, f := range facts {
		settled[i] = settle(f, with)
	}
	return settled
}

func settle(f *fact, with Settled) *fact {
	var replace func(c Value) Value
	replace = func(c Value) Value {
		switch c := c.(type) {
		case *Symbol:
			if holds, settled := with(c); settled {
				return Bool(holds)
			}
		case Not:
			return Negate(replace(c.Of))
		case *Choice:
			if when, then, otherwise := replace(c.When), replace(c.Then), replace(c.Else); when != c.When || then != c.Then || otherwise != c.Else {
				return Choose(when, then, otherwise)
			}
		}
		return c
	}
	return &fact{condition: replace(f.condition), holds: f.holds}
}

package interp

import "slices"

// IsReached reports whether some real run takes the present path: whether the user and
// the world outside can bring that about, whatever our guesses are.
func (m *Machine) IsReached() bool { return m.isSureSince(m.path.facts.ancestor(0), m.path.facts) }

// IsReachedByUser reports whether the user alone can bring the present path about, whatever the
// world outside answers, so long as its calls succeed.
func (m *Machine) IsReachedByUser() bool {
	for f := m.path.facts; f.parent != nil; f = f.parent {
		if !f.given && !f.implied && !m.canArrange(f.formula(), byInputPastChecks) {
			return false
		}
	}
	return true
}

// HasPassedAGuess reports whether the present path, or one of its premises, has a condition that we have lost.
func (m *Machine) HasPassedAGuess() bool {
	for f := m.path.facts; f.parent != nil; f = f.parent {
		if !f.implied && !m.canArrange(f.formula(), byUserAndWorld) || f.given && anySymbol(f.condition, (*Symbol).isGuess) {
			return true
		}
	}
	return false
}

func (s *Symbol) isGuess() bool { return s.Decider == Nobody && !s.Fails }

// CanUserCause is IsReachedByUser for the runs on which a condition holds.
func (m *Machine) CanUserCause(c Value) bool {
	s := solver{run: m.run, known: m.truth, facts: m.factsAbout(c)}
	return m.IsReachedByUser() && s.solve(c, byInputPastChecks, byInputPastChecks)
}

// GiveUp notes that the code abandons its work on the present path, as it does to
// refuse bad input. Real runs get past such a check, even if its condition is a guess.
func (m *Machine) GiveUp() {
	last := m.path.facts
	for last.implied {
		last = last.parent
	}
	anySymbol(last.condition, func(s *Symbol) bool {
		if !s.Fails {
			s.excusedIn = m.run
		}
		return false
	})
}

// isSureSince reports whether a real run can meet each fact after from, up to to.
func (m *Machine) isSureSince(from, to *fact) bool {
	for f := to; f != from; f = f.parent {
		if !f.sure && !m.canArrange(f.formula(), byUserAndWorld) {
			if f.excused = m.canArrange(f.formula(), pastChecks); !f.excused {
				return false
			}
		}
		f.sure = true
	}
	return true
}

// canArrange reports whether c can be made to hold, whatever our guesses are. It looks at no path.
func (m *Machine) canArrange(c Value, by chooser) bool {
	s := solver{run: m.run}
	return s.solve(c, by, by) || s.isImpossible(Negate(c))
}

// hasPassedALostFlag reports whether the present path has got past a check of a loop's
// flag, which we have lost. That may be the very one that rules a witness out.
func (m *Machine) hasPassedALostFlag() bool {
	m.IsReached()
	for f := m.path.facts; f != nil; f = f.parent {
		if f.excused && anySymbol(f.condition, func(s *Symbol) bool { return s.ofLoop }) {
			return true
		}
	}
	return false
}

// assumeSure adds a condition to the present path, which a real run may be known to meet.
func (m *Machine) assumeSure(c Value, sure bool) {
	before := m.path.facts
	if m.assume(c, true, false); sure {
		for f := m.path.facts; f != before; f = f.parent {
			f.sure = true
		}
	}
}

// markGiven notes that each fact of the present path after from is one of the run's premises.
func (m *Machine) markGiven(from *fact) {
	for f := m.path.facts; f.depth > from.depth; f = f.parent {
		f.sure, f.given = true, true
		if _, compound := f.condition.(*Choice); compound {
			anySymbol(f.condition, func(s *Symbol) bool {
				if !slices.Contains(s.premises, f) {
					s.premises = append(s.premises, f)
				}
				return false
			})
		}
	}
}

// defiesPremises reports whether a premise can no longer hold, now that the present path
// has met the facts after from.
func (m *Machine) defiesPremises(from *fact) bool {
	for f := m.path.facts; f != from; f = f.parent {
		s, ok := f.condition.(*Symbol)
		if ok && slices.ContainsFunc(s.premises, func(premise *fact) bool {
			search := solver{run: m.run, known: m.truth}
			return f.ancestor(premise.depth) == premise && search.isImpossible(premise.formula())
		}) {
			return true
		}
	}
	return false
}

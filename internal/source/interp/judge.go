package interp

import "slices"

// Certainty is how sure it is that a condition can hold.
type Certainty uint8

// The degrees of certainty.
const (
	Never Certainty = iota
	// Possible means that it depends on a guess, or on an answer from outside.
	Possible
	// Likely means that it holds if something from outside is, or is not, nil or empty, or
	// if a call fails and the code carries on.
	Likely
	// Certain means that it always holds, or that a user can make it hold.
	Certain
)

// Verdict says whether a condition can hold.
type Verdict struct {
	Certainty
	// Witness holds what the user decides for that, where it is more than Possible.
	Witness []Decision
	// AfterFailure is set if it is Likely for the second of those reasons.
	AfterFailure bool
	// MayBeRefused is set if the code may give up on that witness, by a check that we cannot follow.
	MayBeRefused bool
}

// Decision is one outcome of a condition that the user decides.
type Decision struct {
	// About is the symbol's.
	About Value
	Holds bool
}

// Judge tells whether c can hold on the present path. Nothing is more than Possible on
// a path that may never be reached.
func (m *Machine) Judge(c Value) Verdict {
	v := m.Weigh(c)
	if v.Certainty > Possible && !m.IsReached() {
		return Verdict{Certainty: Possible}
	}
	if v.Certainty > Possible {
		for f := m.path.facts; f.parent != nil; f = f.parent {
			if s, ok := f.condition.(*Symbol); ok && s.About != nil && !f.given {
				v.Witness = append(v.Witness, Decision{s.About, f.holds})
			}
		}
	}
	return v
}

// JudgeWhere is Judge for the runs on which another condition holds, as if the code had
// branched on that.
func (m *Machine) JudgeWhere(where, c Value) Verdict {
	if holds, decided := m.truth(where); holds && decided {
		return m.Judge(c)
	} else if m.IsImpossible(And(where, c)) {
		return Verdict{}
	}
	before := m.path
	defer func() { m.path = before }()
	aside := *before
	m.path = &aside
	m.assume(where, true, false)
	return m.Judge(c)
}

// Weigh is Judge for a path that is taken to be reached.
func (m *Machine) Weigh(c Value) Verdict {
	v := m.judge(c)
	if m.outOfOrder > 0 && v.Certainty > Possible {
		return Verdict{Certainty: Possible}
	}
	if (v.Certainty == Likely || v.Witness != nil) && m.hasPassedALostFlag() {
		if v.Certainty == Likely {
			return Verdict{Certainty: Possible}
		}
		v.MayBeRefused = true
	}
	return v
}

// CouldBeCertain is a quick test that JudgeWhere must pass to give Certain: that c needs no help
// from the world, but in what the other condition asks of it.
func (m *Machine) CouldBeCertain(where, c Value) bool {
	s := solver{run: m.run, known: m.truth, free: map[*Symbol]bool{}}
	anySymbol(where, func(free *Symbol) bool {
		s.free[free] = true
		return false
	})
	return s.solve(c, byUser, byUser) || s.isImpossible(Negate(c))
}

// IsImpossible reports whether Can would give Never. It costs less.
func (m *Machine) IsImpossible(c Value) bool {
	if holds, decided := m.truth(c); decided {
		return !holds
	}
	s := solver{run: m.run, known: m.truth, facts: m.factsAbout(c)}
	return s.isImpossible(c)
}

// Can is Weigh for a caller that needs no witness.
func (m *Machine) Can(c Value) Certainty { return m.Weigh(c).Certainty }

// Moment is what a path had decided at some time. Joins since may have lost that.
type Moment struct{ facts *fact }

// Now returns the present moment.
func (m *Machine) Now() Moment { return Moment{m.path.facts} }

// WasRuledOut reports whether c could not hold at an earlier moment of this run.
func (m *Machine) WasRuledOut(then Moment, c Value) bool {
	if then.facts == nil {
		return false
	}
	now := m.path
	defer func() { m.path = now }()
	m.path = &path{facts: then.facts}
	return m.IsImpossible(c)
}

func (m *Machine) judge(c Value) Verdict {
	if holds, decided := m.truth(c); decided && !holds {
		return Verdict{}
	} else if decided {
		return Verdict{Certainty: Certain}
	}
	s := solver{run: m.run, known: m.truth, facts: m.factsAbout(c)}
	switch {
	case s.isImpossible(c):
		return Verdict{}
	case s.solve(c, byUser, byUserAndWorld):
		return Verdict{Certainty: Certain, Witness: s.witness}
	case s.isImpossible(Negate(c)):
		return Verdict{Certainty: Certain}
	case s.solve(c, byUser, pastChecks):
		return Verdict{Certainty: Certain, Witness: s.witness, MayBeRefused: true}
	case s.solve(c, byUserAndEmptiness, pastChecks):
		return Verdict{Certainty: Likely, Witness: s.witness}
	case s.solve(c, byUserAndFailure, pastChecks):
		return Verdict{Certainty: Likely, Witness: s.witness, AfterFailure: true}
	}
	return Verdict{Certainty: Possible}
}

// factsAbout returns the compound facts of the present path that are tied to c by their
// symbols, also by way of each other.
func (m *Machine) factsAbout(c Value) (facts []*fact) {
	m.searches++
	isTied := func(s *Symbol) bool { return s.tiedIn == m.searches }
	include := func(s *Symbol) bool {
		if !isTied(s) && s.rivals != nil {
			for _, rival := range *s.rivals {
				rival.tiedIn = m.searches
			}
		}
		s.tiedIn = m.searches
		return false
	}
	anySymbol(c, include)
	for count := -1; count < len(facts) && len(facts) < maxTiedFacts; {
		count = len(facts)
		for f := m.path.facts.compound; f != nil; f = f.parent.compound {
			if slices.ContainsFunc(f.allSymbols(), isTied) && !slices.Contains(facts, f) {
				facts = append(facts, f)
			}
		}
		for _, f := range facts[count:] {
			for _, s := range f.allSymbols() {
				if s.Decider >= Input {
					include(s)
				}
			}
		}
	}
	return facts
}

func (f *fact) allSymbols() []*Symbol {
	if f.symbols == nil {
		anySymbol(f.condition, func(s *Symbol) bool {
			if !slices.Contains(f.symbols, s) {
				f.symbols = append(f.symbols, s)
			}
			return false
		})
	}
	return f.symbols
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

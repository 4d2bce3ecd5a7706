package interp

import (
	"go/types"
	"slices"
)

// callFailure is what the code has been seen to do when one call gives an error. An
// error is taken not to occur, unless the code carries on with its work after it.
type callFailure struct {
	// stops is set if it is at once reported or returned.
	stops bool
	// carriesOn is set if a path on which it occurred joins another before the run's end.
	carriesOn bool
}

func isError(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }

// isFailure returns the condition that an error is not nil.
func (m *Machine) isFailure(err Value) Value {
	return m.Each(err, func(err Value) Value {
		if s, ok := err.(*Symbol); ok && !s.NonNil {
			return s.Ask("failure", nil, func() Value { return &Symbol{failure: new(callFailure)} })
		}
		return Bool(err != Nil{})
	})
}

// noteFailures records, of each error that a path has met after the fact from, that
// the path joins another.
func (m *Machine) noteFailures(from, to *fact) {
	for f := to; f != from; f = f.parent {
		if s, ok := f.condition.(*Symbol); ok && f.holds && s.failure != nil {
			s.failure.carriesOn = s.failure.carriesOn || m.depth > 0 && !m.joiningErrors
		}
	}
}

// joinReturns joins the paths that leave a function, and returns its results.
//
// Those that return an error join under one condition of their own, which the
// caller's test of the error then decides. The facts are those of the other paths.
func (m *Machine) joinReturns(all []arrival, signature *types.Signature) []Value {
	all, dropped := withFewestFailures(all)
	if !canFail(signature) {
		return m.joinAll(all)
	}
	var failing, working []arrival
	for _, a := range all {
		m.path = a.path
		if m.givesError(a.values, signature) {
			failing = append(failing, a)
		} else {
			working = append(working, a)
		}
	}
	if dropped {
		// The caller must still see that the call can fail.
		var err Value = &Symbol{}
		for _, a := range working {
			a.values[len(a.values)-1] = err
		}
	}
	if failing == nil || working == nil {
		return m.joinAll(all)
	}
	return m.joinFailing(failing, working)
}

func (m *Machine) joinFailing(failing, working []arrival) []Value {
	m.joiningErrors = true
	bad := arrival{values: m.joinAll(failing)}
	bad.path, m.joiningErrors = m.path, false
	good := arrival{values: m.joinAll(working)}
	good.path = m.path

	failed := &Symbol{failure: new(callFailure)}
	m.path = &path{stretch: new(stretch), facts: good.facts, failures: good.failures}
	m.joinContents(failed, bad.path, good.path)
	bad.values = slices.Clone(bad.values)
	bad.values[len(bad.values)-1] = &Symbol{NonNil: true}
	return choosePairs(failed, bad.values, good.values)
}

// isHandlingAnError reports whether p has reported one, or has just found one.
func (p *path) isHandlingAnError() bool {
	return p.failures > 0 || p.justFound() != nil
}

// justFound returns the error, if any, whose test was the last thing that p decided.
func (p *path) justFound() *callFailure {
	if s, ok := p.facts.condition.(*Symbol); ok && p.facts.holds {
		return s.failure
	}
	return nil
}

// stop notes that the present path reports or returns the error that it has just found.
func (m *Machine) stop() {
	if failure := m.path.justFound(); failure != nil {
		failure.stops = true
	}
}

// givesError reports whether a function's results are sure to end in an error.
func (m *Machine) givesError(results []Value, signature *types.Signature) bool {
	if !canFail(signature) {
		return false
	}
	fails, decided := m.truth(m.isFailure(results[len(results)-1]))
	return fails && decided
}

func canFail(signature *types.Signature) bool {
	n := signature.Results().Len()
	return n > 0 && isError(signature.Results().At(n-1).Type())
}

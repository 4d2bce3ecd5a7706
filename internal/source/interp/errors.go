package interp

import (
	"go/types"
)

// callFailure is what the code has been seen to do when one call gives an error. An
// error is taken not to occur, unless the code carries on with its work after it.
type callFailure struct {
	// stops is set if it is at once reported or returned.
	stops bool
	// carriesOn is set if a path on which it occurred joins another before the run's end.
	carriesOn bool
	// given is set for a function that we have run, to the last fact of the paths on which it gives the error.
	given *fact
}

func isError(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }

// isFailure returns the condition that an error is not nil. It is the same each time,
// so that a path recalls having tested it.
func isFailure(err Value) Value {
	switch err := err.(type) {
	case *Choice:
		if err.failure == nil {
			err.failure = Choose(err.When, isFailure(err.Then), isFailure(err.Else))
		}
		return err.failure
	case *Symbol:
		if !err.NonNil {
			return err.Ask("failure", nil, func() Value { return &Symbol{failure: new(callFailure), Decider: Outside} })
		}
	}
	return Bool(err != Nil{})
}

// carryOn records, of each error that a path has met after the fact from, that the
// code goes on with its work all the same.
func carryOn(from, to *fact) {
	for f := to; f != from; f = f.parent {
		if s, ok := f.condition.(*Symbol); ok && f.holds && s.failure != nil {
			s.failure.carriesOn = true
		}
	}
}

// joinReturns joins the paths that leave a function, and returns its results.
//
// Those that return an error join under one condition of their own, which the
// caller's test of the error then decides. The facts are those of the other paths.
func (f *frame) joinReturns() []Value {
	m := f.m
	all, dropped := withFewestFailures(f.returns)
	if !canFail(f.fn.Signature) {
		return m.joinAll(all)
	}
	var failing, working []arrival
	for _, a := range all {
		m.path = a.path
		if f.givesError(a.values) {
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
	bad := arrival{values: m.joinAll(failing)}
	bad.path = m.path
	good := arrival{values: m.joinAll(working)}
	good.path = m.path

	// The error is one value, so that the caller's test of it is one fact.
	last, err := len(good.values)-1, &Symbol{}
	when := isFailure(err)
	when.(*Symbol).failure.given = bad.facts
	if good.values[last] != (Nil{}) {
		// The other paths may give an error too.
		when = And(when, guess())
	}
	m.path = &path{stretch: new(stretch), facts: good.facts, failures: good.failures, erredAt: good.erredAt}
	// Each is a join of paths that parted from the other's at different times.
	m.joinContents(when, bad.path, good.path, m.clock)
	return append(choosePairs(when, bad.values[:last], good.values[:last]), err)
}

// isHandlingAnError reports whether p has reported one, or has found one since a time.
func (p *path) isHandlingAnError(since int) bool {
	return p.failures > 0 || p.erredAt > since
}

// justFound returns the error, if any, whose test was the last thing that p decided.
func (p *path) justFound() *callFailure {
	if s, ok := p.facts.condition.(*Symbol); ok && p.facts.holds {
		return s.failure
	}
	return nil
}

// HasJustFailed reports whether the last thing that the present path decided is that a call has failed.
func (m *Machine) HasJustFailed() bool { return m.path.justFound() != nil }

// stop notes that the present path reports or returns the error that it has just found.
func (m *Machine) stop() {
	if failure := m.path.justFound(); failure != nil {
		failure.stops = true
	}
}

// givesError reports whether the results of f, on the present path, end in an error.
// An opaque one counts if a call of f's has failed, since it most likely wraps that.
func (f *frame) givesError(results []Value) bool {
	if !canFail(f.fn.Signature) {
		return false
	}
	fails, decided := f.m.truth(isFailure(results[len(results)-1]))
	return fails && decided || !decided && f.m.path.erredAt > f.started
}

func canFail(signature *types.Signature) bool {
	n := signature.Results().Len()
	return n > 0 && isError(signature.Results().At(n-1).Type())
}

// holdsErrors returns the condition that a Library's list of errors is not nil.
func (m *Machine) holdsErrors(list Value) Value {
	return m.Each(list, func(one Value) Value {
		if s, ok := one.(*Symbol); ok && !s.NonNil {
			return s.Ask("fails", nil, func() Value { return &Symbol{Fails: true} })
		}
		return Bool(one != Nil{})
	})
}

package interp

import (
	"slices"
)

// access is a read or a write of a variable, or of a part of one.
type access struct {
	Pointer
	writes bool
}

func (m *Machine) record(p Pointer, writes bool) {
	if m.repeating > 0 {
		m.accesses = append(m.accesses, access{p, writes})
	}
}

// repetition runs code that may run any number of times, as the body of a loop does.
//
// One round stands for all later ones, unless it reads what it has also written.
// Each variable that carries something between rounds like that is then doubted, and
// the code runs again, until a round shows nothing new.
type repetition struct {
	m *Machine
	// start is the clock before the first round. Younger objects last for one round.
	start int
	// firstStep is the machine's steps then.
	firstStep, rounds int
	// carried holds each such variable, with the references that it was seen to hold.
	carried map[Value][]Value
}

func (m *Machine) newRepetition() *repetition {
	return &repetition{m: m, start: m.clock, firstStep: m.steps, carried: map[Value][]Value{}}
}

// round runs the code once, and returns the variables that it wrote, and those of
// them that it read too.
func (r *repetition) round(code func()) (written, carried []Pointer) {
	m := r.m
	from := len(m.accesses)
	r.rounds++
	m.repeating++
	code()
	read, seen := map[*Object][]string{}, map[access]bool{}
	for _, a := range m.accesses[from:] {
		switch {
		case seen[a] || a.Object.made > r.start:
		case a.writes:
			written = append(written, a.Pointer)
		default:
			read[a.Object] = append(read[a.Object], a.Path)
		}
		seen[a] = true
	}
	if m.repeating--; m.repeating == 0 {
		m.accesses = m.accesses[:0]
	}
	for _, p := range written {
		if slices.ContainsFunc(read[p.Object], func(path string) bool { _, ok := p.overlap(path); return ok }) {
			carried = append(carried, p)
		}
	}
	return written, carried
}

// carries notes that a variable takes v into the next round, and reports whether no
// round has allowed for that yet.
func (r *repetition) carries(variable, v Value) (isNew bool) {
	known, seen := r.carried[variable]
	for _, one := range r.m.Alternatives(v) {
		if p, ok := one.(Pointer); ok && p.Object.made <= r.start && !slices.Contains(known, one) {
			known, isNew = append(known, one), true
		}
	}
	r.carried[variable] = known
	return isNew || !seen
}

// needsAnother reports whether the variables call for one more round.
func (r *repetition) needsAnother(carried []Pointer) (needs bool) {
	for _, p := range carried {
		needs = r.carries(p, r.m.load(p, nil)) || needs
	}
	return needs
}

// doubt lets the carried variables hold whatever later rounds may leave in them.
func (r *repetition) doubt(carried []Pointer) {
	for _, p := range carried {
		r.m.doubt(p, r.carried[p]...)
	}
}

// isSpent reports whether one more round would cost too much. All that the code
// could change must then be forgotten.
func (r *repetition) isSpent() bool {
	return r.rounds >= maxRounds || r.m.steps-r.firstStep > maxStepsToRepeat
}

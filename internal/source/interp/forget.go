package interp

import (
	"slices"
	"strings"
)

// Forget makes opaque all that code which is given some values could change.
func (m *Machine) Forget(values ...Value) { m.forgetAll(forgetting{}, values...) }

// escape is Forget for code that may also keep the values, and change them later.
func (m *Machine) escape(values ...Value) { m.forgetAll(forgetting{kept: true}, values...) }

// forgetting is one walk through all that some code could change.
type forgetting struct {
	// decider is who decides what the code leaves there.
	decider Decider
	// kept is set if the code may keep the reference.
	kept bool
	seen map[Value]bool
}

func (m *Machine) forgetAll(how forgetting, values ...Value) {
	how.seen = map[Value]bool{}
	for _, v := range values {
		m.forget(v, how)
	}
}

// markEscaped notes that code which we do not see may change what p points to, at
// any time in the rest of the run.
func (m *Machine) markEscaped(p Pointer) {
	if !slices.ContainsFunc(m.escaped[p.Object], func(path string) bool { return strings.HasPrefix(p.Path, path) }) {
		m.escaped[p.Object] = append(m.escaped[p.Object], p.Path)
	}
}

// noteWrite finds the parts of p that have escaped, and that we know something of again.
func (m *Machine) noteWrite(p Pointer) {
	for _, path := range m.escaped[p.Object] {
		if part, ok := p.overlap(path); ok && !slices.Contains(m.path.rewritten, part) {
			m.path.rewritten = append(slices.Clip(m.path.rewritten), part)
		}
	}
}

// doubtEscaped is for a moment at which what has escaped may change: unseen code
// runs, or there is a write through an opaque reference.
func (m *Machine) doubtEscaped() {
	for _, p := range m.path.rewritten {
		m.doubt(p)
	}
	m.path.rewritten = nil
}

// doubt says that what p points to may have been replaced by anything.
func (m *Machine) doubt(p Pointer, mayBe ...Value) {
	m.put(p, guess(), lose(nil, append(slices.Clip(mayBe), m.load(p, nil))...))
}

// overlap returns what p has in common with another part of its object.
func (p Pointer) overlap(path string) (_ Pointer, ok bool) {
	switch {
	case strings.HasPrefix(path, p.Path):
		return Pointer{p.Object, path}, true
	case strings.HasPrefix(p.Path, path):
		return p, true
	case strings.ContainsAny(p.Path+path, string([]rune{anyIndex, eachIndex})):
		return Pointer{Object: p.Object}, true
	}
	return Pointer{}, false
}

func (m *Machine) forget(v Value, how forgetting) {
	if !mayRefer(v) || how.seen[v] {
		return
	}
	how.seen[v] = true
	m.steps++
	inside := partsOf(v)
	switch v := v.(type) {
	case Pointer:
		inside = []Value{m.load(v, nil), v.Object.standsFor}
		m.put(v, Bool(true), &Symbol{Decider: how.decider})
		if how.kept {
			m.markEscaped(v)
		}
	case *Symbol:
		inside = []Value{v.derived[question{what: "target"}]}
		if v.escapedAt != nil && m.hasMet(v.escapedAt) {
			// Only what has been assigned since needs forgetting again.
			m.doubtEscaped()
		} else if v.mayBe != nil {
			inside, v.escapedAt = append(inside, v.mayBe...), m.path.facts
		}
	case *Closure:
		m.Library.Escapes(v)
		inside = m.changeableBy(v)
	default:
		if isForeign(v) {
			m.Library.Escapes(v)
		}
	}
	// Nothing remembers these now, so any opaque reference may be one of them.
	how.kept = true
	for _, part := range inside {
		m.forget(part, how)
	}
}

// show tells the Library of each foreign value that can be read through v.
func (m *Machine) show(v Value, seen map[Value]bool) {
	if !mayRefer(v) || seen[v] {
		return
	}
	seen[v] = true
	inside := partsOf(v)
	switch v := v.(type) {
	case Pointer:
		inside = []Value{m.load(v, nil)}
	case *Symbol:
		inside = v.mayBe
	default:
		if isForeign(v) {
			m.Library.Shows(v)
		}
	}
	for _, part := range inside {
		m.show(part, seen)
	}
}

// partsOf returns the values that are in v, or for a slice or map, a pointer to its content.
func partsOf(v Value) []Value {
	switch v := v.(type) {
	case Slice:
		return []Value{Pointer{Object: v.Object}}
	case Map:
		return []Value{Pointer{Object: v.Object}}
	case *Struct:
		return v.Fields
	case *Items:
		return v.List
	case *Entries:
		inside := slices.Clone(v.Others)
		for _, e := range v.List {
			inside = append(inside, e.Value)
		}
		return inside
	case *Tuple:
		return v.Values
	case *Boxed:
		return []Value{v.Value}
	case *Choice:
		return []Value{v.Then, v.Else}
	}
	return nil
}

// leadsToAVariable reports whether one that we know of can be changed through v.
func leadsToAVariable(v Value) bool {
	switch v := v.(type) {
	case Pointer, Slice, Map:
		return true
	case *Choice:
		if !v.leads && !v.leadsNowhere {
			v.leads = leadsToAVariable(v.Then) || leadsToAVariable(v.Else)
			v.leadsNowhere = !v.leads
		}
		return v.leads
	case *Tuple:
		return slices.ContainsFunc(v.Values, leadsToAVariable)
	case *Items:
		return slices.ContainsFunc(v.List, leadsToAVariable)
	case *Entries:
		return slices.ContainsFunc(v.Others, leadsToAVariable) || slices.ContainsFunc(v.List, func(e Entry) bool { return leadsToAVariable(e.Value) })
	case *Symbol:
		return v.mayBe != nil
	case *Closure:
		return len(v.Free) > 0
	case *Boxed:
		return leadsToAVariable(v.Value)
	case *Struct:
		return slices.ContainsFunc(v.Fields, leadsToAVariable)
	}
	return false
}

// mayRefer is false for a value that holds nothing to forget.
func mayRefer(v Value) bool {
	switch v.(type) {
	case nil, Bool, Int, Str, Nil, Absent, Zero, Not:
		return false
	}
	return true
}

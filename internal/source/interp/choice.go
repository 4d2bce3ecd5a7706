package interp

import "slices"

func sizeOf(v Value) int {
	switch v := v.(type) {
	case *Choice:
		return v.size
	case Not:
		return sizeOf(v.Of)
	}
	return 1
}

// Choose returns the value that is a where when holds, and otherwise b.
func Choose(when, a, b Value) Value {
	switch when := when.(type) {
	case Bool:
		if when {
			return a
		}
		return b
	case Not:
		return Choose(when.Of, b, a)
	}
	if c, ok := a.(*Choice); ok && c.When == when {
		a = c.Then
	}
	if c, ok := b.(*Choice); ok && c.When == when {
		b = c.Else
	}
	switch {
	case a == b:
		return a
	case a == Bool(true) && b == Bool(false):
		return when
	case a == Bool(false) && b == Bool(true):
		return Not{when}
	}
	if merged := chooseInside(when, a, b); merged != nil {
		return merged
	}
	if size := sizeOf(when) + sizeOf(a) + sizeOf(b); size <= maxChoice {
		return &Choice{When: when, Then: a, Else: b, size: size}
	}
	return lose(nil, a, b)
}

// chooseInside moves a choice between two values of one shape into their parts,
// so that the parts which agree stay certain. It returns nil for other values.
func chooseInside(when, a, b Value) Value {
	switch x := a.(type) {
	case *Tuple:
		if y, ok := b.(*Tuple); ok && len(x.Values) == len(y.Values) {
			return &Tuple{choosePairs(when, x.Values, y.Values)}
		}
	case *Boxed:
		if y, ok := b.(*Boxed); ok && x.Type == y.Type {
			return &Boxed{x.Type, Choose(when, x.Value, y.Value)}
		}
	case *Entries:
		if y, ok := b.(*Entries); ok {
			return chooseEntries(when, x, y)
		}
	case *Items:
		switch y, ok := b.(*Items); {
		case !ok:
		case x.blank:
			return y
		case y.blank:
			return x
		case len(x.List) == len(y.List):
			return &Items{List: choosePairs(when, x.List, y.List), Open: x.Open || y.Open, Length: ifSame(x.Length, y.Length)}
		default:
			return &Items{List: samples(x.List, y.List), Open: true}
		}
	}
	s, ok := a.(*Struct)
	if !ok {
		s, ok = b.(*Struct)
	}
	if !ok {
		return nil
	}
	x, y := asStruct(a, s.Type), asStruct(b, s.Type)
	if x == nil || y == nil || len(x.Fields) != len(y.Fields) {
		return nil
	}
	return &Struct{s.Type, choosePairs(when, x.Fields, y.Fields), s.Pos}
}

// ifSame returns a if it is b, and otherwise nil.
func ifSame(a, b Value) Value {
	if a == b {
		return a
	}
	return nil
}

func choosePairs(when Value, a, b []Value) []Value {
	out := make([]Value, len(a))
	for i := range out {
		if out[i] = a[i]; a[i] != b[i] {
			out[i] = Choose(when, a[i], b[i])
		}
	}
	return out
}

func chooseEntries(when Value, a, b *Entries) *Entries {
	out := &Entries{Open: a.Open || b.Open, Others: samples(a.Others, b.Others), Length: ifSame(a.Length, b.Length)}
	if len(a.Others) == len(b.Others) {
		out.Others = choosePairs(when, a.Others, b.Others)
	}
	inB := make(map[Value]Value, len(b.List))
	for _, e := range b.List {
		inB[e.Key] = e.Value
	}
	for _, e := range a.List {
		other, ok := inB[e.Key]
		if !ok {
			other = b.missing()
		}
		delete(inB, e.Key)
		out.List = append(out.List, Entry{e.Key, Choose(when, e.Value, other), e.Pos})
	}
	for _, e := range b.List {
		if _, onlyInB := inB[e.Key]; onlyInB {
			out.List = append(out.List, Entry{e.Key, Choose(when, a.missing(), e.Value), e.Pos})
		}
	}
	return out
}

// samples joins two lists of samples. Past their limit, an opaque one stands for the rest.
func samples(a, b []Value) []Value {
	out := slices.Clone(a)
	for _, v := range b {
		if !slices.Contains(out, v) {
			out = append(out, v)
		}
	}
	if len(out) > maxSamples {
		return append(out[:maxSamples-1], lose(nil, out[maxSamples-1:]...))
	}
	return out
}

// Negate returns the opposite of a condition.
func Negate(c Value) Value {
	switch c := c.(type) {
	case Bool:
		return !c
	case Not:
		return c.Of
	}
	return Not{c}
}

// And returns the condition that both hold.
func And(a, b Value) Value { return Choose(a, b, Bool(false)) }

// Or returns the condition that either holds.
func Or(a, b Value) Value { return Choose(a, Bool(true), b) }

// Each returns v with f applied to each of its alternatives that is possible on
// the present path.
func (m *Machine) Each(v Value, f func(Value) Value) Value {
	v = m.Resolve(v)
	if c, ok := v.(*Choice); ok {
		m.steps++
		return Choose(c.When, m.Each(c.Then, f), m.Each(c.Else, f))
	}
	return f(v)
}

// Mapped is Each for a result that must hold on every path.
func Mapped(v Value, f func(Value) Value) Value {
	if c, ok := v.(*Choice); ok {
		return Choose(c.When, Mapped(c.Then, f), Mapped(c.Else, f))
	}
	return f(v)
}

// Alternatives returns the distinct values that v may be on the present path.
func (m *Machine) Alternatives(v Value) (all []Value) {
	m.Each(v, func(leaf Value) Value {
		if !slices.Contains(all, leaf) {
			all = append(all, leaf)
		}
		return Nil{}
	})
	return all
}

// Where returns the condition under which v is an alternative that passes test.
func (m *Machine) Where(v Value, test func(Value) bool) Value {
	return m.Each(v, func(leaf Value) Value { return Bool(test(leaf)) })
}

// WhereIs returns the condition under which v is the given alternative.
func (m *Machine) WhereIs(v, one Value) Value {
	return m.Where(v, func(other Value) bool { return other == one })
}

// Resolve returns v without the outer choices that the present path has decided.
func (m *Machine) Resolve(v Value) Value {
	for {
		c, ok := v.(*Choice)
		if !ok {
			return v
		}
		switch holds, decided := m.truth(c.When); {
		case !decided:
			return v
		case holds:
			v = c.Then
		default:
			v = c.Else
		}
	}
}

package interp

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

func (m *Machine) binary(in *ssa.BinOp, x, y Value) Value {
	if in.Op == token.EQL || in.Op == token.NEQ {
		var same Value
		if isError(in.X.Type()) && y == (Nil{}) {
			same = Negate(isFailure(x))
		} else if y == (Nil{}) && m.Library.HoldsErrors(in.X.Type()) {
			same = Negate(m.holdsErrors(x))
		} else if ZeroOf(in.X.Type(), 0) == Bool(false) {
			same = Choose(y, x, Negate(x))
		} else {
			same = m.Equal(x, y)
		}
		if in.Op == token.NEQ {
			return Negate(same)
		}
		return same
	}
	if sizeOf(x)*sizeOf(y) > maxChoice {
		return m.derive(in.Type(), x, y)
	}
	return m.Each(x, func(x Value) Value {
		return m.Each(y, func(y Value) Value {
			switch in.Op {
			case token.LSS:
				return m.less(x, y)
			case token.GTR:
				return m.less(y, x)
			case token.GEQ:
				return Negate(m.less(x, y))
			case token.LEQ:
				return Negate(m.less(y, x))
			}
			if s, ok := x.(*Symbol); ok && s.isCounter() && in.Op == token.ADD && y == Int(1) {
				return &Symbol{Type: in.Type(), Decider: Outside, ofLoop: true}
			}
			if result := arithmetic(in.Op, x, y); result != nil {
				return result
			}
			return m.derive(in.Type(), x, y)
		})
	})
}

// arithmetic returns nil for what it cannot work out.
func arithmetic(op token.Token, x, y Value) Value {
	a, aIsInt := x.(Int)
	b, bIsInt := y.(Int)
	s, sIsText := x.(Str)
	t, tIsText := y.(Str)
	switch {
	case sIsText && tIsText && op == token.ADD && len(s)+len(t) <= maxText:
		return s + t
	case aIsInt && bIsInt && op == token.ADD:
		return a + b
	case aIsInt && bIsInt && op == token.SUB:
		return a - b
	}
	return nil
}

// IsNil returns the condition that a reference is nil.
func (m *Machine) IsNil(v Value) Value { return m.Equal(v, Nil{}) }

// Equal returns the condition that x == y.
func (m *Machine) Equal(x, y Value) Value {
	if sizeOf(x)*sizeOf(y) > 4*maxChoice {
		return &Symbol{}
	}
	return m.Each(x, func(x Value) Value {
		return m.Each(y, func(y Value) Value {
			if isForeign(x) && isForeign(y) {
				if same := m.Library.Compares(x, y); same != nil {
					return same
				}
				// We cannot tell what comparing them shows, as with unseen code.
				m.Forget(x, y)
			}
			return equalLeaves(x, y)
		})
	})
}

func equalLeaves(x, y Value) Value {
	// Two symbols give the same answer in either order.
	first, _ := x.(*Symbol)
	if _, unknown := y.(*Symbol); unknown && (first == nil || first.derived[question{"equals", y}] == nil) {
		x, y = y, x
	}
	s, unknown := x.(*Symbol)
	switch {
	case x == y:
		return Bool(true)
	case unknown && s.NonNil && (y == Nil{} || y == Int(0)):
		return Bool(false)
	case unknown && isKey(y):
		return s.Ask("equals", y, func() Value {
			// It equals at most one constant.
			first := s.Ask("rivals", nil, func() Value { return &Symbol{rivals: new([]*Symbol)} }).(*Symbol)
			c := &Symbol{rivals: first.rivals, Decider: min(s.Decider, Input), meansEmpty: y == Int(0) || y == Str("")}
			*c.rivals = append(*c.rivals, c)
			return c
		})
	case unknown:
		return s.Ask("equals", y, func() Value { return &Symbol{Decider: min(s.Decider, Input), meansEmpty: y == Nil{}} })
	case isKey(x) && isKey(y), x == Nil{}, y == Nil{}:
		return Bool(false)
	}
	return &Symbol{}
}

// less returns the condition that x < y. For a length, 0 < n and n < 1 both ask
// whether it equals 0, so that they agree with that test.
func (m *Machine) less(x, y Value) Value {
	a, aIsInt := x.(Int)
	b, bIsInt := y.(Int)
	s, _ := x.(*Symbol)
	t, _ := y.(*Symbol)
	switch {
	case aIsInt && bIsInt:
		return Bool(a < b)
	case aIsInt && isLength(t) && a == 0:
		return Negate(equalLeaves(t, Int(0)))
	case aIsInt && isLength(t) && a > 0:
		return And(Negate(equalLeaves(t, Int(0))), t.Part("above", x, nil))
	case bIsInt && isLength(s) && b > 0:
		return Negate(m.less(b-1, s))
	case s != nil:
		return s.Part("below", y, nil)
	case t != nil:
		return t.Part("above", x, nil)
	}
	return &Symbol{}
}

// lengthType marks the symbols that are lengths, and so never negative.
var lengthType = types.Typ[types.UntypedInt]

// IsSurelyEmpty reports whether the present path has a slice, a map or a pointer nil or empty.
func (m *Machine) IsSurelyEmpty(v Value) bool {
	isNil, decided := m.truth(m.IsNil(v))
	if _, isPointer := v.(Pointer); isNil && decided || isPointer {
		return !isPointer
	}
	isEmpty, decided := m.truth(m.Equal(m.Length(v), Int(0)))
	return isEmpty && decided
}

// IsEmpty returns the condition that a slice or map has nothing in it.
func (m *Machine) IsEmpty(v Value) Value {
	return m.Each(v, func(one Value) Value {
		if s, ok := one.(Slice); ok && s.part == nil && m.ItemsOf(s).filled {
			return Bool(false)
		} else if s, ok := one.(*Symbol); ok && isMapOfSlice(s.By) {
			return m.IsEmpty(s.from[0])
		}
		return m.Equal(m.Length(one), Int(0))
	})
}

// isMapOfSlice reports whether fn is the Map of a library such as samber/lo, which gives an item for each of a slice.
func isMapOfSlice(fn *types.Func) bool {
	if fn == nil || fn.Name() != "Map" || fn.Signature().Recv() != nil || fn.Signature().Params().Len() != 2 {
		return false
	}
	_, isSlice := fn.Signature().Params().At(0).Type().Underlying().(*types.Slice)
	return isSlice && takesAFunction(fn)
}

// NewLength returns an opaque length.
func NewLength(by Decider) Value { return &Symbol{Type: lengthType, Decider: by} }

func isLength(s *Symbol) bool { return s != nil && s.Type == lengthType }

// Length returns len(x).
func (m *Machine) Length(x Value) Value {
	return m.Each(x, func(x Value) Value {
		switch x := x.(type) {
		case Nil:
			return Int(0)
		case Str:
			return Int(len(x))
		case *Symbol:
			return x.Part("length", nil, lengthType)
		case Slice:
			if items := m.ItemsOf(x); !items.Open {
				return Int(len(items.List))
			} else if items.Length != nil {
				return items.Length
			}
			return m.lengths.Part("length", x, lengthType)
		case Map:
			mayLack := func(e Entry) bool { return m.WhereIs(e.Value, Absent{}) != Bool(false) }
			if e := m.EntriesOf(x); !e.Open && !slices.ContainsFunc(e.List, mayLack) {
				return Int(len(e.List))
			} else if e.Length != nil {
				return e.Length
			}
			// Entries may be added, so the length goes with the content.
			return m.lengths.Part("length", m.content(x.Object), lengthType)
		}
		return &Symbol{Type: lengthType}
	})
}

func (m *Machine) builtin(name string, args []Value, result types.Type) Value {
	switch name {
	case "len":
		return m.Length(args[0])
	case "append":
		head, tail := m.Sampled(args[0]), m.Sampled(args[1])
		if s, ok := args[0].(Slice); ok && s.part != nil && len(tail.List) > 0 {
			// It may write over the items that follow the part.
			m.Store(Pointer{s.Object, string(rune(anyIndex))}, nil, anyOf(tail.List))
		}
		if head.Open || tail.Open || m.repeating > 0 || len(head.List)+len(tail.List) > maxItems {
			return m.NewSlice(result, &Items{List: samples(samples(nil, tail.List), head.List), Open: true, filled: !tail.Open && len(tail.List) > 0})
		}
		return m.NewSlice(result, &Items{List: slices.Concat(head.List, tail.List)})
	case "delete":
		m.update(args[0], func(e *Entries) *Entries {
			if !isKey(args[1]) {
				return &Entries{Open: true, Others: []Value{lose(nil, e)}}
			}
			return &Entries{List: slices.DeleteFunc(slices.Clone(e.List), func(entry Entry) bool { return entry.Key == args[1] }), Open: e.Open, Others: e.Others}
		})
	case "copy", "clear":
		m.escape(args...)
	case "ssa:wrapnilchk":
		return args[0]
	}
	return opaqueBy(m.deciderOf(args...), result, nil)
}

// Package interp runs Go code on values that may be partly unknown. It follows
// every branch that it cannot decide, and joins the outcomes into choices. It
// knows nothing of Terraform: a Library tells it what foreign calls do.
//
// It keeps one invariant: every real run is among a value's alternatives, or the
// value is marked as a guess; and a guess is never certain. docs/source.md lists
// where it falls short of that.
package interp

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Value is one of the types in this file, or a value that a Library made. Values
// never change, and equal ones are interchangeable.
type Value interface{ isValue() }

// Foreign makes a Library's type a Value. It stands for a struct or an interface
// whose insides the Library knows.
type Foreign struct{}

func (Foreign) isForeign() {}

func isForeign(v Value) bool { _, ok := v.(interface{ isForeign() }); return ok }

// The known scalars. Nil is a nil pointer, slice, map, function or interface.
type (
	Bool bool
	Int  int64
	Str  string
	Nil  struct{}
)

// Absent stands for a map entry that some branch did not make.
type Absent struct{}

// Zero is a struct or array that nothing has assigned.
type Zero struct {
	Type types.Type
	// Pos is the variable or literal that left it so.
	Pos token.Pos
}

// Struct is a struct of which some field has been assigned.
type Struct struct {
	Type   types.Type
	Fields []Value
	Pos    token.Pos
}

// Pointer points into an object. Path has a rune for each field or index on the way.
type Pointer struct {
	Object *Object
	Path   string
}

// Slice refers to an object that holds *Items.
type Slice struct {
	Object *Object
	// part is set for a slice of a part of them.
	part *span
}

// span is the bounds of a subslice. Either may be anyIndex, where it is not known.
type span struct{ from, to int }

// Items is the content of a slice or array.
type Items struct {
	List []Value
	// Open is set if the length is unknown. List then holds samples, each of
	// which stands for any number of items.
	Open bool
	// Length, if set, is that of an open one, which other values may share.
	Length Value
	// blank marks what make gave, before any item was assigned, and filled what append gave.
	blank, filled bool
}

// Map refers to an object that holds *Entries.
type Map struct{ Object *Object }

// Entries is the content of a map.
type Entries struct {
	List []Entry
	// Open is set if there may be more entries. Others holds samples of their values.
	Open   bool
	Others []Value
	// Length is as in Items.
	Length Value
}

// Entry is an entry whose key is known.
type Entry struct {
	Key, Value Value
	Pos        token.Pos
}

// Boxed is an interface that holds a value of a known type.
type Boxed struct {
	Type  types.Type
	Value Value
}

// Closure is a known function. Free is shorter than its free variables if those
// are unknown.
type Closure struct {
	Func *ssa.Function
	Free []Value
}

// Tuple is the results of a call.
type Tuple struct{ Values []Value }

// Not is the negation of an unknown condition.
type Not struct{ Of Value }

// Choice is Then where When holds, and otherwise Else.
type Choice struct {
	When, Then, Else Value
	size             int
	// leads and leadsNowhere keep the answer of leadsToAVariable.
	leads, leadsNowhere bool
	// failure keeps the answer of isFailure.
	failure Value
	assumptions
}

// Symbol is a value that we know nothing of, but that it stays the same.
type Symbol struct {
	// Type may be nil.
	Type types.Type
	// Pos is the call that gave it, if one did.
	Pos token.Pos
	// NonNil is set for a reference that is known not to be nil, and for a length that is not zero.
	NonNil  bool
	Decider Decider
	// LeavesUnset marks a user's condition which holds when something is left out.
	LeavesUnset bool
	// About is the Library's word for a user's condition, to be given in a witness.
	About Value
	// Fails is set for a condition which means that an error has been reported.
	Fails bool

	// By is the function that gave it, if one did, and from holds what it was worked out from.
	By   *types.Func
	from []Value

	// mayBe holds the values that we lost track of in it. It may be any of them, or
	// hold or refer to any, so a write or a call through it can change them.
	mayBe []Value
	// escapedAt is the last fact of a path on which those have all escaped.
	escapedAt *fact
	// failure is set for the condition that a call has given an error.
	failure *callFailure
	// meansEmpty is set for the condition that a value is nil, zero or empty.
	meansEmpty bool
	// premises holds the compound premises in which it has a part.
	premises []*fact
	// excusedIn is the last run in which the code gave up on one outcome of this condition.
	excusedIn int
	// tiedIn is the last search for facts that has met it.
	tiedIn int
	// keyOf is set for the key in a range over that map.
	keyOf *Object
	// ofLoop is set for a variable that earlier rounds of a loop may have changed.
	ofLoop bool
	// rivals holds conditions of which at most one is true, this one among them.
	rivals *[]*Symbol
	// derived keeps the answers to questions about it, so that asking twice gives
	// the same.
	derived map[question]Value
	assumptions
}

// isCounter reports whether it is the counter of a loop, which takes each value in its turn.
func (s *Symbol) isCounter() bool { return s.ofLoop && s.Decider == Outside }

// Decider is who decides what a Symbol is.
type Decider uint8

// The deciders, each of which can do all that the one before can.
const (
	// Nobody marks a guess. The program may well fix the value, in a way that we have lost.
	Nobody Decider = iota
	// Outside marks what really comes from outside the program, as an API's answer does.
	Outside
	// Input marks a value that the user writes, and that no witness spells out.
	Input
	// User marks a condition that the user can make hold or not.
	User
)

type question struct {
	what  string
	about Value
}

func (Foreign) isValue()  {}
func (Bool) isValue()     {}
func (Int) isValue()      {}
func (Str) isValue()      {}
func (Nil) isValue()      {}
func (Absent) isValue()   {}
func (Zero) isValue()     {}
func (*Struct) isValue()  {}
func (Pointer) isValue()  {}
func (Slice) isValue()    {}
func (*Items) isValue()   {}
func (Map) isValue()      {}
func (*Entries) isValue() {}
func (*Boxed) isValue()   {}
func (*Closure) isValue() {}
func (*Tuple) isValue()   {}
func (Not) isValue()      {}
func (*Choice) isValue()  {}
func (*Symbol) isValue()  {}

// Opaque returns a new value of type t, of which we know nothing.
func Opaque(t types.Type) Value { return lose(t) }

// Holding is Opaque for a value that may hold, or be, the first of some others.
func Holding(t types.Type, others ...Value) Value { return lose(t, others[:min(1, len(others))]...) }

// FromOutside is Opaque for a value that really comes from outside the program.
func FromOutside(t types.Type) Value { return opaqueBy(Outside, t, nil) }

// lose returns an opaque value of type t that takes the place of the given ones.
// It comes from outside if they all do, and is otherwise a guess.
func lose(t types.Type, values ...Value) Value {
	decider := Outside
	if len(values) == 0 || slices.ContainsFunc(values, func(v Value) bool { s, ok := v.(*Symbol); return !ok || s.Decider == Nobody }) {
		decider = Nobody
	}
	return opaqueBy(decider, t, values)
}

func opaqueBy(decider Decider, t types.Type, values []Value) Value {
	if tuple, ok := t.(*types.Tuple); ok {
		results := &Tuple{}
		for v := range tuple.Variables() {
			results.Values = append(results.Values, opaqueBy(decider, v.Type(), values))
		}
		return results
	}
	s := &Symbol{Type: t, Decider: decider}
	if t != nil {
		if _, isScalar := t.Underlying().(*types.Basic); isScalar {
			return s
		}
	}
	for _, v := range values {
		if leadsToAVariable(v) {
			s.mayBe = append(s.mayBe, v)
		}
	}
	return s
}

// guess returns a condition that stands for what we cannot tell. No user decides it,
// so nothing that depends on it is certain.
func guess() Value { return &Symbol{} }

// Results returns the value of a call with several results.
func Results(values ...Value) Value { return &Tuple{values} }

// Ask returns the same answer each time that s is asked the same question.
func (s *Symbol) Ask(what string, about Value, answer func() Value) Value {
	q := question{what, about}
	if s.derived[q] == nil {
		if s.derived == nil {
			s.derived = map[question]Value{}
		}
		s.derived[q] = answer()
	}
	return s.derived[q]
}

// Part is Ask for an answer that is an unknown of type t.
func (s *Symbol) Part(what string, about Value, t types.Type) Value {
	return s.Ask(what, about, func() Value { return lose(t, s) })
}

// Exclusive declares that at most one of the conditions holds.
func Exclusive(conditions ...*Symbol) {
	for _, c := range conditions {
		c.rivals = &conditions
	}
}

// ZeroOf returns the zero value of t, left so at pos.
func ZeroOf(t types.Type, pos token.Pos) Value {
	switch u := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return Zero{t, pos}
	case *types.Basic:
		switch info := u.Info(); {
		case info&types.IsBoolean != 0:
			return Bool(false)
		case info&types.IsInteger != 0:
			return Int(0)
		case info&types.IsString != 0:
			return Str("")
		case info&types.IsNumeric != 0:
			return Opaque(t)
		}
	}
	return Nil{}
}

// Constant returns the value of a constant of type t.
func Constant(c constant.Value, t types.Type) Value {
	switch c.Kind() {
	case constant.Bool:
		return Bool(constant.BoolVal(c))
	case constant.String:
		return Str(constant.StringVal(c))
	case constant.Int:
		if basic, ok := t.Underlying().(*types.Basic); ok && basic.Info()&types.IsInteger != 0 {
			if n, exact := constant.Int64Val(c); exact {
				return Int(n)
			}
		}
	}
	return Opaque(t)
}

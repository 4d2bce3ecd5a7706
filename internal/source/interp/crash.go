package interp

import (
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// Crash is an instruction that panics where a condition holds. The machine goes on as if it did not.
type Crash struct {
	How  Mishap
	When Value
	At   ssa.Instruction
}

// Mishap is a reason for a panic.
type Mishap uint8

// The mishaps.
const (
	// Dereference is that of a nil pointer, or a call through a nil interface.
	Dereference Mishap = iota
	// Assertion is that of a nil interface to a type.
	Assertion
	// Index is a constant one, into an empty slice.
	Index
	// NilReceiver is a call to unseen code that can fail, with a nil for its receiver. That code may allow it.
	NilReceiver
)

// checkNil tells the Library if the present instruction may meet a nil in v.
func (f *frame) checkNil(how Mishap, v Value) {
	switch v.(type) {
	case Nil, *Choice:
		f.mayCrash(how, f.m.WhereIs(v, Nil{}))
	}
}

// checkAddress is checkNil for a pointer. That to a field or an item was checked when it was made.
func (f *frame) checkAddress(p ssa.Value) {
	switch p.(type) {
	case *ssa.Alloc, *ssa.FieldAddr, *ssa.IndexAddr:
	default:
		f.checkNil(Dereference, f.get(p))
	}
}

// checkIndex tells the Library if a constant index may be into an empty slice.
func (f *frame) checkIndex(in *ssa.IndexAddr) {
	_, isConstant := in.Index.(*ssa.Const)
	if _, isSlice := in.X.Type().Underlying().(*types.Slice); isSlice && isConstant {
		f.mayCrash(Index, f.m.IsEmpty(f.get(in.X)))
	}
}

// checkReceiver is checkNil for a call.
func (f *frame) checkReceiver(call *ssa.Call) {
	if call.Call.IsInvoke() {
		f.checkNil(Dereference, f.get(call.Call.Value))
	} else if fn := call.Call.StaticCallee(); fn != nil && isPointer(fn.Signature.Recv()) && canFail(fn.Signature) && len(fn.Blocks) == 0 {
		f.checkNil(NilReceiver, f.get(call.Call.Args[0]))
	}
}

func (f *frame) mayCrash(how Mishap, when Value) {
	m := f.m
	// A run that meets the condition has crashed already, if it has come this way before.
	if earlier := m.crashed[when]; when == Bool(false) || earlier != nil && m.hasMet(earlier) {
		return
	}
	if when != Bool(true) && how != NilReceiver {
		m.crashed[when] = m.path.facts
	}
	m.Library.Crashes(Crash{how, when, f.at})
}

package interp

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// runLoop runs a loop over a known slice or map round by round. Of any other it
// runs one round that stands for all.
func (f *frame) runLoop(head *ssa.BasicBlock) {
	body := f.loops[head.Index][1:]
	test, counts := f.testOf(head)
	phis := f.enter(head)
	for round := 0; test != nil && counts && round < maxItems; round++ {
		before := f.m.path
		if f.runStraight(head, phis); f.get(test.Cond) != Bool(true) {
			f.m.path = before
			f.finishLoop(head, phis, test)
			return
		}
		f.jump(head, 0, f.m.path)
		if f.runBlocks(body); len(f.arrivals[head.Index]) == 0 {
			return
		}
		phis = f.enter(head)
	}
	if test != nil {
		f.runStraight(head, phis)
		f.finishLoop(head, phis, test)
		return
	}
	// The way out is somewhere in the body, so a second round carries the effects
	// of the first to it.
	f.m.unboundedLoops++
	f.runBlock(head, forgetCounters(head, phis))
	if f.runBlocks(body); len(f.arrivals[head.Index]) > 0 && f.m.unboundedLoops <= 3 {
		f.runBlock(head, forgetCounters(head, f.enter(head)))
		f.runBlocks(body)
	}
	f.arrivals[head.Index] = nil
	f.m.unboundedLoops--
}

// finishLoop goes on from the test at the head of a loop, which has just run.
func (f *frame) finishLoop(head *ssa.BasicBlock, phis []Value, test *ssa.If) {
	enters, leaves := f.m.branch(f.get(test.Cond))
	if f.jump(head, 1, leaves); enters == nil {
		return
	}
	f.m.path = enters
	f.m.unboundedLoops++
	f.runStraight(head, forgetCounters(head, phis))
	f.jump(head, 0, f.m.path)
	if f.runBlocks(f.loops[head.Index][1:]); len(f.arrivals[head.Index]) > 0 {
		f.runStraight(head, forgetCounters(head, f.enter(head)))
		f.jump(head, 1, f.m.path)
	}
	f.m.unboundedLoops--
}

// testOf returns the test that ends the loop at head, if head does nothing else.
// It also reports whether that test counts through a slice or map.
func (f *frame) testOf(head *ssa.BasicBlock) (test *ssa.If, counts bool) {
	test, _ = head.Instrs[len(head.Instrs)-1].(*ssa.If)
	if inside := f.inLoop[head.Index]; test == nil || !inside[head.Succs[0].Index] || inside[head.Succs[1].Index] || head.Succs[0] == head {
		return nil, false
	}
	counts = head.Comment == "rangeindex.loop" || head.Comment == "rangeiter.loop"
	for _, instruction := range head.Instrs {
		switch instruction := instruction.(type) {
		case *ssa.Call:
			if builtin, ok := instruction.Call.Value.(*ssa.Builtin); !ok || builtin.Name() != "len" {
				return nil, false
			}
			counts = true
		case *ssa.Store, *ssa.MapUpdate:
			return nil, false
		}
	}
	return test, counts
}

// forgetCounters makes a loop's counters unknown, since one round stands for all.
func forgetCounters(head *ssa.BasicBlock, phis []Value) []Value {
	phis = slices.Clone(phis)
	for i := range phis {
		t := head.Instrs[i].(*ssa.Phi).Type()
		if basic, ok := t.Underlying().(*types.Basic); ok && basic.Info()&types.IsInteger != 0 {
			phis[i] = &Symbol{Type: t, counts: true}
		}
	}
	return phis
}

package interp

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// layout is what we work out once about a function's control flow.
type layout struct {
	// order holds the blocks so that each comes after all that lead to it, but for
	// the jumps back in loops.
	order []*ssa.BasicBlock
	// loops holds, by the index of its first block, the blocks of each loop.
	loops map[int][]*ssa.BasicBlock
	// inLoop tells, for that same index, which blocks those are.
	inLoop    map[int][]bool
	registers map[ssa.Value]int
	// outlives holds the values that are made in a loop and used after it. Which
	// round made them depends on the path, so they are kept in the heap.
	outlives map[ssa.Value]bool
}

func (m *Machine) layoutOf(fn *ssa.Function) *layout {
	if l := m.layouts[fn]; l != nil {
		return l
	}
	l := &layout{loops: map[int][]*ssa.BasicBlock{}, inLoop: map[int][]bool{}, registers: map[ssa.Value]int{}, outlives: map[ssa.Value]bool{}}
	m.layouts[fn] = l
	seen := make([]bool, len(fn.Blocks))
	var visit func(*ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		if !seen[b.Index] {
			seen[b.Index] = true
			for _, next := range slices.Backward(b.Succs) {
				visit(next)
			}
			l.order = append(l.order, b)
		}
	}
	visit(fn.Blocks[0])
	slices.Reverse(l.order)
	for _, p := range fn.Params {
		l.registers[p] = len(l.registers)
	}
	for _, v := range fn.FreeVars {
		l.registers[v] = len(l.registers)
	}
	for _, b := range l.order {
		for _, instruction := range b.Instrs {
			if v, ok := instruction.(ssa.Value); ok {
				l.registers[v] = len(l.registers)
			}
		}
		l.findLoop(b)
	}
	return l
}

// findLoop records the loop, if any, that starts at head.
func (l *layout) findLoop(head *ssa.BasicBlock) {
	back := slices.DeleteFunc(slices.Clone(head.Preds), func(b *ssa.BasicBlock) bool { return !head.Dominates(b) })
	if len(back) == 0 {
		return
	}
	inside := make([]bool, len(head.Parent().Blocks))
	for inside[head.Index] = true; len(back) > 0; back = back[1:] {
		if b := back[0]; !inside[b.Index] {
			inside[b.Index], back = true, append(back, b.Preds...)
		}
	}
	l.inLoop[head.Index] = inside
	for _, b := range l.order {
		if !inside[b.Index] {
			continue
		}
		l.loops[head.Index] = append(l.loops[head.Index], b)
		for _, instruction := range b.Instrs {
			if v, ok := instruction.(ssa.Value); ok && slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool { return !inside[user.Block().Index] }) {
				l.outlives[v] = true
			}
		}
	}
}

// frame is one call of a function.
type frame struct {
	*layout
	m         *Machine
	fn        *ssa.Function
	caller    *frame
	values    []Value
	kept      map[ssa.Value]*Object
	arrivals  [][]arrival
	returns   []arrival
	deferred  []func()
	at        ssa.Instruction
	firstStep int
}

// runBlocks runs each block that some path arrives at.
func (f *frame) runBlocks(blocks []*ssa.BasicBlock) {
	for _, b := range blocks {
		switch {
		case len(f.arrivals[b.Index]) == 0:
		case f.loops[b.Index] != nil:
			f.runLoop(b)
		default:
			f.runBlock(b, f.enter(b))
		}
	}
}

// enter joins the paths that have arrived at b, and returns the values of its φ-nodes.
func (f *frame) enter(b *ssa.BasicBlock) []Value {
	arrivals := f.arrivals[b.Index]
	f.arrivals[b.Index] = nil
	values, dropped := f.m.joinAll(arrivals)
	for i := range values {
		if t := b.Instrs[i].(*ssa.Phi).Type(); dropped && isError(t) {
			values[i] = Opaque(t)
		}
	}
	return values
}

func isError(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }

func (f *frame) runBlock(b *ssa.BasicBlock, phis []Value) {
	if !f.runStraight(b, phis) {
		return
	}
	switch last := b.Instrs[len(b.Instrs)-1].(type) {
	case *ssa.Jump:
		f.jump(b, 0, f.m.path)
	case *ssa.If:
		then, otherwise := f.m.branch(f.get(last.Cond))
		f.jump(b, 0, then)
		f.jump(b, 1, otherwise)
	case *ssa.Return:
		f.at = last
		results := f.getAll(last.Results)
		if n := len(results); n > 0 && isError(f.fn.Signature.Results().At(n-1).Type()) && f.m.equal(results[n-1], Nil{}) == Bool(false) {
			f.m.path.doubt++
		}
		f.returns = append(f.returns, arrival{f.m.path, results})
	}
}

// runStraight runs b up to its last instruction, and reports whether the path goes on.
func (f *frame) runStraight(b *ssa.BasicBlock, phis []Value) bool {
	for i, instruction := range b.Instrs[:len(b.Instrs)-1] {
		if i < len(phis) {
			f.set(instruction.(*ssa.Phi), phis[i])
		} else if f.step(instruction); f.m.path.ended {
			return false
		}
	}
	return true
}

// jump sends a path, if there is one, to a successor of from.
func (f *frame) jump(from *ssa.BasicBlock, successor int, p *path) {
	if p == nil {
		return
	}
	f.m.path = p
	to := from.Succs[successor]
	edge := slices.Index(to.Preds, from)
	a := arrival{path: p}
	for _, instruction := range to.Instrs {
		phi, ok := instruction.(*ssa.Phi)
		if !ok {
			break
		}
		f.at = phi
		a.values = append(a.values, f.get(phi.Edges[edge]))
	}
	f.arrivals[to.Index] = append(f.arrivals[to.Index], a)
}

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
			phis[i] = Opaque(t)
		}
	}
	return phis
}

package interp

import (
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

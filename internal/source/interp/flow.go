package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// frame is one call of a function.
type frame struct {
	*layout
	m        *Machine
	fn       *ssa.Function
	caller   *frame
	values   []Value
	kept     map[ssa.Value]*Object
	arrivals [][]arrival
	returns  []arrival
	deferred []deferred
	at       ssa.Instruction
	// firstStep and started are the machine's steps and clock at the call.
	firstStep, started int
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
	arrivals, dropped := withFewestFailures(arrivals)
	values := f.m.joinAll(arrivals)
	for i := range values {
		if t := b.Instrs[i].(*ssa.Phi).Type(); dropped && isError(t) {
			values[i] = Opaque(t)
		}
	}
	return values
}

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
		if f.givesError(results) {
			if f.m.GiveUp(); f.m.path.erredAt > f.started {
				f.m.stop()
			}
		}
		f.returns = append(f.returns, arrival{f.m.path, results})
	case *ssa.Panic:
		f.m.GiveUp()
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

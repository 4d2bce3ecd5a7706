package interp

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// runLoop runs a loop round by round for as long as its test is sure to pass, as
// over a known slice or map. For the rest, a few rounds stand for all.
func (f *frame) runLoop(head *ssa.BasicBlock) {
	phis, test := f.enter(head), f.testOf(head)
	if test == nil {
		f.repeatLoop(head, phis, nil)
		return
	}
	for round := 0; ; round++ {
		if !f.runStraight(head, phis) {
			return
		}
		if f.get(test.Cond) != Bool(true) || round >= f.roundsToRun(test) {
			break
		}
		skips, runs := f.m.branch(f.isAbsent(test))
		f.jump(head, 0, runs)
		if f.runBlocks(f.loops[head.Index][1:]); skips != nil {
			f.arrivals[head.Index] = append(f.arrivals[head.Index], arrival{skips, slices.Clone(phis)})
		}
		if len(f.arrivals[head.Index]) == 0 {
			return
		}
		phis = f.enter(head)
	}
	enters, leaves := f.m.branch(f.get(test.Cond))
	if f.jump(head, 1, leaves); enters != nil {
		f.m.path = enters
		f.repeatLoop(head, phis, test)
	}
}

// roundsToRun returns how many rounds of a loop are worth running one by one. A
// retry loop may count to hundreds, and shows nothing new after the first few.
func (f *frame) roundsToRun(test *ssa.If) int {
	switch condition := test.Cond.(type) {
	case *ssa.Extract:
		// It is a range over a map.
		return maxItems
	case *ssa.BinOp:
		if isBuiltinCall(condition.Y, "len") {
			return maxItems
		} else if bound, ok := f.get(condition.Y).(Int); ok && bound <= maxCounted {
			return maxCounted + 1
		}
	}
	return 0
}

// repeatLoop runs the rounds that stand for all those that are left. The test at
// its head, if it has one, has just let the loop go on.
func (f *frame) repeatLoop(head *ssa.BasicBlock, phis []Value, test *ssa.If) {
	m, r := f.m, f.m.newRepetition()
	for wasNew := true; ; {
		started := m.clock
		before := forgetScalars(head, phis)
		written, carried := r.round(func() {
			if test == nil {
				f.runBlock(head, before)
			} else if f.runStraight(head, before) {
				f.jump(head, 0, m.path)
			}
			f.runBlocks(f.loops[head.Index][1:])
		})
		if len(f.arrivals[head.Index]) == 0 {
			return
		}
		phis = f.enter(head)
		carriedPhis := f.carriedPhis(head, before, phis)
		isNew := r.needsAnother(carried)
		for _, i := range carriedPhis {
			isNew = r.carries(Int(i), phis[i]) || isNew
		}
		if isNew && r.isSpent() {
			m.Forget(f.changeableIn(head)...)
			for _, i := range carriedPhis {
				phis[i] = lose(nil, phis[i])
			}
			isNew = false
		}
		// Where the way out is in the body, one more round takes this one's work to it.
		again := isNew || wasNew && (test == nil || len(written) > 0 && f.wasLeftSince(head, started))
		wasNew = isNew
		if test != nil {
			f.leaveLoop(head, phis, again)
		}
		if !again {
			return
		}
		r.doubt(carried)
		for _, i := range carriedPhis {
			phis[i] = Choose(guess(), lose(nil, append(r.carried[Int(i)], phis[i])...), phis[i])
		}
	}
}

// wasLeftSince reports whether a path has left the body of a loop since a time, for
// any reason but an error.
func (f *frame) wasLeftSince(head *ssa.BasicBlock, time int) bool {
	for index, arrivals := range f.arrivals {
		if !f.inLoop[head.Index][index] && slices.ContainsFunc(arrivals, func(a arrival) bool { return a.facts.born > time && !a.isHandlingAnError(time) }) {
			return true
		}
	}
	return false
}

// leaveLoop takes the way out at the head of a loop. If the loop may also go on, the
// present path is then the one on which it does.
func (f *frame) leaveLoop(head *ssa.BasicBlock, phis []Value, mayGoOn bool) {
	var stays *path
	if mayGoOn {
		f.m.path, stays = f.m.branch(FromOutside(nil))
	}
	if f.runStraight(head, forgetCounters(head, phis)) {
		f.jump(head, 1, f.m.path)
	}
	if mayGoOn {
		f.m.path = stays
	}
}

// carriedPhis returns the indexes of the loop's own variables that a round has changed, and that
// the next one reads.
func (f *frame) carriedPhis(head *ssa.BasicBlock, before, after []Value) (indexes []int) {
	for i := range after {
		phi := head.Instrs[i].(*ssa.Phi)
		if _, isScalar := phi.Type().Underlying().(*types.Basic); !isScalar && after[i] != before[i] && isReadIn(f.inLoop[head.Index], phi, map[ssa.Value]bool{}) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// isReadIn reports whether some blocks do more with v than to pass it on or append to it.
func isReadIn(blocks []bool, v ssa.Value, seen map[ssa.Value]bool) bool {
	seen[v] = true
	return slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		next, _ := user.(ssa.Value)
		if _, isPhi := user.(*ssa.Phi); isPhi || appendsTo(next, v) {
			return blocks[user.Block().Index] && !seen[next] && isReadIn(blocks, next, seen)
		}
		return blocks[user.Block().Index]
	})
}

// isOnlyAppendedTo reports whether v is the x of "x = append(x, …)", whose samples
// stand for what any number of rounds add.
func isOnlyAppendedTo(v ssa.Value) bool {
	users := *v.Referrers()
	if len(users) != 1 {
		return false
	}
	call, _ := users[0].(ssa.Value)
	return appendsTo(call, v)
}

func appendsTo(call, slice ssa.Value) bool {
	return isBuiltinCall(call, "append") && call.(*ssa.Call).Call.Args[0] == slice
}

func isBuiltinCall(v ssa.Value, name string) bool {
	call, ok := v.(*ssa.Call)
	if !ok {
		return false
	}
	builtin, ok := call.Call.Value.(*ssa.Builtin)
	return ok && builtin.Name() == name
}

// testOf returns the test that ends the loop at head, if head does nothing else.
func (f *frame) testOf(head *ssa.BasicBlock) *ssa.If {
	test, _ := head.Instrs[len(head.Instrs)-1].(*ssa.If)
	if inside := f.inLoop[head.Index]; test == nil || !inside[head.Succs[0].Index] || inside[head.Succs[1].Index] || head.Succs[0] == head {
		return nil
	}
	for _, instruction := range head.Instrs {
		switch instruction := instruction.(type) {
		case *ssa.Call:
			if !isBuiltinCall(instruction, "len") {
				return nil
			}
		case *ssa.Store, *ssa.MapUpdate:
			return nil
		}
	}
	return test
}

// forgetCounters makes a loop's counters opaque, since one round stands for many.
func forgetCounters(head *ssa.BasicBlock, phis []Value) []Value {
	return forgetPhis(head, phis, types.IsInteger)
}

// forgetScalars does so with its flags and texts too, which earlier rounds may have set.
func forgetScalars(head *ssa.BasicBlock, phis []Value) []Value {
	return forgetPhis(head, phis, types.IsInteger|types.IsBoolean|types.IsString)
}

func forgetPhis(head *ssa.BasicBlock, phis []Value, kinds types.BasicInfo) []Value {
	phis = slices.Clone(phis)
	for i := range phis {
		t := head.Instrs[i].(*ssa.Phi).Type()
		if basic, ok := t.Underlying().(*types.Basic); ok && basic.Info()&kinds != 0 {
			phis[i] = &Symbol{Type: t, ofLoop: true}
			if basic.Info()&types.IsInteger != 0 {
				phis[i] = &Symbol{Type: t, Decider: Outside, ofLoop: true}
			}
		}
	}
	return phis
}

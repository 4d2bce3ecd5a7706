package trace

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// UseAfterError is a use of a call's result, after its error has been reported with no return.
type UseAfterError struct {
	Scene
	Owner         finding.Owner
	Reported, Use finding.Position
	// IsNil is set if the function that was called gives a nil with each of its errors.
	IsNil bool
}

// lookPastError looks at the straight code that follows a call which reports an error.
func (t *Tracer) lookPastError(site ssa.CallInstruction) {
	if site == nil || t.run.watcher == (unwatched{}) {
		return
	}
	failed := failedCallBefore(site.Block())
	if failed == nil {
		return
	}
	const maxBlocks = 4
	block := site.Block()
	for range maxBlocks {
		if len(block.Succs) != 1 {
			return
		}
		block = block.Succs[0]
		for _, instruction := range block.Instrs {
			if answer, ok := dereferenced(instruction).(*ssa.Extract); ok && answer.Tuple == failed && answer.Index == 0 {
				t.run.watcher.See(UseAfterError{Scene{t}, t.run.owner, t.program.Position(site.Pos()), t.program.Position(instruction.Pos()), givesNilWithErrors(failed)})
				return
			}
		}
	}
}

// failedCallBefore returns the call whose error is not nil in a block, if the way into it is a test of that.
func failedCallBefore(block *ssa.BasicBlock) *ssa.Call {
	if len(block.Preds) != 1 || block.Preds[0].Succs[0] != block {
		return nil
	}
	branch, ok := block.Preds[0].Instrs[len(block.Preds[0].Instrs)-1].(*ssa.If)
	if !ok {
		return nil
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	if !ok || test.Op != token.NEQ || test.X.Type() != errorType || !isNil(test.Y) {
		return nil
	}
	if err, ok := test.X.(*ssa.Extract); ok {
		call, _ := err.Tuple.(*ssa.Call)
		return call
	}
	return nil
}

func isNil(v ssa.Value) bool { c, ok := v.(*ssa.Const); return ok && c.IsNil() }

// dereferenced returns the pointer that an instruction needs not to be nil, if there is one.
func dereferenced(instruction ssa.Instruction) ssa.Value {
	switch in := instruction.(type) {
	case *ssa.FieldAddr:
		return in.X
	case *ssa.UnOp:
		if in.Op == token.MUL {
			return in.X
		}
	}
	return nil
}

func givesNilWithErrors(call *ssa.Call) bool {
	fn := call.Call.StaticCallee()
	return fn != nil && len(fn.Blocks) > 0 && !slices.ContainsFunc(fn.Blocks, func(b *ssa.BasicBlock) bool {
		ret, ok := b.Instrs[len(b.Instrs)-1].(*ssa.Return)
		return ok && !isNil(ret.Results[0]) && !isNil(ret.Results[len(ret.Results)-1])
	})
}

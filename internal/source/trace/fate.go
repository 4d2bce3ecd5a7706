package trace

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// fate is what becomes of a call's diagnostics.
type fate uint8

const (
	// reported also stands for all that we cannot follow.
	reported fate = iota
	// returned leaves them to the function's caller.
	returned
	// tested means that the code only asks whether they hold an error, or what it says.
	tested
	// quoted means that they get only into a warning or a log.
	quoted
	dropped
)

func (t *Tracer) fateOfCall(site ssa.CallInstruction) fate {
	call, ok := site.(*ssa.Call)
	if !ok || !givesDiagnostics(call.Type()) {
		return reported
	}
	return t.fateOf(call)
}

// fateOf follows diagnostics, or a variable that holds some, through their function.
func (t *Tracer) fateOf(v ssa.Value) fate {
	if _, known := t.fates[v]; !known {
		t.fates[v] = flow{}.follow(v)
	}
	return t.fates[v]
}

func isDiagnostics(t types.Type) bool {
	return frameworkType(t) == "diag.Diagnostics" || frameworkType(t) == "function.FuncError"
}

func givesDiagnostics(result types.Type) bool {
	if results, ok := result.(*types.Tuple); ok && results.Len() > 0 {
		result = results.At(results.Len() - 1).Type()
	}
	return isDiagnostics(result)
}

// flow holds the values that diagnostics, or the texts in them, have been followed to.
type flow map[ssa.Value]bool

func (seen flow) follow(v ssa.Value) fate {
	f := dropped
	if !seen[v] {
		seen[v] = true
		for _, user := range *v.Referrers() {
			f = min(f, seen.use(v, user))
		}
	}
	return f
}

func (seen flow) use(v ssa.Value, user ssa.Instruction) fate {
	if v.Type() == types.Typ[types.Bool] {
		return seen.test(user)
	}
	switch user := user.(type) {
	case *ssa.Return:
		return returned
	case *ssa.Extract:
		if _, isCall := v.(*ssa.Call); isCall && givesDiagnostics(v.Type()) && !isDiagnostics(user.Type()) {
			return dropped
		}
		return seen.follow(user)
	case *ssa.ChangeType, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.Phi, *ssa.Slice, *ssa.IndexAddr, *ssa.UnOp, *ssa.BinOp:
		return seen.follow(user.(ssa.Value))
	case *ssa.Store:
		if user.Val != v {
			return dropped
		}
		return seen.variable(user.Addr)
	case *ssa.Call:
		return seen.call(v, user)
	}
	return reported
}

// variable follows what is put at an address. One that is not the function's own may be seen anywhere.
func (seen flow) variable(address ssa.Value) fate {
	if item, ok := address.(*ssa.IndexAddr); ok {
		address = item.X
	}
	if own, ok := address.(*ssa.Alloc); ok {
		return seen.follow(own)
	}
	return reported
}

func (seen flow) call(v ssa.Value, call *ssa.Call) fate {
	if _, isBuiltin := call.Call.Value.(*ssa.Builtin); isBuiltin {
		return seen.follow(call)
	}
	callee := calleeOf(call)
	if callee == nil || callee.Pkg() == nil {
		return reported
	}
	switch name, pkg := nameOf(callee), callee.Pkg().Path(); {
	case name == "diag.*.AddWarning" || name == "diag.*.AddAttributeWarning" || pkg == "log" || pkg == logger:
		if len(call.Call.Args) > 0 && call.Call.Args[0] == v && isDiagnostics(v.Type()) {
			return dropped
		}
		return quoted
	case name == "diag.*.Append" || addsError(callee):
		if call.Call.Args[0] == v {
			return dropped
		}
		return seen.variable(call.Call.Args[0])
	case frameworkPackage(callee) == "diag" || pkg == "strings" && callee.Signature().Recv() == nil || pkg == "fmt" && strings.HasPrefix(callee.Name(), "Sprint"):
		return seen.follow(call)
	}
	return reported
}

// test follows the answer to a question about diagnostics.
func (seen flow) test(user ssa.Instruction) fate {
	if branch, ok := user.(*ssa.If); ok && slices.ContainsFunc(branch.Block().Succs[0].Instrs, makesAnError) {
		// The provider gives the error in its own words.
		return reported
	}
	return tested
}

func makesAnError(instruction ssa.Instruction) bool {
	call, ok := instruction.(*ssa.Call)
	if !ok || calleeOf(call) == nil {
		return false
	}
	callee := calleeOf(call)
	return addsError(callee) || slices.Contains([]string{"fmt.Errorf", "errors.New"}, callee.FullName()) ||
		slices.Contains([]string{"diag.NewErrorDiagnostic", "diag.NewAttributeErrorDiagnostic", "function.NewFuncError", "function.NewArgumentFuncError"}, nameOf(callee))
}

func addsError(fn *types.Func) bool {
	return nameOf(fn) == "diag.*.AddError" || nameOf(fn) == "diag.*.AddAttributeError"
}

// calleeOf returns the function or the interface's method that a call names, or nil.
func calleeOf(call *ssa.Call) *types.Func {
	if static := call.Call.StaticCallee(); static != nil {
		callee, _ := static.Object().(*types.Func)
		return callee
	}
	return call.Call.Method
}

package trace

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// fate is what becomes of a call's diagnostics.
type fate uint8

const (
	// reported also stands for all that we cannot follow.
	reported fate = iota
	// returned leaves them to the function's caller.
	returned
	// tested means that the code only asks HasError.
	tested
	dropped
)

func fateOfDiagnostics(site ssa.CallInstruction) fate {
	call, ok := site.(*ssa.Call)
	if !ok {
		return reported
	}
	if results, ok := call.Type().(*types.Tuple); ok && results.Len() > 0 && isDiagnostics(results.At(results.Len()-1).Type()) {
		f := dropped
		for _, user := range *call.Referrers() {
			if result, ok := user.(*ssa.Extract); ok && isDiagnostics(result.Type()) {
				f = min(f, fateOfValue(result, nil))
			}
		}
		return f
	} else if !isDiagnostics(call.Type()) {
		return reported
	}
	return fateOfValue(call, nil)
}

func isDiagnostics(t types.Type) bool {
	return frameworkType(t) == "diag.Diagnostics" || frameworkType(t) == "function.FuncError"
}

// fateOfValue follows diagnostics to their uses. They have come by way of the
// given variables.
func fateOfValue(diags ssa.Value, through []*ssa.Alloc) fate {
	f := dropped
	for _, user := range *diags.Referrers() {
		use := reported
		switch user := user.(type) {
		case *ssa.Return:
			use = returned
		case *ssa.ChangeType:
			use = fateOfValue(user, through)
		case *ssa.Call:
			if name := calleeName(user); name == "HasError" && !reportsItsOwnError(user) {
				use = tested
			} else if name == "Append" {
				if variable, isLocal := user.Call.Args[0].(*ssa.Alloc); isLocal {
					use = fateOfVariable(variable, through)
				}
			}
		}
		f = min(f, use)
	}
	return f
}

// fateOfVariable follows diagnostics that are appended to a function's own
// variable. That may be a parameter which copies the response's diagnostics, so
// that nothing appended to it reaches the user.
func fateOfVariable(variable *ssa.Alloc, through []*ssa.Alloc) fate {
	f := dropped
	if slices.Contains(through, variable) {
		return f
	}
	for _, user := range *variable.Referrers() {
		use := reported
		switch user := user.(type) {
		case *ssa.UnOp:
			use = fateOfValue(user, append(through, variable))
		case *ssa.Store:
			if user.Addr == variable {
				continue
			}
		case *ssa.Call:
			if callee := user.Call.StaticCallee(); callee != nil && callee.Object() != nil && frameworkPackage(callee.Object()) == "diag" {
				continue
			}
		}
		f = min(f, use)
	}
	return f
}

func calleeName(call *ssa.Call) string {
	if callee := call.Call.StaticCallee(); callee != nil {
		return callee.Name()
	}
	return ""
}

// reportsItsOwnError reports whether the branch that a true HasError takes at once
// gives an error in the provider's own words.
func reportsItsOwnError(hasError *ssa.Call) bool {
	for _, user := range *hasError.Referrers() {
		if test, ok := user.(*ssa.If); ok {
			for _, instruction := range test.Block().Succs[0].Instrs {
				if call, ok := instruction.(*ssa.Call); ok && slices.Contains([]string{"AddError", "AddAttributeError", "Errorf", "New"}, calleeName(call)) {
					return true
				}
			}
		}
	}
	return false
}

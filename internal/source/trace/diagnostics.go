package trace

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// errorDiagnostic is one that the code has made, perhaps long before it reports it.
type errorDiagnostic struct{ interp.Foreign }

func isErrorDiagnostic(v interp.Value) bool {
	if boxed, ok := v.(*interp.Boxed); ok {
		v = boxed.Value
	}
	return isA[*errorDiagnostic](v)
}

func (t *Tracer) hasError(interp.Call) interp.Value { return &interp.Symbol{Fails: true} }

// newError counts as reporting the error, unless the code keeps it for some later branch.
func (t *Tracer) newError(c interp.Call) interp.Value {
	if made, ok := c.Site.(*ssa.Call); !ok || isUsedIn(made.Block(), made) {
		t.complain()
		t.m.Fail()
	}
	return &errorDiagnostic{}
}

// isUsedIn reports whether a block hands v on.
func isUsedIn(block *ssa.BasicBlock, v ssa.Value) bool {
	return slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.MakeInterface, *ssa.ChangeInterface:
			return isUsedIn(block, user.(ssa.Value))
		case *ssa.Phi:
			return true
		}
		return user.Block() == block
	})
}

func (t *Tracer) newFunctionError(interp.Call) interp.Value {
	t.m.Fail()
	return nil
}

func (t *Tracer) addError(c interp.Call) interp.Value {
	if fate, variable := fateOfAdded(c); fate == dropped {
		t.run.watcher.See(LostError{Scene{t}, t.run.owner, t.program.Position(t.m.Pos()), variable.Comment, t.program.Position(variable.Pos()), isParameter(variable)})
	} else if fate != quoted {
		if t.run.onFailure != nil && !t.m.Failed() {
			t.run.onFailure()
		}
		t.lookPastError(c.Site)
		t.complain()
		t.m.Fail()
	}
	return t.addWarning(c)
}

func (t *Tracer) appendDiagnostics(c interp.Call) interp.Value {
	// What unseen code makes of an error, as soon as that is found, is taken to report it.
	made, isOpaque := t.m.Resolve(c.Args[1]).(*interp.Symbol)
	if isOpaque && made.Pos.IsValid() && t.m.HasJustFailed() || slices.ContainsFunc(t.m.ItemsOf(c.Args[1]).List, isErrorDiagnostic) {
		return t.addError(c)
	}
	return t.addWarning(c)
}

func (t *Tracer) addWarning(c interp.Call) interp.Value {
	t.m.Forget(c.Args[0])
	return interp.Opaque(c.Result)
}

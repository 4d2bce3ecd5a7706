package trace

import (
	"slices"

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

func (t *Tracer) newError(interp.Call) interp.Value {
	t.m.Fail()
	return &errorDiagnostic{}
}

func (t *Tracer) newFunctionError(interp.Call) interp.Value {
	t.m.Fail()
	return nil
}

func (t *Tracer) addError(c interp.Call) interp.Value {
	t.m.Fail()
	return t.addWarning(c)
}

func (t *Tracer) appendDiagnostics(c interp.Call) interp.Value {
	if slices.ContainsFunc(t.m.ItemsOf(c.Args[1]).List, isErrorDiagnostic) {
		return t.addError(c)
	}
	return t.addWarning(c)
}

func (t *Tracer) addWarning(c interp.Call) interp.Value {
	t.m.Forget(c.Args[0])
	return interp.Opaque(c.Result)
}

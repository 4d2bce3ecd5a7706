package trace

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Follows leaves out the code that can tell nothing of the framework's values, on
// which most of the time would go.
func (t library) Follows(fn *ssa.Function) bool {
	pkg := fn.Package()
	switch {
	case fn.Synthetic == "package initializer":
		return pkg == t.initializing
	case pkg != nil && !t.followed[pkg.Pkg]:
		// In an API client, only a function as small as a constant matters.
		return len(fn.Blocks) == 1 && len(fn.Blocks[0].Instrs) <= 4
	}
	worth, known := t.worthFollowing[fn]
	if !known {
		worth = t.isWorthFollowing(fn)
		t.worthFollowing[fn] = worth
	}
	return worth
}

// Matters is false for a function that has no way to a framework value, such as one that
// words an error.
func (t library) Matters(fn *ssa.Function) bool {
	for range checkableCalls(fn) {
		return true
	}
	return t.carries(fn.Signature.Results(), nil) ||
		slices.ContainsFunc(fn.Params, func(p *ssa.Parameter) bool { return t.carries(p.Type(), nil) }) ||
		slices.ContainsFunc(fn.FreeVars, func(v *ssa.FreeVar) bool { return t.carries(v.Type(), nil) })
}

// isWorthFollowing is false for a function that works by reflection, and for one
// that works on a struct, such as a session, and has no way to a framework value.
func (t library) isWorthFollowing(fn *ssa.Function) bool {
	const small = 4
	takesStruct := false
	for _, p := range fn.Params {
		if name := p.Type().String(); name == "reflect.Value" || name == "reflect.Type" {
			return false
		}
		_, isStruct := pointee(p.Type()).Underlying().(*types.Struct)
		takesStruct = takesStruct || isStruct
	}
	return !takesStruct || len(fn.FreeVars) > 0 || len(fn.Blocks) <= small || t.Matters(fn)
}

// carries reports whether a value of type typ can hold or give one of the
// framework's. It is inside each of the enclosing types.
func (t *Tracer) carries(typ types.Type, enclosing []types.Type) bool {
	typ = types.Unalias(typ)
	if answer, known := t.carriers[typ]; known || slices.Contains(enclosing, typ) {
		return answer
	}
	var parts []types.Type
	named, isNamed := typ.(*types.Named)
	switch u := typ.Underlying().(type) {
	case *types.Basic:
	case *types.Interface:
		// Any value may be in an interface of the provider's, or in one with no name.
		return !isNamed || t.program.HasSource(named.Obj()) || frameworkType(typ) != ""
	case *types.Struct:
		for i := 0; i < u.NumFields() && (!isNamed || t.program.HasSource(named.Obj()) || named.TypeArgs().Len() > 0 || u.Field(i).Embedded()); i++ {
			parts = append(parts, u.Field(i).Type())
		}
	case *types.Signature:
		parts = []types.Type{u.Params(), u.Results()}
	case *types.Tuple:
		for v := range u.Variables() {
			parts = append(parts, v.Type())
		}
	case interface{ Elem() types.Type }:
		parts = []types.Type{u.Elem()}
	}
	answer := frameworkType(typ) != "" || slices.ContainsFunc(parts, func(part types.Type) bool { return t.carries(part, append(enclosing, typ)) })
	t.carriers[typ] = answer
	return answer
}

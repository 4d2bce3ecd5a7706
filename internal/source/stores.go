package source

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// noteStores records the package variables and struct fields that fn may change
// after they have been initialised.
func (p *Program) noteStores(fn *ssa.Function) {
	initialises := fn.Parent() == nil && (fn.Name() == "init" || strings.HasPrefix(fn.Name(), "init#"))
	note := func(address ssa.Value) {
		var field types.Object
		for {
			switch a := address.(type) {
			case *ssa.FieldAddr:
				if s, ok := a.X.Type().Underlying().(*types.Pointer); ok && field == nil {
					if fields, ok := s.Elem().Underlying().(*types.Struct); ok {
						field = fields.Field(a.Field).Origin()
					}
				}
				address = a.X
				continue
			case *ssa.Alloc:
				return
			case *ssa.Global:
				p.reassigned[a.Object()] = p.reassigned[a.Object()] || !initialises
			}
			p.reassigned[field] = true
			return
		}
	}
	for instruction := range Instructions(fn) {
		switch in := instruction.(type) {
		case *ssa.Store:
			note(in.Addr)
		case *ssa.MakeInterface:
			note(in.X)
		case *ssa.MapUpdate:
			if load, ok := in.Map.(*ssa.UnOp); ok {
				note(load.X)
			}
		case *ssa.Call:
			for i, arg := range in.Call.Args {
				if load, ok := arg.(*ssa.UnOp); ok && changesMap(in, i, map[ssa.Value]bool{}) {
					note(load.X)
				}
				// A struct's own methods are seen where they store.
				if pointer, ok := arg.Type().Underlying().(*types.Pointer); ok {
					if _, isStruct := pointer.Elem().Underlying().(*types.Struct); !isStruct {
						note(arg)
					}
				}
			}
		}
	}
}

// changesMap reports whether a call may add or remove entries of the map that is one of its arguments.
func changesMap(call *ssa.Call, argument int, seen map[ssa.Value]bool) bool {
	if _, isMap := call.Call.Args[argument].Type().Underlying().(*types.Map); !isMap {
		return false
	}
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok {
		return builtin.Name() == "delete" || builtin.Name() == "clear"
	}
	callee := call.Call.StaticCallee()
	switch {
	case callee == nil:
		return false
	case len(callee.Blocks) == 0:
		name, _, _ := strings.Cut(callee.String(), "[")
		return argument == 0 && slices.Contains([]string{"maps.Copy", "maps.Insert", "maps.DeleteFunc"}, name)
	}
	parameter := callee.Params[argument]
	if seen[parameter] {
		return false
	}
	seen[parameter] = true
	return slices.ContainsFunc(*parameter.Referrers(), func(user ssa.Instruction) bool {
		if inner, ok := user.(*ssa.Call); ok {
			i := slices.Index(inner.Call.Args, ssa.Value(parameter))
			return i >= 0 && changesMap(inner, i, seen)
		}
		update, ok := user.(*ssa.MapUpdate)
		return ok && update.Map == parameter
	})
}

// Reassigned reports whether a package variable or struct field may change after
// it has been initialised.
func (p *Program) Reassigned(obj types.Object) bool { return obj != nil && p.reassigned[obj] }

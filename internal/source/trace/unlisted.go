package trace

import (
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
)

// unlisted names the Go types that have the methods of a resource or the like, and
// no part in any type that the providers list. Call it once those have been run.
func (t *Tracer) unlisted(providers []*snapshot.Provider) (names []string) {
	used := map[*types.TypeName]bool{}
	var useOutline func(*snapshot.Object)
	useOutline = func(o *snapshot.Object) {
		if o != nil {
			useWithFields(t.program.Type(o.Type), used)
			for _, field := range o.Fields {
				useOutline(field)
			}
		}
	}
	for _, p := range providers {
		for _, typ := range p.Types {
			useOutline(typ.Impl)
		}
	}
	// A wrapper may make what it wraps only when it is called.
	for fn := range t.m.Reached {
		if receiver := fn.Signature.Recv(); receiver != nil {
			useWithFields(receiver.Type(), used)
		}
	}
	for _, pkg := range t.program.Packages {
		for _, name := range slices.Sorted(maps.Keys(pkg.Members)) {
			if member, ok := pkg.Members[name].(*ssa.Type); ok && isListable(member.Type()) && !used[declarationOf(member.Type())] {
				names = append(names, pkg.Pkg.Name()+"."+name)
			}
		}
	}
	return names
}

// declarationOf returns that of a named type or a pointer to one, and nil for any other.
func declarationOf(t types.Type) *types.TypeName {
	if named, ok := types.Unalias(pointee(t)).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// useWithFields marks t as used, and the types that it holds.
func useWithFields(t types.Type, used map[*types.TypeName]bool) {
	declaration := declarationOf(t)
	if declaration == nil || used[declaration] {
		return
	}
	used[declaration] = true
	if s, ok := pointee(t).Underlying().(*types.Struct); ok {
		for field := range s.Fields() {
			useWithFields(field.Type(), used)
		}
	}
}

// isListable reports whether t declares the method that describes a type to the
// framework, and has one that does such a type's work.
func isListable(t types.Type) bool {
	named, ok := t.(*types.Named)
	if !ok || named.TypeParams().Len() > 0 {
		return false
	}
	describes := slices.ContainsFunc(slices.Collect(named.Methods()), func(m *types.Func) bool {
		params := m.Signature().Params()
		return params.Len() == 3 && frameworkType(params.At(1).Type()) != "" && (m.Name() == "Definition" || strings.HasSuffix(m.Name(), "Schema"))
	})
	return describes && slices.ContainsFunc([]string{"Read", "Open", "Invoke", "List", "Run"}, func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(types.NewPointer(t), false, nil, name)
		return method != nil
	})
}

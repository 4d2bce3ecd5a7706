package source

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
)

// View returns t as the model rules see it. Equal types have equal views.
func (p *Program) View(t types.Type) gotype.Type {
	if v, ok := p.views.At(t).(*view); ok {
		return v
	}
	v := &view{p: p, t: types.Unalias(t), implements: map[gotype.Interface]bool{}}
	p.views.Set(t, v)
	return v
}

type view struct {
	p   *Program
	t   types.Type
	ref gotype.Ref
	// fields and implements keep the answers of those methods, which every call asks for.
	fields     []gotype.Field
	implements map[gotype.Interface]bool
}

var basicKinds = map[types.BasicKind]reflect.Kind{
	types.Bool: reflect.Bool, types.String: reflect.String, types.Uintptr: reflect.Uintptr,
	types.Int: reflect.Int, types.Int8: reflect.Int8, types.Int16: reflect.Int16, types.Int32: reflect.Int32, types.Int64: reflect.Int64,
	types.Uint: reflect.Uint, types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16, types.Uint32: reflect.Uint32, types.Uint64: reflect.Uint64,
	types.Float32: reflect.Float32, types.Float64: reflect.Float64,
}

// Kind gives Invalid for the kinds that no model can use.
func (v *view) Kind() reflect.Kind {
	switch t := v.t.Underlying().(type) {
	case *types.Basic:
		return basicKinds[t.Kind()]
	case *types.Pointer:
		return reflect.Pointer
	case *types.Slice:
		return reflect.Slice
	case *types.Map:
		return reflect.Map
	case *types.Struct:
		return reflect.Struct
	case *types.Interface:
		return reflect.Interface
	}
	return reflect.Invalid
}

func (v *view) Ref() gotype.Ref {
	if v.ref.Name == "" {
		v.ref = gotype.NewRef(spell(v.t, packagePath), spell(v.t, (*types.Package).Name))
	}
	return v.ref
}

func packagePath(p *types.Package) string {
	if p.Name() == "main" {
		return "main"
	}
	return p.Path()
}

// spell writes a type as reflect does: without aliases, and with no space between
// type arguments.
func spell(t types.Type, qualifier types.Qualifier) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.Pointer:
		return "*" + spell(t.Elem(), qualifier)
	case *types.Slice:
		return "[]" + spell(t.Elem(), qualifier)
	case *types.Map:
		return "map[" + spell(t.Key(), qualifier) + "]" + spell(t.Elem(), qualifier)
	case *types.Named:
		name := t.Obj().Name()
		if t.Obj().Pkg() != nil {
			name = qualifier(t.Obj().Pkg()) + "." + name
		}
		var args []string
		for arg := range t.TypeArgs().Types() {
			args = append(args, spell(arg, qualifier))
		}
		if args != nil {
			name += "[" + strings.Join(args, ",") + "]"
		}
		return name
	case *types.Interface:
		if t.Empty() {
			return "interface {}"
		}
	}
	return types.TypeString(t, qualifier)
}

func (v *view) Named() bool {
	named, ok := v.t.(*types.Named)
	return ok && named.Obj().Pkg() != nil
}

func (v *view) Elem() gotype.Type {
	return v.p.View(v.t.Underlying().(interface{ Elem() types.Type }).Elem())
}

func (v *view) Key() gotype.Type { return v.p.View(v.t.Underlying().(*types.Map).Key()) }

func (v *view) Fields() []gotype.Field {
	if v.fields != nil {
		return v.fields
	}
	s := v.t.Underlying().(*types.Struct)
	fields := make([]gotype.Field, s.NumFields())
	for i := range fields {
		f := s.Field(i)
		fields[i] = gotype.Field{
			Name: f.Name(), Type: v.p.View(f.Type()), Tag: reflect.StructTag(s.Tag(i)),
			Exported: f.Exported(), Embedded: f.Embedded(), Position: v.p.own(f.Pos()),
		}
	}
	v.fields = fields
	return fields
}

// Implements goes by the names of methods, since the provider's packages need not
// import the ones that declare these interfaces.
func (v *view) Implements(i gotype.Interface) bool {
	does, known := v.implements[i]
	if !known {
		methods := v.p.SSA.MethodSets.MethodSet(v.t)
		does = !slices.ContainsFunc(i.Methods(), func(name string) bool { return methods.Lookup(nil, name) == nil })
		v.implements[i] = does
	}
	return does
}

func (v *view) Position() finding.Position {
	if named, ok := v.t.(*types.Named); ok {
		return v.p.own(named.Obj().Pos())
	}
	return finding.Position{}
}

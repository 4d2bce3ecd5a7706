package trace

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// methodOf returns a method of the value that o outlines, with its receiver.
func (t *Tracer) methodOf(o *snapshot.Object, name string) (*ssa.Function, interp.Value) {
	typ := t.program.Type(o.Type)
	if typ == nil {
		return nil, nil
	}
	fn := t.m.Method(typ, nil, name)
	if fn == nil {
		return nil, nil
	}
	return fn, t.rebuild(o, typ)
}

// rebuild returns the value of type typ that o outlines. What may have changed
// since the provider built it, as a client that Configure sets, is unknown.
func (t *Tracer) rebuild(o *snapshot.Object, typ types.Type) interp.Value {
	switch {
	case o == nil:
		return interp.Opaque(typ)
	case o.Nil:
		return interp.Nil{}
	case o.Route != nil && !types.IsInterface(typ):
		return &pathValue{route: *o.Route, handed: true}
	}
	switch u := typ.Underlying().(type) {
	case *types.Interface:
		if held := t.program.Type(o.Type); held != nil {
			return &interp.Boxed{Type: held, Value: t.rebuild(o, held)}
		}
	case *types.Pointer:
		return t.m.New(u.Elem(), t.rebuild(o, u.Elem()))
	case *types.Struct:
		return interp.NewStruct(typ, func(field *types.Var, _ int) interp.Value {
			inner := o.Fields[field.Name()]
			if t.program.Reassigned(field.Origin()) && (inner == nil || inner.Type == "") || !t.program.HasSource(field) && inner != nil && inner.Nil {
				if _, isSetting := field.Type().Underlying().(*types.Basic); isSetting {
					// It is as likely to be set beside the constructor, once and for all.
					return nil
				}
				if t.run.unconfigured != nil && inner != nil && inner.Nil {
					return interp.Choose(t.run.unconfigured, interp.Nil{}, interp.FromOutside(field.Type()))
				}
				return interp.FromOutside(field.Type())
			}
			return t.rebuild(inner, field.Type())
		})
	case *types.Slice:
		items := &interp.Items{}
		for _, item := range o.Items {
			items.List = append(items.List, t.rebuild(item, u.Elem()))
		}
		return t.m.NewSlice(typ, items)
	case *types.Signature:
		if fn := t.program.FunctionAt(o.Func); fn != nil && fn.Signature.Recv() == nil && types.Identical(fn.Signature, u) {
			return &interp.Closure{Func: fn}
		}
	case *types.Basic:
		return constantOf(o.Constant)
	}
	return interp.Opaque(typ)
}

// constantOf returns the value of a string, bool or integer that is given as Go source.
func constantOf(text string) interp.Value {
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, text)
	if err != nil || result.Value == nil {
		return &interp.Symbol{}
	}
	return interp.Constant(result.Value, result.Type)
}

package trace

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// unpack returns the Go value of type typ that the framework makes of a member.
func (t *Tracer) unpack(member interp.Value, typ types.Type, depth int) interp.Value {
	return t.m.Each(member, func(one interp.Value) interp.Value {
		v, _ := one.(*value)
		return t.unpackValue(v, typ, depth)
	})
}

func (t *Tracer) unpackValue(v *value, typ types.Type, depth int) interp.Value {
	view := t.program.View(typ)
	switch {
	case v == nil:
		return interp.Opaque(typ)
	case view.Implements(gotype.ValueConverter) || depth > 100:
		t.use(v, HandsOn)
		return interp.Opaque(typ)
	case view.Implements(gotype.AttrValue) && isGenerated(typ):
		generated := *v
		generated.fields = t.modelFields(typ)
		return &generated
	case view.Implements(gotype.AttrValue) && pointee(typ) == typ:
		return v
	case v.null == interp.Bool(true) && view.Kind() != reflect.Struct:
		return interp.ZeroOf(typ, token.NoPos)
	}
	if _, hasNil := interp.ZeroOf(typ, token.NoPos).(interp.Nil); !hasNil && v.input != nil {
		t.run.refusesNull[v.declared] = true
	}
	var whole interp.Value
	switch u := typ.Underlying().(type) {
	case *types.Struct:
		return t.unpackStruct(v, typ, depth)
	case *types.Pointer:
		refused := t.run.refusesNull[v.declared]
		whole = t.m.New(u.Elem(), t.unpack(v, u.Elem(), depth+1))
		t.run.refusesNull[v.declared] = refused
	case *types.Slice:
		whole = t.m.NewSlice(typ, &interp.Items{List: []interp.Value{t.unpack(v.member(v.decoded.Elem()), u.Elem(), depth+1)}, Open: true, Length: v.measure()})
	case *types.Map:
		whole = t.m.NewMap(typ, &interp.Entries{Others: []interp.Value{t.unpack(v.member(v.decoded.Elem()), u.Elem(), depth+1)}, Open: true, Length: v.measure()})
	case *types.Basic:
		// We do not see what becomes of a plain Go value.
		t.use(v, HandsOn)
		if v.decoded != nil && v.decoded.Kind.HasMembers() {
			return interp.Opaque(typ)
		}
		return v.measure()
	default:
		t.use(v, HandsOn)
		return interp.FromOutside(typ)
	}
	return interp.Choose(v.null, interp.Nil{}, whole)
}

func (t *Tracer) unpackStruct(v *value, typ types.Type, depth int) interp.Value {
	// The fields come in the order of their declarations, so each is filled in its turn.
	left := t.modelFields(typ)
	var fill func(typ types.Type, at []int) interp.Value
	fill = func(typ types.Type, at []int) interp.Value {
		return interp.NewStruct(typ, func(field *types.Var, i int) interp.Value {
			here := append(slices.Clip(at), i)
			switch {
			case len(left) == 0 || len(left[0].Index) < len(here) || !slices.Equal(left[0].Index[:len(here)], here):
				return nil
			case len(left[0].Index) > len(here):
				return fill(field.Type(), here)
			}
			member := v.member(v.decoded.Child(left[0].Attribute))
			left = left[1:]
			return t.unpack(member, field.Type(), depth+len(here))
		})
	}
	return fill(typ, nil)
}

// withNilsIf returns a struct whose pointers are nil where a condition holds, as they stay when
// a null is read into it.
func (t *Tracer) withNilsIf(condition, filled interp.Value, typ types.Type) interp.Value {
	return interp.NewStruct(typ, func(field *types.Var, i int) interp.Value {
		if pointee(field.Type()) != field.Type() {
			return interp.Choose(condition, interp.Nil{}, t.m.Field(filled, typ, i))
		}
		return t.m.Field(filled, typ, i)
	})
}

package trace

import (
	"cmp"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// read records that v is converted into what target, which an interface holds,
// points to. It fills that with the parts of v.
func (t *Tracer) read(c usage.Conversion, v *value, target interp.Value) {
	t.m.Split(target, func(target interp.Value) interp.Value {
		boxed, ok := target.(*interp.Boxed)
		if !ok {
			t.checked(unknownGoType)
			t.m.Forget(target)
			return interp.Nil{}
		}
		typ := pointee(boxed.Type)
		c.GoType, c.NotPointer = t.program.View(typ), typ == boxed.Type
		knowsType := v != nil && v.decoded != nil && !isOpen(v.decoded) && v.decoded.Kind != tree.Missing
		switch {
		case c.NotPointer:
			t.checked("")
		case !knowsType:
			t.checked(unknownType)
			t.m.Store(boxed.Value, typ, interp.Opaque(typ))
			return interp.Nil{}
		default:
			t.checked("")
			c.Decoded, c.Declared, c.Built = v.decoded, cmp.Or(v.declared, v.decoded), v.declared == nil && isBuilt(v.decoded)
			if v.input != nil {
				t.guards(v.input, &c)
			}
			if c.Built {
				// The model rules would take an object that we cannot see for an empty one.
				c.Decoded = blankOpenObjects(v.decoded)
				c.Declared = c.Decoded
			}
			t.m.Store(boxed.Value, typ, t.unpack(v, typ, 0))
		}
		// A lone attr.Value takes any type.
		if c.NotPointer || !types.IsInterface(typ) {
			t.code.Conversions = append(t.code.Conversions, c)
		}
		return interp.Nil{}
	})
}

// isBuilt reports whether n is part of a type that the code made, and of no schema.
func isBuilt(n *tree.Node) bool {
	for n.Parent != nil {
		n = n.Parent
	}
	return n.Role != tree.Root
}

func blankOpenObjects(shape *tree.Node) *tree.Node {
	out := copyOf(shape, "")
	out.Link()
	out.Each(func(n *tree.Node) {
		if isOpen(n) {
			n.Kind = tree.Missing
		}
	})
	return &out
}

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
	case v == nil || view.Implements(gotype.ValueConverter) || depth > 100:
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
	var whole interp.Value
	switch u := typ.Underlying().(type) {
	case *types.Struct:
		return t.unpackStruct(v, typ, depth)
	case *types.Pointer:
		whole = t.m.New(u.Elem(), t.unpack(v, u.Elem(), depth+1))
	case *types.Slice:
		whole = t.m.NewSlice(typ, &interp.Items{List: []interp.Value{t.unpack(v.member(v.decoded.Elem()), u.Elem(), depth+1)}, Open: true})
	case *types.Map:
		whole = t.m.NewMap(typ, &interp.Entries{Others: []interp.Value{t.unpack(v.member(v.decoded.Elem()), u.Elem(), depth+1)}, Open: true})
	default:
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

func (t *Tracer) valueAs(c interp.Call) interp.Value {
	v := t.m.Resolve(c.Args[1])
	if boxed, ok := v.(*interp.Boxed); ok {
		v = t.m.Resolve(boxed.Value)
	}
	given, _ := v.(*value)
	t.read(usage.Conversion{Site: t.site(c)}, given, c.Args[2])
	return interp.Opaque(c.Result)
}

func (t *Tracer) objectAs(c interp.Call) interp.Value {
	option := func(name string) interp.Value {
		return t.m.FieldNamed(c.Args[3], c.Func.Signature().Params().At(2).Type(), name)
	}
	t.forEach(c.Args[0], func(v interp.Value) {
		t.readValue(c, v, option("UnhandledNullAsEmpty"), option("UnhandledUnknownAsEmpty"))
	})
	return interp.Opaque(c.Result)
}

func (t *Tracer) elementsAs(c interp.Call) interp.Value {
	t.forEach(c.Args[0], func(v interp.Value) { t.readValue(c, v, c.Args[3], c.Args[3]) })
	return interp.Opaque(c.Result)
}

// readValue is As or ElementsAs, with its options.
func (t *Tracer) readValue(c interp.Call, receiver, allowsNull, allowsUnknown interp.Value) {
	// An option that we cannot see may be on.
	isOn := func(option interp.Value) bool { return t.m.Resolve(option) != interp.Bool(false) }
	conversion := usage.Conversion{Site: t.site(c), AllowsNull: isOn(allowsNull), AllowsUnknown: isOn(allowsUnknown)}
	v, _ := receiver.(*value)
	if v != nil {
		// The call is the base value's, which checks no Go type at the top.
		v.test()
		if t.m.Can(v.isKnown()) == interp.Never && v.input == nil {
			// Nothing inside a null is converted.
			t.checked("")
			t.m.Forget(c.Args[2])
			return
		}
	}
	t.read(conversion, v, c.Args[2])
}

package trace

import (
	"cmp"
	"go/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// read converts v into what target, which an interface holds, points to.
func (t *Tracer) read(c usage.Conversion, v *value, target interp.Value) {
	t.forEach(target, func(target interp.Value) {
		boxed, ok := target.(*interp.Boxed)
		if !ok {
			t.checked(unknownGoType)
			t.useIfKnown(v)
			t.m.Forget(target)
			return
		}
		typ, e := pointee(boxed.Type), Conversion{Scene: Scene{t}, Conversion: c}
		e.GoType, e.NotPointer = t.program.View(typ), typ == boxed.Type
		switch {
		case e.NotPointer:
			t.checked("")
			t.run.watcher.See(e)
			return
		case v == nil || v.decoded == nil || isOpen(v.decoded) || v.decoded.Kind == tree.Missing:
			t.checked(unknownType)
			t.useIfKnown(v)
			t.m.Store(boxed.Value, typ, interp.Opaque(typ))
			return
		}
		t.checked("")
		e.Decoded, e.Declared, e.Built = v.decoded, cmp.Or(v.declared, v.decoded), v.declared == nil && isBuilt(v.decoded)
		if e.from = v.input; v.input != nil {
			e.Input, e.ByPath = &v.input.Input, v.byPath
			if uses := t.run.uses; uses != nil && v.input.Source == lifecycle.Config {
				uses.ConfigRead = cmp.Or(uses.ConfigRead, c.Position)
			}
		}
		if e.Built {
			// The model rules would take an object that we cannot see for an empty one.
			e.Decoded = blankOpenObjects(v.decoded)
			e.Declared = e.Decoded
		}
		// A lone attr.Value takes any type.
		if !types.IsInterface(typ) {
			t.run.watcher.See(e)
		} else if !e.GoType.Implements(gotype.AttrValue) {
			t.refuses(Refusal{Site: e.Site, For: PointerToInterface, GoType: e.GoType})
			t.m.Forget(target)
			return
		}
		t.m.Store(boxed.Value, typ, t.unpack(v, typ, 0))
		if _, isStruct := typ.Underlying().(*types.Struct); isStruct && v.input != nil && v.declared.Parent != nil && !e.GoType.Implements(gotype.AttrValue) {
			t.m.Store(boxed.Value, typ, t.withNilsIf(v.null, t.m.Load(boxed.Value, typ), typ))
		}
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
	conversion := usage.Conversion{Site: t.site(c), OfElements: c.Func.Name() == "ElementsAs", AllowsNull: isOn(allowsNull), AllowsUnknown: isOn(allowsUnknown)}
	v, _ := receiver.(*value)
	if v != nil {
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

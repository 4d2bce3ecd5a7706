package trace

import (
	"go/types"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// typeValue is an attr.Type that the framework gave, for a value or for a part of a schema.
type typeValue struct {
	interp.Foreign
	tracer *Tracer
	shape  *tree.Node
	// attrTypes is an object's map, once the code has it and so may change it.
	attrTypes interp.Value
}

func (t *Tracer) typeValue(shape *tree.Node) *typeValue { return &typeValue{tracer: t, shape: shape} }

// Field gives the members of one of the framework's own types.
func (v *typeValue) Field(field *types.Var) interp.Value {
	switch {
	case frameworkPackage(field) == "":
	case field.Name() == "ElemType":
		return v.tracer.typeMethod("ElementType", field.Type(), v.shape)
	case field.Name() == "AttrTypes":
		if v.attrTypes == nil {
			v.attrTypes = v.tracer.typeMethod("AttributeTypes", field.Type(), v.shape)
		}
		return v.attrTypes
	}
	return nil
}

// typeMethod returns what the named method of a type gives, or nil if we cannot tell.
func (t *Tracer) typeMethod(name string, result types.Type, shape *tree.Node) interp.Value {
	switch {
	case shape == nil || isOpen(shape):
	case name == "ElementType" && shape.Elem() != nil:
		return t.typeValue(shape.Elem().Decoded())
	case name == "AttributeTypes" && shape.Kind == tree.Object:
		entries := &interp.Entries{}
		for i := range shape.Children {
			entries.List = append(entries.List, interp.Entry{Key: interp.Str(shape.Children[i].Name), Value: t.typeValue(shape.Children[i].Decoded())})
		}
		return t.m.NewMap(result, entries)
	}
	return nil
}

// declaredType answers GetType or Type for a schema, or a part of one, that the code has built.
func (t *Tracer) declaredType(c interp.Call) interp.Value {
	shape := t.declaredNode(c.Args[0], c.Func.Signature().Recv().Type(), 0)
	if shape.Kind == tree.Missing {
		return nil
	}
	shape.Link()
	return t.typeValue(&shape)
}

// declaredNode returns the type of an attribute, block, nested object or schema.
// The framework's packages all use the same names for them and their fields.
func (t *Tracer) declaredNode(v interp.Value, typ types.Type, depth int) tree.Node {
	if boxed, ok := t.m.Resolve(v).(*interp.Boxed); ok {
		v, typ = boxed.Value, boxed.Type
	}
	if pointee(typ) != typ {
		v, typ = t.m.Load(v, pointee(typ)), pointee(typ)
	}
	_, name, ours := strings.Cut(frameworkType(typ), "schema.")
	if !ours || types.IsInterface(typ) || depth > maxTypeDepth {
		return copyOf(nil, "")
	}
	has := func(field string) bool { return interp.FieldIndex(typ, field) >= 0 }
	get := func(field string) interp.Value { return t.m.Resolve(t.m.FieldNamed(v, typ, field)) }
	kind := tree.KindNamed(strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, "Attribute"), "Block"), "Nested"))
	switch {
	case has("CustomType") && get("CustomType") != interp.Nil{}:
		return t.shapeNode(get("CustomType"), "", depth+1)
	case has("AttributeTypes"):
		return t.objectNode(get("AttributeTypes"), depth)
	case has("ElementType"):
		return *newShape(kind, t.shapeNode(get("ElementType"), "", depth+1))
	case has("NestedObject"):
		object := typ.Underlying().(*types.Struct).Field(interp.FieldIndex(typ, "NestedObject"))
		return *newShape(kind, t.declaredNode(get("NestedObject"), object.Type(), depth+1))
	case !has("Attributes"):
		return *newShape(kind)
	}
	var children []tree.Node
	for _, field := range slices.DeleteFunc([]string{"Attributes", "Blocks"}, func(field string) bool { return !has(field) }) {
		entries := t.m.EntriesOf(get(field))
		if !t.isComplete(entries) {
			return *openShape(tree.Object)
		}
		for _, e := range entries.List {
			name, _ := e.Key.(interp.Str)
			child := t.declaredNode(e.Value, types.Typ[types.Invalid], depth+1)
			child.Name = string(name)
			children = append(children, child)
		}
	}
	return *newShape(tree.Object, children...)
}

// isComplete reports whether a map has the same known keys on every path.
func (t *Tracer) isComplete(entries *interp.Entries) bool {
	return !entries.Open && !slices.ContainsFunc(entries.List, func(e interp.Entry) bool {
		return slices.Contains(t.m.Alternatives(e.Value), interp.Value(interp.Absent{}))
	})
}

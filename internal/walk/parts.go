package walk

import (
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// parts is what a type says of its members, short of building its Terraform
// type. The kind is Missing for a type that has no members or tells of none.
type parts struct {
	kind Kind
	// elem is a collection's element type, or a tuple itself. A field for the
	// members of a tuple would make parts too large to stay in registers.
	elem  attr.Type
	attrs map[string]attr.Type
}

// elems returns the members of a tuple.
func (p parts) elems() []attr.Type {
	if p.kind != Tuple {
		return nil
	}
	return p.elem.(attr.TypeWithElementTypes).ElementTypes()
}

func partsOf(t attr.Type) parts {
	switch t := t.(type) {
	case basetypes.ObjectType:
		return parts{kind: Object, attrs: t.AttrTypes}
	case attr.TypeWithAttributeTypes:
		// AttributeTypes copies the map.
		if v := embeddedBase(t); v.IsValid() && v.CanInterface() {
			if base, _ := reflect.TypeAssert[basetypes.ObjectType](v); len(base.AttrTypes) > 0 {
				return parts{kind: Object, attrs: base.AttrTypes}
			}
		}
		return parts{kind: Object, attrs: t.AttributeTypes()}
	case attr.TypeWithElementType:
		return parts{kind: collectionKind(t), elem: t.ElementType()}
	case attr.TypeWithElementTypes:
		return parts{kind: Tuple, elem: t}
	}
	return parts{}
}

// tryPartsOf is partsOf for a type whose methods may panic, such as a nil pointer.
func tryPartsOf(t attr.Type) parts {
	p, _ := safe.Get(func() parts {
		p := partsOf(t)
		p.elems() // A tuple that panics must do so here.
		return p
	})
	return p
}

// all reports whether ok holds for every member.
func (p parts) all(ok func(attr.Type) bool) bool {
	if p.kind.IsCollection() {
		return ok(p.elem)
	}
	for _, t := range p.attrs {
		if !ok(t) {
			return false
		}
	}
	return !slices.ContainsFunc(p.elems(), func(t attr.Type) bool { return !ok(t) })
}

var (
	objectType = reflect.TypeFor[basetypes.ObjectType]()
	listType   = reflect.TypeFor[basetypes.ListType]()
	setType    = reflect.TypeFor[basetypes.SetType]()
)

func collectionKind(t attr.Type) Kind {
	_, isList := t.(basetypes.ListTypable)
	_, isSet := t.(basetypes.SetTypable)
	if isList && isSet {
		v := embeddedBase(t)
		isList = !v.IsValid() || v.Type() != setType
	}
	switch {
	case isList:
		return List
	case isSet:
		return Set
	}
	return Map
}

// embeddedBase returns the framework's object, list or set type that t embeds,
// following the first embedded struct at each level.
func embeddedBase(t attr.Type) reflect.Value {
	v := reflect.Indirect(reflect.ValueOf(t))
	for i := 0; v.Kind() == reflect.Struct && i < v.NumField(); i++ {
		f := v.Field(i)
		switch ft := f.Type(); {
		case ft == objectType || ft == listType || ft == setType:
			return f
		case f.Kind() == reflect.Struct && v.Type().Field(i).Anonymous:
			v, i = f, -1
		}
	}
	return reflect.Value{}
}

// embeddedType returns the type that t embeds as an interface, or nil.
func embeddedType(t attr.Type) attr.Type {
	v := reflect.Indirect(reflect.ValueOf(t))
	for i := 0; v.Kind() == reflect.Struct && i < v.NumField(); i++ {
		if v.Field(i).Kind() == reflect.Interface && v.Type().Field(i).Anonymous {
			if inner, ok := readable(v, i).Interface().(attr.Type); ok {
				return inner
			}
		}
	}
	return nil
}

package tree

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/embedded"
)

// Parts is what a type says of its members, short of building its Terraform
// type. The kind is Missing for a type that has no members or tells of none.
type Parts struct {
	Kind Kind
	// Elem is a collection's element type, or a tuple itself. A field for the
	// members of a tuple would make Parts too large to stay in registers.
	Elem  attr.Type
	Attrs map[string]attr.Type
}

// Elems returns the members of a tuple.
func (p Parts) Elems() []attr.Type {
	if p.Kind != Tuple {
		return nil
	}
	return p.Elem.(attr.TypeWithElementTypes).ElementTypes()
}

// All reports whether ok holds for every member.
func (p Parts) All(ok func(attr.Type) bool) bool {
	if p.Kind.IsCollection() {
		return ok(p.Elem)
	}
	for _, t := range p.Attrs {
		if !ok(t) {
			return false
		}
	}
	return !slices.ContainsFunc(p.Elems(), func(t attr.Type) bool { return !ok(t) })
}

// BaseParts returns the members of v if it is the framework's own object, list,
// set or map type.
func BaseParts(v reflect.Value) Parts {
	switch v.Type() {
	case objectType:
		t, _ := reflect.TypeAssert[basetypes.ObjectType](v)
		return Parts{Kind: Object, Attrs: t.AttrTypes}
	case listType:
		t, _ := reflect.TypeAssert[basetypes.ListType](v)
		return Parts{Kind: List, Elem: t.ElemType}
	case setType:
		t, _ := reflect.TypeAssert[basetypes.SetType](v)
		return Parts{Kind: Set, Elem: t.ElemType}
	case mapType:
		t, _ := reflect.TypeAssert[basetypes.MapType](v)
		return Parts{Kind: Map, Elem: t.ElemType}
	}
	return Parts{}
}

var (
	objectType = reflect.TypeFor[basetypes.ObjectType]()
	listType   = reflect.TypeFor[basetypes.ListType]()
	setType    = reflect.TypeFor[basetypes.SetType]()
	mapType    = reflect.TypeFor[basetypes.MapType]()
)

// partsOf returns the members of t. It gives none for a type whose methods
// panic, such as a nil pointer.
func partsOf(t attr.Type) (p Parts) {
	_, isObject := t.(attr.TypeWithAttributeTypes)
	_, isCollection := t.(attr.TypeWithElementType)
	if isObject || isCollection {
		// The embedded type comes first, because AttributeTypes copies its map.
		embedded.Search(reflect.ValueOf(t), func(f embedded.Field) embedded.Verb {
			if !f.IsValid() || f.BehindInterface {
				return embedded.Skip
			}
			if p = BaseParts(f.Value); p.Kind == Missing {
				return embedded.Enter
			}
			return embedded.Stop
		})
		if len(p.Attrs) > 0 || p.Elem != nil {
			return p
		}
	}
	p, _ = safe.Get(func() Parts {
		switch t := t.(type) {
		case attr.TypeWithAttributeTypes:
			return Parts{Kind: Object, Attrs: t.AttributeTypes()}
		case attr.TypeWithElementType:
			return Parts{Kind: cmp.Or(p.Kind, collectionKind(t)), Elem: t.ElementType()}
		case attr.TypeWithElementTypes:
			t.ElementTypes() // A tuple that panics must do so here.
			return Parts{Kind: Tuple, Elem: t}
		}
		return Parts{}
	})
	return p
}

func collectionKind(t attr.Type) Kind {
	switch t.(type) {
	case basetypes.ListTypable:
		return List
	case basetypes.SetTypable:
		return Set
	}
	return Map
}

// hiddenParts returns the members of a type that t embeds as an interface. That
// hides them, but TerraformType will reach them. It fails if t embeds itself.
func hiddenParts(t attr.Type) (p Parts, ok bool) {
	if t == nil || IsBase(t) {
		return p, true
	}
	f, _ := embedded.Search(reflect.ValueOf(t), func(f embedded.Field) embedded.Verb {
		if f.IsValid() && f.Declared.Kind() == reflect.Interface {
			inner, _ := f.Interface().(attr.Type)
			p = partsOf(inner)
		}
		if p.Kind != Missing || f.Depth > MaxLevels {
			return embedded.Stop
		}
		return embedded.Enter
	})
	return p, f.Depth <= MaxLevels
}

// isNil reports whether t is a nil pointer, or embeds a nil type.
func isNil(t attr.Type) bool {
	_, found := embedded.Search(reflect.ValueOf(t), func(f embedded.Field) embedded.Verb {
		if f.IsValid() {
			return embedded.Enter
		}
		return embedded.Stop
	})
	return found || t == nil
}

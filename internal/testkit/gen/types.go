package gen

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
)

func (n *Node) isCustom() bool {
	return n.style != base && (n.kind >= tree.List || n.kind == tree.String || n.kind == tree.Int64 || n.kind == tree.Dynamic)
}

// builder turns a tree and its mutations into the framework's types.
type builder struct {
	mutations []Mutation
	spelling  Spelling
}

// mistakeAt returns the mutation of n that shows in the custom type of in. With
// a nil in, it returns one that shows in the declaration.
func (b builder) mistakeAt(n, in *Node) Mutation {
	for _, m := range b.mutations {
		inTypes := slices.Index(Mistakes, m.Mistake) < slices.Index(Mistakes, NilChild)
		if m.Target == n && (!inTypes || in != nil && (m.in == in || m.in == nil && (in != n || m.fitsAtTop()))) {
			return m
		}
	}
	return Mutation{}
}

// typeOf returns n as the custom type of in has it, or as it is declared.
func (b builder) typeOf(n, in *Node) attr.Type {
	m := b.mistakeAt(n, in)
	kind, custom := n.kind, n.isCustom() && (in == nil || in == n || !in.usesBase)
	switch m.Mistake {
	case NilElement:
		return nil
	case Dynamic:
		kind = tree.Dynamic
	case NumberKind:
		kind, custom = m.otherNumber(), false
	case ListForSet:
		if kind = tree.List + tree.Set - kind; in == n {
			return fixture.Dual(b.typeOf(n.children[0], in))
		}
	case Retype:
		others := []attr.Type{types.StringType, types.BoolType, types.DynamicType, types.MapType{ElemType: builder{}.typeOf(n, in)}}
		others = slices.DeleteFunc(others, func(t attr.Type) bool { return t == kind.Base() })
		return others[m.Variant%len(others)]
	}

	t := b.baseType(n, in, kind)
	switch object, isObject := t.(types.ObjectType); {
	case !custom:
		return t
	case m.Mistake == Contract:
		return flaws[m.Variant](t)
	case isObject && n.style == generated:
		return fixture.Generated(object.AttrTypes)
	case isObject && n.style == generic:
		for _, s := range structTypes {
			if object.Equal(types.ObjectType{AttrTypes: s.AttributeTypes()}) {
				return s
			}
		}
	}
	return withTrait[fixture.Sound](t)
}

func (b builder) baseType(n, in *Node, kind tree.Kind) attr.Type {
	switch kind {
	case tree.List:
		return types.ListType{ElemType: b.typeOf(n.children[0], in)}
	case tree.Set:
		return types.SetType{ElemType: b.typeOf(n.children[0], in)}
	case tree.Map:
		return types.MapType{ElemType: b.typeOf(n.children[0], in)}
	case tree.Tuple:
		var tuple types.TupleType
		for _, child := range n.children {
			tuple.ElemTypes = append(tuple.ElemTypes, b.typeOf(child, in))
		}
		return tuple
	case tree.Object:
		members := fixture.Attrs{}
		for _, child := range n.children {
			switch b.mistakeAt(child, in).Mistake {
			case Drop:
			case Misspell:
				members[child.name[1:]] = b.typeOf(child, in)
			default:
				members[child.name] = b.typeOf(child, in)
			}
		}
		if b.mistakeAt(n, in).Mistake == Add {
			members["extra"] = types.StringType
		}
		return types.ObjectType{AttrTypes: members}
	}
	return kind.Base()
}

var flaws = []func(attr.Type) attr.Type{
	withTrait[fixture.InheritsEqual], withTrait[fixture.InheritsValueFromTerraform], withTrait[fixture.InheritsValueFrom],
	withTrait[fixture.ValueInheritsType], withTrait[fixture.ValueLosesMembers], withTrait[fixture.ValueInheritsEqual], withTrait[fixture.LosesNull],
}

const losesNull = 6

func withTrait[T fixture.Trait](t attr.Type) attr.Type {
	switch t := t.(type) {
	case basetypes.StringType:
		return fixture.StringType[T]{}
	case basetypes.Int64Type:
		return fixture.Int64Type[T]{}
	case basetypes.DynamicType:
		return fixture.DynamicType{}
	case basetypes.ListType:
		return fixture.ListType[T]{ListType: t}
	case basetypes.SetType:
		return fixture.SetType[T]{SetType: t}
	case basetypes.MapType:
		return fixture.MapType[T]{MapType: t}
	case basetypes.ObjectType:
		return fixture.ObjectType[T]{ObjectType: t}
	}
	return t
}

type (
	first struct {
		First types.String `tfsdk:"first"`
	}
	both[T attr.Value] struct {
		First  types.String `tfsdk:"first"`
		Second T            `tfsdk:"second"`
	}
	misspelt struct {
		First  types.String `tfsdk:"first"`
		Second types.String `tfsdk:"econd"`
	}
	grown struct {
		First  types.String `tfsdk:"first"`
		Second types.String `tfsdk:"second"`
		Extra  types.String `tfsdk:"extra"`
	}
)

// structTypes holds a generic type for the sound struct and for mutations of it.
var structTypes = []attr.TypeWithAttributeTypes{
	fixture.Struct[both[types.String]](), fixture.Struct[both[types.Bool]](), fixture.Struct[first](), fixture.Struct[misspelt](), fixture.Struct[grown](),
}

package gen

import (
	"context"
	"maps"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
)

// Spelling is a way to write the same schema.
type Spelling uint8

// The spellings.
const (
	Plain Spelling = iota
	Pointer
	Embedded
)

// Schema builds the schema of a tree.
func Schema(root *Node, mutations []Mutation, spelling Spelling) schema.Schema {
	attributes, blocks := builder{mutations, spelling}.declarations(root)
	return schema.Schema{Attributes: attributes, Blocks: blocks}
}

func (b builder) declarations(n *Node) (map[string]schema.Attribute, map[string]schema.Block) {
	attributes, blocks := map[string]schema.Attribute{}, map[string]schema.Block{}
	for _, child := range n.children {
		switch isNil := b.mistakeAt(child, nil).Mistake == NilChild; {
		case child.role == tree.Block && isNil:
			blocks[child.name] = nil
		case child.role == tree.Block:
			blocks[child.name] = b.block(child)
		case isNil:
			attributes[child.name] = nil
		default:
			attributes[child.name] = b.attribute(child)
		}
	}
	return attributes, blocks
}

// customType returns the CustomType of a declaration, or nil.
func customType[T attr.Type](b builder, n *Node) (t T) {
	if n.isCustom() {
		t, _ = b.typeOf(n, n).(T)
	}
	return t
}

type (
	singleBlock struct{ schema.SingleNestedBlock }
	listBlock   struct{ schema.ListNestedBlock }
	setBlock    struct{ *schema.SetNestedBlock }
)

func (b builder) block(n *Node) schema.Block {
	if n.kind == tree.Object {
		block := schema.SingleNestedBlock{CustomType: customType[basetypes.ObjectTypable](b, n)}
		block.Attributes, block.Blocks = b.declarations(n)
		return []schema.Block{block, &block, singleBlock{block}}[b.spelling]
	}
	object := schema.NestedBlockObject{CustomType: customType[basetypes.ObjectTypable](b, n.children[0])}
	object.Attributes, object.Blocks = b.declarations(n.children[0])
	if n.kind == tree.List {
		block := schema.ListNestedBlock{CustomType: customType[basetypes.ListTypable](b, n), NestedObject: object}
		return []schema.Block{block, &block, &listBlock{block}}[b.spelling]
	}
	block := schema.SetNestedBlock{CustomType: customType[basetypes.SetTypable](b, n), NestedObject: object}
	return []schema.Block{block, &block, setBlock{&block}}[b.spelling]
}

type (
	stringAttribute struct{ schema.StringAttribute }
	listAttribute   struct{ *schema.ListAttribute }
	objectAttribute struct{ schema.ObjectAttribute }
	singleAttribute struct{ schema.SingleNestedAttribute }
	listNested      struct{ schema.ListNestedAttribute }
	setNested       struct{ *schema.SetNestedAttribute }
)

var (
	plainAttributes = map[tree.Kind]schema.Attribute{
		tree.Bool: schema.BoolAttribute{}, tree.String: schema.StringAttribute{}, tree.Dynamic: schema.DynamicAttribute{},
		tree.Int32: schema.Int32Attribute{}, tree.Int64: schema.Int64Attribute{}, tree.Float32: schema.Float32Attribute{},
		tree.Float64: schema.Float64Attribute{}, tree.Number: schema.NumberAttribute{},
		tree.List: schema.ListAttribute{}, tree.Set: schema.SetAttribute{}, tree.Map: schema.MapAttribute{}, tree.Object: schema.ObjectAttribute{},
	}
	nestedAttributes = map[tree.Kind]schema.Attribute{
		tree.List: schema.ListNestedAttribute{}, tree.Set: schema.SetNestedAttribute{}, tree.Map: schema.MapNestedAttribute{}, tree.Object: schema.SingleNestedAttribute{},
	}
)

// attribute sets fields by name, since the sixteen structs share no way to set them.
func (b builder) attribute(n *Node) schema.Attribute {
	m, kind, zero := b.mistakeAt(n, nil), n.kind, plainAttributes
	if m.Mistake == Dynamic {
		kind = tree.Dynamic
	} else if n.role == tree.Nested {
		zero = nestedAttributes
	}
	a := reflect.New(reflect.TypeOf(zero[kind]))
	set := func(field string, value any) {
		if value != nil {
			a.Elem().FieldByName(field).Set(reflect.ValueOf(value))
		}
	}
	set("Required", n.flag == required)
	set("Optional", n.flag == optional || n.flag == optionalComputed)
	set("Computed", n.flag >= optionalComputed)
	set("CustomType", customType[attr.Type](b, n))
	switch {
	case n.role == tree.Nested && kind == tree.Object:
		attributes, _ := b.declarations(n)
		set("Attributes", attributes)
	case n.role == tree.Nested:
		attributes, _ := b.declarations(n.children[0])
		set("NestedObject", schema.NestedAttributeObject{Attributes: attributes, CustomType: customType[basetypes.ObjectTypable](b, n.children[0])})
	case n.undeclared:
	case kind == tree.Object:
		set("AttributeTypes", b.baseType(n, nil, kind).(types.ObjectType).AttrTypes)
	case kind.IsCollection():
		set("ElementType", b.typeOf(n.children[0], nil))
	}
	switch m.Mistake {
	case Default:
		set("Default", defaultOf(n, a.Interface().(schema.Attribute).GetType(), m.Variant%2 == 0))
	case Contract:
		if m.Variant == losesNull && kind == tree.String {
			set("Validators", []validator.String{stringvalidator.LengthAtLeast(1)})
		}
	case Validator:
		set("Validators", []validator.String{validatorOf(n, m.Variant)})
	}

	switch a := a.Interface().(schema.Attribute); b.spelling {
	case Pointer:
		return a
	case Embedded:
		return embed(a)
	}
	return a.Elem().Interface().(schema.Attribute)
}

func embed(pointer schema.Attribute) schema.Attribute {
	switch a := pointer.(type) {
	case *schema.StringAttribute:
		return stringAttribute{*a}
	case *schema.ListAttribute:
		return listAttribute{a}
	case *schema.ObjectAttribute:
		return &objectAttribute{*a}
	case *schema.SingleNestedAttribute:
		return singleAttribute{*a}
	case *schema.ListNestedAttribute:
		return listNested{*a}
	case *schema.SetNestedAttribute:
		return setNested{a}
	}
	return pointer
}

// defaultOf returns a default for n, of its type t or of another.
func defaultOf(n *Node, t attr.Type, wrong bool) defaults.Describer {
	ctx := context.Background()
	if n.kind == tree.String {
		return stringdefault.StaticString("a")
	}
	if collection, ok := t.(attr.TypeWithElementType); ok && wrong {
		t = types.ListType{ElemType: t}
	} else if ok {
		t = types.ListType{ElemType: collection.ElementType()}
	} else {
		members := maps.Clone(t.(attr.TypeWithAttributeTypes).AttributeTypes())
		if t = (types.ObjectType{AttrTypes: members}); wrong {
			members["extra"] = types.StringType
		}
	}
	v, err := t.ValueFromTerraform(ctx, fixture.Sample("", t.TerraformType(ctx), 0))
	if err != nil {
		panic(err)
	} else if list, ok := v.(types.List); ok {
		return listdefault.StaticValue(list)
	}
	return objectdefault.StaticValue(v.(types.Object))
}

// validatorOf returns a validator whose path leads to n itself, which satisfies
// it, or astray.
func validatorOf(n *Node, variant int) validator.String {
	up := path.MatchRelative().AtParent()
	return stringvalidator.AlsoRequires([]path.Expression{
		up.AtName(n.name + "s"), up.AtName(n.name), path.MatchRoot("nowhere"), path.MatchRelative().AtName(n.name),
		up.AtAnyListIndex(), up.AtParent().AtName("nowhere"), n.expression(),
	}[variant])
}

func (n *Node) expression() path.Expression {
	switch parent := n.parent; {
	case parent.parent == nil:
		return path.MatchRoot(n.name)
	case parent.kind == tree.List:
		return parent.expression().AtAnyListIndex()
	case parent.kind == tree.Set:
		return parent.expression().AtAnySetValue()
	case parent.kind == tree.Map:
		return parent.expression().AtAnyMapKey()
	}
	return n.parent.expression().AtName(n.name)
}

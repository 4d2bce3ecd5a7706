package baseline

import (
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

func newNode(name string, kind tree.Kind, role tree.Role, children ...tree.Node) tree.Node {
	if kind == tree.Object {
		slices.SortFunc(children, func(a, b tree.Node) int { return strings.Compare(a.Name, b.Name) })
	}
	return tree.Node{Name: name, Kind: kind, Role: role, Children: children, Facts: &tree.Facts{}}
}

func schemaOf(s *tfjson.Schema) *snapshot.Schema {
	root := newNode("", tree.Object, tree.Root, childrenOf(s.Block.Attributes, s.Block.NestedBlocks)...)
	return &snapshot.Schema{Root: &root, Version: int64(s.Version), Deprecated: s.Block.Deprecated}
}

func childrenOf(attributes map[string]*tfjson.SchemaAttribute, blocks map[string]*tfjson.SchemaBlockType) (children []tree.Node) {
	for name, a := range attributes {
		var n tree.Node
		if nested := a.AttributeNestedType; nested != nil {
			n = nest(name, tree.Nested, nested.NestingMode, childrenOf(nested.Attributes, nil))
		} else {
			n = typed(name, tree.Plain, a.AttributeType)
		}
		n.Facts.Flags = tree.Flags{Required: a.Required, Optional: a.Optional, Computed: a.Computed, WriteOnly: a.WriteOnly, Sensitive: a.Sensitive}
		n.Facts.Deprecated = a.Deprecated
		children = append(children, n)
	}
	for name, b := range blocks {
		n := nest(name, tree.Block, b.NestingMode, childrenOf(b.Block.Attributes, b.Block.NestedBlocks))
		n.Facts.Deprecated = b.Block.Deprecated
		children = append(children, n)
	}
	return children
}

func nest(name string, role tree.Role, mode tfjson.SchemaNestingMode, children []tree.Node) tree.Node {
	kind, isCollection := map[tfjson.SchemaNestingMode]tree.Kind{
		tfjson.SchemaNestingModeList: tree.List, tfjson.SchemaNestingModeSet: tree.Set, tfjson.SchemaNestingModeMap: tree.Map,
	}[mode]
	if isCollection {
		return newNode(name, kind, role, newNode("", tree.Object, tree.Element, children...))
	}
	return newNode(name, tree.Object, role, children...)
}

func typed(name string, role tree.Role, t cty.Type) tree.Node {
	var members []tree.Node
	switch {
	case t == cty.NilType:
		panic("no type")
	case t.IsCollectionType():
		kind := tree.Map
		if t.IsListType() {
			kind = tree.List
		} else if t.IsSetType() {
			kind = tree.Set
		}
		return newNode(name, kind, role, typed("", tree.Member, t.ElementType()))
	case t.IsObjectType():
		for name, member := range t.AttributeTypes() {
			members = append(members, typed(name, tree.Member, member))
		}
		return newNode(name, tree.Object, role, members...)
	case t.IsTupleType():
		for i, member := range t.TupleElementTypes() {
			members = append(members, typed(strconv.Itoa(i), tree.Member, member))
		}
		return newNode(name, tree.Tuple, role, members...)
	}
	return newNode(name, map[cty.Type]tree.Kind{cty.String: tree.String, cty.Bool: tree.Bool, cty.Number: tree.AnyNumber, cty.DynamicPseudoType: tree.Dynamic}[t], role)
}

func identityOf(resource string, identity *tfjson.IdentitySchema) *snapshot.Schema {
	var children []tree.Node
	for name, a := range identity.Attributes {
		n := typed(name, tree.Plain, a.IdentityType)
		n.Facts.Required, n.Facts.Optional = a.RequiredForImport, a.OptionalForImport
		children = append(children, n)
	}
	root := newNode("", tree.Object, tree.Root, children...)
	return &snapshot.Schema{Owner: finding.Owner{Kind: finding.Resource, Name: resource, Schema: finding.Identity}, Root: &root, Version: int64(identity.Version)}
}

func functionOf(signature *tfjson.FunctionSignature) *snapshot.Schema {
	s := &snapshot.Schema{Deprecated: signature.DeprecationMessage != ""}
	children := []tree.Node{typed("return", tree.Return, signature.ReturnType)}
	parameter := func(p *tfjson.FunctionParameter) snapshot.Parameter {
		children = append(children, typed(p.Name, tree.Plain, p.Type))
		return snapshot.Parameter{Name: p.Name, AllowNull: p.IsNullable}
	}
	for _, p := range signature.Parameters {
		s.Parameters = append(s.Parameters, parameter(p))
	}
	if signature.VariadicParameter != nil {
		p := parameter(signature.VariadicParameter)
		s.Variadic = &p
	}
	root := newNode("", tree.Object, tree.Root, children...)
	s.Root = &root
	return s
}

// Package screen makes the start-up check cheap. It passes the attributes that
// plainly have no fault which a serving rule looks for, and leaves every other to
// those rules. It never finds a fault, and no other rule may rely on it.
package screen

import (
	"context"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/embedded"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Screen keeps what it has learned of a provider's Go types. The zero value is ready.
type Screen struct {
	ctx   context.Context
	count int
	// scalars saves asking a type twice: even a scalar's TerraformType allocates.
	scalars []knownScalar
	// inherits tells, for a Go type, whether its TerraformType is that of the
	// base type which it embeds.
	inherits map[reflect.Type]bool
}

// Sift removes from a tree that Read gave each top-level attribute and block
// that passes. This is all that a correct provider pays for at start-up, so it
// builds no text, no paths and no Terraform types.
func (s *Screen) Sift(ctx context.Context, root *tree.Node) {
	s.ctx, s.count = ctx, 0
	doubtful := root.Children[:0]
	for i := range root.Children {
		n := &root.Children[i]
		if n.Type == nil && n.Kind != tree.Missing && !n.Kind.HasMembers() {
			continue
		}
		if sound, _ := safe.Get(func() bool { return s.top(n) }); !sound {
			doubtful = append(doubtful, *n)
		}
	}
	root.Children = doubtful
}

// top screens a top-level declaration. A list type on a set is the one
// difference that working providers have in numbers, so it is kept cheap.
func (s *Screen) top(n *tree.Node) bool {
	if n.IsPlain() || n.Type == nil || !n.Kind.IsCollection() {
		return s.declaration(n, false)
	}
	elem, p := n.Elem(), s.peek(n.Type)
	if p.Kind == n.Kind || !p.Kind.IsSequence() {
		return s.declaration(n, false)
	}
	if s.declaration(elem, true) && s.fits(elem, p.Elem) {
		n.Screened, elem.Children, elem.Type = true, nil, nil
	}
	return false
}

func (s *Screen) declaration(n *tree.Node, inCollection bool) bool {
	switch {
	case n.Role == tree.Member:
		return s.whole(n.Type, inCollection, 0)
	case n.Kind == tree.Missing:
		return false
	case !n.Kind.HasMembers():
		return (n.Kind != tree.Dynamic || !inCollection) && (n.Type == nil || s.scalar(n.Type) == n.Kind)
	case n.IsPlain() && n.Type != nil:
		if !s.whole(n.Type, inCollection, 0) {
			return false
		}
		if len(n.Children) == 0 {
			return s.peek(n.Type).Kind == n.Kind && n.Role == tree.Plain
		}
		return s.fits(n, n.Type)
	}
	for i := range n.Children {
		if !s.declaration(&n.Children[i], inCollection || n.Kind.IsCollection()) {
			return false
		}
	}
	return n.Type == nil || s.fits(n, n.Type)
}

// whole reports whether t has no missing type and no dynamic one in a collection.
func (s *Screen) whole(t attr.Type, inCollection bool, level int) bool {
	p := s.peek(t)
	if s.count++; level > tree.MaxLevels || s.count > tree.MaxAttributes || p.Kind == tree.Missing || p.Kind == tree.Dynamic && inCollection {
		return false
	}
	return p.All(func(member attr.Type) bool { return s.whole(member, inCollection || p.Kind.IsCollection(), level+1) })
}

// fits reports whether t has the shape that n declares.
func (s *Screen) fits(n *tree.Node, t attr.Type) bool {
	p := s.peek(t)
	if p.Kind != n.Kind || p.Kind == tree.Object && len(p.Attrs) != len(n.Children) {
		return false
	}
	for i := range n.Children {
		child, member := &n.Children[i], p.Elem
		if p.Kind == tree.Object {
			member = p.Attrs[child.Name]
		}
		var ok bool
		switch {
		case child.Role != tree.Member && !child.Kind.HasMembers():
			ok = s.scalar(member) == child.Kind
		case child.Role == tree.Member || child.IsPlain() && child.Type != nil:
			ok = s.same(member, child.Type)
		default:
			ok = s.fits(child, member)
		}
		if !ok {
			return false
		}
	}
	return true
}

// same reports whether two types have one shape. One of them is known to be
// whole, so the recursion ends.
func (s *Screen) same(a, b attr.Type) bool {
	p, q := s.peek(a), s.peek(b)
	if p.Kind != q.Kind || len(p.Attrs) != len(q.Attrs) {
		return false
	}
	if p.Kind.IsCollection() {
		return s.same(p.Elem, q.Elem)
	}
	for name, member := range p.Attrs {
		if !s.same(member, q.Attrs[name]) {
			return false
		}
	}
	return slices.EqualFunc(p.Elems(), q.Elems(), s.same)
}

// scalar returns the kind of t, or Missing if it is no scalar.
func (s *Screen) scalar(t attr.Type) tree.Kind {
	switch t.(type) {
	case basetypes.StringType:
		return tree.String
	case basetypes.BoolType:
		return tree.Bool
	case basetypes.Int64Type:
		return tree.Int64
	case nil, attr.TypeWithAttributeTypes, attr.TypeWithElementType, attr.TypeWithElementTypes:
		return tree.Missing
	}
	if !reflect.TypeOf(t).Comparable() {
		return tree.ScalarKind(t, t.TerraformType(s.ctx))
	}
	// Most providers have a few such types and use them everywhere.
	if i := slices.IndexFunc(s.scalars, func(k knownScalar) bool { return k.t == t }); i >= 0 {
		return s.scalars[i].kind
	}
	kind := tree.ScalarKind(t, t.TerraformType(s.ctx))
	if len(s.scalars) < 16 {
		s.scalars = append(s.scalars, knownScalar{t, kind})
	}
	return kind
}

type knownScalar struct {
	t    attr.Type
	kind tree.Kind
}

// peek returns the kind and members of t. The kind is Missing unless they are
// sure to be what its TerraformType gives, which is the rules' judge.
func (s *Screen) peek(t attr.Type) tree.Parts {
	switch t := t.(type) {
	case basetypes.ObjectType:
		return tree.Parts{Kind: tree.Object, Attrs: t.AttrTypes}
	case basetypes.TupleType:
		return tree.Parts{Kind: tree.Tuple, Elem: t}
	case attr.TypeWithAttributeTypes, attr.TypeWithElementType:
		return s.inherited(reflect.ValueOf(t))
	}
	return tree.Parts{Kind: s.scalar(t)}
}

// inherited returns the members of the base type that v is or starts with, if v
// has no TerraformType method of its own.
func (s *Screen) inherited(v reflect.Value) tree.Parts {
	base := v
	p := tree.BaseParts(base)
	for p.Kind == tree.Missing {
		if base.Kind() != reflect.Struct || base.NumField() == 0 {
			return tree.Parts{}
		}
		// An unexported embedded type may itself embed the base type.
		if base = base.Field(0); base.CanInterface() {
			p = tree.BaseParts(base)
		}
	}
	inherits, known := s.inherits[v.Type()]
	if !known {
		declarer, _, ok := embedded.Declarer(v, "TerraformType")
		inherits = ok && declarer.Type() == base.Type() && v.Type().Field(0).Anonymous == (declarer.Depth > 0)
		if s.inherits == nil {
			s.inherits = map[reflect.Type]bool{}
		}
		s.inherits[v.Type()] = inherits
	}
	if !inherits {
		return tree.Parts{}
	}
	return p
}

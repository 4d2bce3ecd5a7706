package walk

import (
	"context"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// Screen removes from a tree that Read gave each top-level attribute and block
// that plainly has no fault which a serving rule looks for. What is left needs
// a closer look, and may yet be sound.
//
// This is all that a correct provider pays for at start-up, so it builds no
// text, no paths and no Terraform types. It takes an object or collection type
// at its word, and so passes one whose members are right and whose own
// TerraformType method contradicts them.
func (r *Reader) Screen(ctx context.Context, root *Node) {
	s := screen{ctx: ctx, scalars: r.scalars}
	doubtful := root.Children[:0]
	for i := range root.Children {
		n := &root.Children[i]
		if n.Type == nil && n.Kind != Missing && n.Kind < List {
			continue
		}
		if sound, _ := safe.Get(func() bool { return s.top(n) }); !sound {
			doubtful = append(doubtful, *n)
		}
	}
	root.Children, r.scalars = doubtful, s.scalars
}

type screen struct {
	budget
	ctx context.Context
	// scalars saves asking a type twice: even a scalar's TerraformType allocates.
	scalars []knownScalar
}

// top screens a top-level declaration. A list type on a set is the one
// difference that working providers have in numbers, so it is kept cheap.
func (s *screen) top(n *Node) bool {
	if n.IsPlain() || n.Type == nil || !n.Kind.IsCollection() {
		return s.declaration(n, false)
	}
	elem, p := n.Elem(), partsOf(n.Type)
	if p.kind == n.Kind || !p.kind.IsSequence() {
		return s.declaration(n, false)
	}
	if s.declaration(elem, true) && s.fits(elem, p.elem) {
		n.settled, elem.Children, elem.Type = true, nil, nil
	}
	return false
}

func (s *screen) declaration(n *Node, inCollection bool) bool {
	switch {
	case n.Role == Member:
		return s.whole(n.Type, inCollection, 0)
	case n.Kind == Missing:
		return false
	case n.Kind < List:
		return (n.Kind != Dynamic || !inCollection) && (n.Type == nil || s.scalar(n.Type) == n.Kind)
	case n.IsPlain() && n.Type != nil:
		if !s.whole(n.Type, inCollection, 0) {
			return false
		}
		if len(n.Children) == 0 {
			return s.peek(n.Type).kind == n.Kind && n.Role == Plain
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
func (s *screen) whole(t attr.Type, inCollection bool, level int) bool {
	p := s.peek(t)
	if !s.admit(level) || p.kind == Missing || p.kind == Dynamic && inCollection {
		return false
	}
	return p.all(func(member attr.Type) bool { return s.whole(member, inCollection || p.kind.IsCollection(), level+1) })
}

// fits reports whether t has the shape that n declares.
func (s *screen) fits(n *Node, t attr.Type) bool {
	p := s.peek(t)
	if p.kind != n.Kind || p.kind == Object && len(p.attrs) != len(n.Children) {
		return false
	}
	for i := range n.Children {
		child, member := &n.Children[i], p.elem
		if p.kind == Object {
			member = p.attrs[child.Name]
		}
		var ok bool
		switch {
		case child.Role != Member && child.Kind < List:
			ok = s.scalar(member) == child.Kind
		case child.Role == Member || child.IsPlain() && child.Type != nil:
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
func (s *screen) same(a, b attr.Type) bool {
	p, q := s.peek(a), s.peek(b)
	if p.kind != q.kind || len(p.attrs) != len(q.attrs) {
		return false
	}
	if p.kind.IsCollection() {
		return s.same(p.elem, q.elem)
	}
	for name, member := range p.attrs {
		if !s.same(member, q.attrs[name]) {
			return false
		}
	}
	return slices.EqualFunc(p.elems(), q.elems(), s.same)
}

// peek is partsOf with the kind of a scalar filled in.
func (s *screen) peek(t attr.Type) parts {
	p := partsOf(t)
	if p.kind == Missing {
		p.kind = s.scalar(t)
	}
	return p
}

// scalar returns the kind of t, or Missing if it is no scalar.
func (s *screen) scalar(t attr.Type) Kind {
	switch t.(type) {
	case basetypes.StringType:
		return String
	case basetypes.BoolType:
		return Bool
	case basetypes.Int64Type:
		return Int64
	case basetypes.Int32Type:
		return Int32
	case nil, attr.TypeWithAttributeTypes, attr.TypeWithElementType, attr.TypeWithElementTypes:
		return Missing
	}
	if !reflect.TypeOf(t).Comparable() {
		return scalarKind(t, t.TerraformType(s.ctx))
	}
	// Most providers have a few such types and use them everywhere.
	if i := slices.IndexFunc(s.scalars, func(k knownScalar) bool { return k.t == t }); i >= 0 {
		return s.scalars[i].kind
	}
	kind := scalarKind(t, t.TerraformType(s.ctx))
	if len(s.scalars) < 16 {
		s.scalars = append(s.scalars, knownScalar{t, kind})
	}
	return kind
}

type knownScalar struct {
	t    attr.Type
	kind Kind
}

package walk

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// Sound reports whether a tree from Read plainly has no fault that a serving
// rule looks for. False means only that the rules must take a closer look.
//
// This is all that a correct provider pays for at start-up, so it builds no
// text, no paths and no Terraform types. It takes an object or collection type
// at its word, and so passes one whose members are right and whose own
// TerraformType method contradicts them.
func Sound(ctx context.Context, root *Node) bool {
	s := screen{ctx: ctx}
	sound, _ := safe.Get(func() bool { return s.declaration(root, false) })
	return sound
}

type screen struct {
	budget
	ctx context.Context
}

func (s *screen) declaration(n *Node, inCollection bool) bool {
	switch {
	case n.Role == Member:
		return s.whole(n.Type, inCollection, 0)
	case n.Kind == Missing:
		return false
	case n.IsPlain() && n.Type != nil:
		if !s.whole(n.Type, inCollection, 0) {
			return false
		}
		if len(n.Children) == 0 {
			return s.peek(n.Type).kind == n.Kind && (n.Role == Plain || n.Kind < List)
		}
		return s.fits(n, n.Type)
	case n.Kind == Dynamic:
		return !inCollection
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
		if child.Role == Member || child.IsPlain() && child.Type != nil {
			if !s.same(member, child.Type) {
				return false
			}
		} else if !s.fits(child, member) {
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
	return slices.EqualFunc(p.elems, q.elems, s.same)
}

// peek is partsOf with the kind of a scalar filled in.
func (s *screen) peek(t attr.Type) parts {
	switch t.(type) {
	case nil:
		return parts{}
	case basetypes.StringType:
		return parts{kind: String}
	case basetypes.BoolType:
		return parts{kind: Bool}
	case basetypes.Int64Type:
		return parts{kind: Int64}
	case basetypes.Float64Type:
		return parts{kind: Float64}
	}
	p := partsOf(t)
	if p.kind == Missing {
		p.kind = scalarKind(t, t.TerraformType(s.ctx))
	}
	return p
}

package tree

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// Expand completes a tree from Read: it sorts children, links parents, and
// turns each type into nodes. TerraformType has the last word on a type's
// shape, since that is what the framework serves and decodes with.
func Expand(ctx context.Context, root *Node) error {
	// TerraformType would overflow the stack on a type that contains itself,
	// which no recover can catch. So all types are measured first.
	x := expander{ctx: ctx}
	if x.measureDeclaration(root, -1); x.err == nil {
		x.budget = budget{}
		x.declaration(root)
	}
	return x.err
}

// TerraformTree returns tf as a tree that stands in the place of a declaration.
func TerraformTree(tf tftypes.Type, place *Node) (*Node, error) {
	var x expander
	n := &Node{Role: CustomType, Parent: place}
	x.expand(n, tf, 0)
	return n, x.err
}

type expander struct {
	budget
	ctx context.Context
}

func (x *expander) measureDeclaration(n *Node, level int) {
	x.admit(level)
	if n.Type != nil && !n.Screened {
		x.count-- // The type stands in the place of n.
		x.measure(n.Type, level, n.Role == Element)
	}
	if n.Role != Element {
		level++
	}
	for i := range n.Children {
		x.measureDeclaration(&n.Children[i], level)
	}
}

func (x *expander) measure(t attr.Type, level int, isElement bool) bool {
	if !x.admit(level) {
		return false
	}
	p := partsOf(t)
	if p.Kind == Missing {
		var finite bool
		if p, finite = hiddenParts(t); !finite {
			return x.admit(MaxLevels + 1)
		}
	}
	if !isElement || p.Kind != Object {
		level++
	}
	return p.All(func(member attr.Type) bool { return x.measure(member, level, p.Kind.IsCollection()) })
}

func (x *expander) declaration(n *Node) {
	if n.Role == Member {
		x.expand(n, nil, 0)
		return
	}
	slices.SortStableFunc(n.Children, func(a, b Node) int { return strings.Compare(a.Name, b.Name) })
	for i := range n.Children {
		n.Children[i].Parent = n
		x.declaration(&n.Children[i])
	}
	if n.Type == nil {
		return
	}
	n.Custom = &Node{Role: CustomType, Type: n.Type, Parent: n}
	x.expand(n.Custom, nil, 0)
	if n.Opaque && n.IsPlain() && len(n.Children) == 0 && !n.Kind.Accepts(n.Type) {
		n.Kind = cmp.Or(n.Custom.Kind, n.Kind)
	}
}

// expand fills the type n, whose Terraform type is tf. With a nil tf it asks n.
func (x *expander) expand(n *Node, tf tftypes.Type, depth int) {
	// A Terraform type can hold more than the members that were measured.
	if !x.admit(depth / 2) {
		return
	}
	p := partsOf(n.Type)
	var panicked error
	if tf == nil && n.Type != nil {
		if tf, panicked = safe.Get(func() tftypes.Type { return n.Type.TerraformType(x.ctx) }); panicked != nil {
			tf = p.outline()
		}
	}
	if _, isTuple := tf.(tftypes.Tuple); p.Kind == Tuple && !isTuple {
		p = Parts{}
	}
	var members []tftypes.Type
	switch tf := tf.(type) {
	case tftypes.List:
		n.Kind, n.Children, members = List, []Node{{Type: p.Elem}}, []tftypes.Type{tf.ElementType}
	case tftypes.Set:
		n.Kind, n.Children, members = Set, []Node{{Type: p.Elem}}, []tftypes.Type{tf.ElementType}
	case tftypes.Map:
		n.Kind, n.Children, members = Map, []Node{{Type: p.Elem}}, []tftypes.Type{tf.ElementType}
	case tftypes.Tuple:
		n.Kind, n.Children, members = Tuple, make([]Node, len(tf.ElementTypes)), tf.ElementTypes
		elems := p.Elems()
		for i := range n.Children {
			n.Children[i].Name = strconv.Itoa(i)
			if i < len(elems) {
				n.Children[i].Type = elems[i]
			}
		}
	case tftypes.Object:
		names := slices.AppendSeq(make([]string, 0, len(tf.AttributeTypes)), maps.Keys(tf.AttributeTypes))
		slices.Sort(names)
		n.Kind, n.Children, members = Object, make([]Node, len(names)), make([]tftypes.Type, len(names))
		for i, name := range names {
			n.Children[i], members[i] = Node{Name: name, Type: p.Attrs[name]}, tf.AttributeTypes[name]
		}
	default:
		n.Kind = ScalarKind(n.Type, tf)
	}
	if n.Role == CustomType && n.Parent != nil && n.Parent.Screened && n.Kind.IsCollection() {
		members[0] = tftypes.Object{}
	}
	if n.Type == placeholder {
		n.Type = nil
	}
	for i := range n.Children {
		n.Children[i].Role, n.Children[i].Parent = Member, n
		x.expand(&n.Children[i], members[i], depth+1)
	}
	if panicked == nil || x.err != nil {
		return
	}
	// A nil explains the panic, and the rules report it.
	if explained := isNil(n.Type) || n.Kind != Missing && n.Has(Missing); !explained {
		x.err = fmt.Errorf("the TerraformType method of %T, at %q, ended in a %w", n.Type, strings.Join(n.Path(), "."), panicked)
	}
}

// outline stands in for a Terraform type that cannot be built because a member
// is nil. Its own members are nil, so that each is asked in turn.
func (p Parts) outline() tftypes.Type {
	switch p.Kind {
	case List:
		return tftypes.List{}
	case Set:
		return tftypes.Set{}
	case Map:
		return tftypes.Map{}
	case Tuple:
		return tftypes.Tuple{ElementTypes: make([]tftypes.Type, len(p.Elems()))}
	case Object:
		members := make(map[string]tftypes.Type, len(p.Attrs))
		for name := range p.Attrs {
			members[name] = nil
		}
		return tftypes.Object{AttributeTypes: members}
	}
	return nil
}

// Package tree holds any kind of framework schema as one kind of tree. It is the
// only code that reflects on the framework's schema structs.
//
// [Reader.Read] gives the declarations and is cheap. [Expand] adds the types, as
// Terraform sees them. A snapshot then adds [Facts], with which the tree can
// leave its process.
package tree

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
)

// Role is where a node comes from.
type Role uint8

// CustomType and Member are types. The others are declarations.
const (
	Root       Role = iota
	Plain           // an attribute that is not nested, or a function parameter
	Return          // a function's return
	Nested          // a nested attribute
	Block           // a block
	Element         // the NestedObject of a nested attribute or block
	CustomType      // the top of a declaration's custom type
	Member          // an element type or an attribute type
)

// Node is a declaration or a type.
type Node struct {
	// Name is set for the children of an object.
	Name string `json:",omitempty"`
	Kind Kind
	Role Role
	// Opaque marks an attribute wrapped in a way that hides its validators,
	// plan modifiers and default from the framework.
	Opaque bool `json:",omitempty"`
	// Screened marks a nested collection whose objects the screen has found sound
	// and emptied, so that only the kind of collection is left to check.
	Screened bool `json:"-"`
	// Decl is the attribute, block, parameter or return, as the provider gave it.
	Decl any `json:"-"`
	// Type is a declaration's CustomType, or a type's Go value. It is nil for
	// a member that only a TerraformType method tells of.
	Type attr.Type `json:"-"`
	// Children holds one node for a collection. After Expand, an object's are
	// sorted by name.
	Children []Node `json:",omitempty"`
	// Custom is a declaration's Type as a tree. Expand sets it and Parent.
	Custom *Node `json:",omitempty"`
	Parent *Node `json:"-"`
	// Facts is set in a snapshot.
	Facts *Facts
}

// IsType reports whether n is a type and not a declaration.
func (n *Node) IsType() bool { return n.Role == CustomType || n.Role == Member }

// IsPlain reports whether n is a declaration that is served from its type.
func (n *Node) IsPlain() bool { return n.Role == Plain || n.Role == Return }

// Served returns the node that Terraform is told about in place of n:
//
//	ListAttribute{ElementType: A, CustomType: B}       // B
//	ListNestedAttribute{NestedObject: A, CustomType: B} // n itself, with A
func (n *Node) Served() *Node {
	if n.IsPlain() {
		return n.Decoded()
	}
	return n
}

// Decoded returns the node that the framework decodes with in place of n: B in
// both examples above.
func (n *Node) Decoded() *Node { return cmp.Or(n.Custom, n) }

// Declaration returns n, or the declaration whose type n is part of.
func (n *Node) Declaration() *Node {
	for n.IsType() {
		n = n.Parent
	}
	return n
}

// Place returns the node that n stands for: a custom type takes the place of
// its declaration.
func (n *Node) Place() *Node {
	if n.Role == CustomType {
		return n.Parent
	}
	return n
}

// Holder returns the object, tuple or collection that holds n, or nil.
func (n *Node) Holder() *Node { return n.Place().Parent }

// Lineage yields n and then each holder, outwards.
func (n *Node) Lineage() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for at := n; at != nil && yield(at); at = at.Holder() {
		}
	}
}

// IsNamed reports whether n is a child of an object.
func (n *Node) IsNamed() bool { return n.Holder() != nil && n.Holder().Kind == Object }

// Path returns the names that lead to n.
func (n *Node) Path() []string {
	var names []string
	for at := range n.Lineage() {
		if at.IsNamed() {
			names = append(names, at.Place().Name)
		}
	}
	slices.Reverse(names)
	return names
}

// Elem returns a collection's element, or nil.
func (n *Node) Elem() *Node {
	if !n.Kind.IsCollection() || len(n.Children) == 0 {
		return nil
	}
	return &n.Children[0]
}

// Child returns the child of an object or tuple by name, or nil.
func (n *Node) Child(name string) *Node {
	if n.Kind == Tuple {
		if i, err := strconv.Atoi(name); err == nil && 0 <= i && i < len(n.Children) {
			return &n.Children[i]
		}
		return nil
	}
	i, ok := slices.BinarySearchFunc(n.Children, name, func(c Node, name string) int { return strings.Compare(c.Name, name) })
	if !ok || n.Kind != Object {
		return nil
	}
	return &n.Children[i]
}

// Counterpart returns the child of n at the place of other, a child of a node
// of the same shape, or nil.
func (n *Node) Counterpart(other *Node) *Node {
	if other.Parent.Kind.IsCollection() {
		return n.Elem()
	}
	return n.Child(other.Name)
}

// Names returns the names of n's children.
func (n *Node) Names() []string {
	names := make([]string, len(n.Children))
	for i := range n.Children {
		names[i] = n.Children[i].Name
	}
	return names
}

// Each calls visit for every node that the framework uses, children first and
// declarations before their custom types. It leaves out the ElementType and
// AttributeTypes that a custom type overrules.
func (n *Node) Each(visit func(*Node)) {
	if n.Served() == n {
		for i := range n.Children {
			n.Children[i].Each(visit)
		}
	}
	visit(n)
	if n.Custom != nil {
		n.Custom.Each(visit)
	}
}

// Has reports whether Each would visit a node of the given kind.
func (n *Node) Has(kind Kind) (found bool) {
	n.Each(func(m *Node) { found = found || m.Kind == kind })
	return found
}

// EachDecoded calls visit for n and all that is served below it, each with the
// node that decodes it as part of a whole value: the outermost custom type has
// the say.
func (n *Node) EachDecoded(visit func(declared, decoded *Node)) { eachDecoded(n, n, visit) }

func eachDecoded(n, decoded *Node, visit func(declared, decoded *Node)) {
	decoded = decoded.Decoded()
	visit(n, decoded)
	served := n.Served()
	for i := range served.Children {
		if d := decoded.Counterpart(&served.Children[i]); d != nil {
			eachDecoded(&served.Children[i], d, visit)
		}
	}
}

// DecodedAt returns the node that decodes inner when the declaration n around it
// is read whole, or nil.
func (n *Node) DecodedAt(inner *Node) *Node {
	if inner.Place() == n {
		return n.Decoded()
	}
	if holder := n.DecodedAt(inner.Holder()); holder != nil {
		if d := holder.Counterpart(inner.Place()); d != nil {
			return d.Decoded()
		}
	}
	return nil
}

// Return returns the return of the function whose root is n, or nil. A parameter
// may be named "return" too.
func (n *Node) Return() *Node {
	if i := slices.IndexFunc(n.Children, func(c Node) bool { return c.Role == Return }); i >= 0 {
		return &n.Children[i]
	}
	return nil
}

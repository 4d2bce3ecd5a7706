// Package gen draws random schemas, and mistakes to make in them.
package gen

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// style is the way in which a custom type is written.
type style uint8

const (
	base style = iota
	embedding
	generic
	generated
)

type flag uint8

const (
	optional flag = iota
	required
	optionalComputed
	computed
)

// Node is an attribute, a block, a nested object or a member of a type.
type Node struct {
	name     string
	kind     tree.Kind
	role     tree.Role
	flag     flag
	style    style
	parent   *Node
	children []*Node
	// usesBase makes the custom type of this node name base types for all below it.
	usesBase bool
	// undeclared leaves out the ElementType beside a custom type.
	undeclared bool
}

// Path returns the dotted path of n.
func (n *Node) Path() string {
	if n.parent == nil {
		return ""
	}
	return strings.Trim(n.parent.Path()+"."+n.name, ".")
}

// Configurable reports whether a user can set n.
func (n *Node) Configurable() bool { return n == nil || n.flag != computed && n.parent.Configurable() }

// within reports whether n is or lies in other.
func (n *Node) within(other *Node) bool { return n != nil && (n == other || n.parent.within(other)) }

func (n *Node) inCollection() bool {
	return n.parent != nil && (n.parent.kind.IsCollection() || n.parent.inCollection())
}

func (n *Node) sets() (count int) {
	for ; n != nil; n = n.parent {
		if n.kind == tree.Set {
			count++
		}
	}
	return count
}

// crowded reports whether the tree has enough nodes, so that it should stop nesting.
func (n *Node) crowded() bool {
	if n.parent != nil {
		return n.parent.crowded()
	}
	return len(n.all()) > 8
}

// all returns the nodes below n.
func (n *Node) all() (nodes []*Node) {
	for _, child := range n.children {
		nodes = append(append(nodes, child), child.all()...)
	}
	return nodes
}

// GoString draws the tree, for rapid's report of a failure.
func (n *Node) GoString() string {
	text := fmt.Sprintf("%s %v role=%d flag=%d style=%d usesBase=%v", n.name, n.kind, n.role, n.flag, n.style, n.usesBase)
	for _, child := range n.children {
		text += strings.ReplaceAll("\n"+child.GoString(), "\n", "\n  ")
	}
	return text
}

var (
	numbers     = []tree.Kind{tree.Int32, tree.Int64, tree.Float32, tree.Float64, tree.Number}
	scalars     = append([]tree.Kind{tree.String, tree.String, tree.Bool, tree.Dynamic}, numbers...)
	nestings    = []tree.Kind{tree.Object, tree.List, tree.Set, tree.Map}
	memberKinds = slices.Concat(scalars, nestings, []tree.Kind{tree.Tuple})
)

// Tree draws a sound schema.
func Tree(t *rapid.T) *Node {
	root := &Node{kind: tree.Object, role: tree.Root}
	root.drawDeclarations(t, 3, true)
	return root
}

func pick[T any](t *rapid.T, from ...T) T { return rapid.SampledFrom(from).Draw(t, "") }

func (n *Node) add(t *rapid.T, role tree.Role, kind tree.Kind) *Node {
	child := &Node{role: role, kind: kind, parent: n, style: pick(t, base, base, embedding, generic, generated), usesBase: pick(t, false, false, true)}
	if kind == tree.Dynamic && child.inCollection() {
		child.kind = tree.String
	}
	// The framework takes time exponential in the depth of nested sets.
	if kind == tree.Set && n.sets() == 2 {
		child.kind = tree.List
	}
	n.children = append(n.children, child)
	return child
}

// christen names the last child of an object after the scalar in it, which tells
// fixture.Sample how wide a number to give.
func (n *Node) christen() {
	child := n.children[len(n.children)-1]
	leaf := child
	for leaf.kind.IsCollection() {
		leaf = leaf.children[0]
	}
	child.name = strings.ToLower(leaf.kind.String()) + "_" + strings.Repeat(string(rune('a'+len(n.children))), 4)
}

func (n *Node) drawDeclarations(t *rapid.T, depth int, blocks bool) {
	if n.style == generic {
		n.addStructFields(tree.Plain)
		return
	}
	for range pick(t, 1, 2, 2, 3) {
		role := pick(t, tree.Block, tree.Plain, tree.Nested)
		switch {
		case depth == 0 || role == tree.Plain || n.crowded():
			child := n.addAttribute(t, tree.Plain, pick(t, slices.Concat(nestings, scalars)...))
			child.undeclared = child.style != base && pick(t, false, true)
			child.drawMembers(t, 2)
		case role == tree.Block && blocks:
			n.add(t, tree.Block, pick(t, nestings[:3]...)).object(t).drawDeclarations(t, depth-1, true)
		default:
			n.addAttribute(t, tree.Nested, pick(t, nestings...)).object(t).drawDeclarations(t, depth-1, false)
		}
		n.christen()
	}
}

func (n *Node) addAttribute(t *rapid.T, role tree.Role, kind tree.Kind) *Node {
	child := n.add(t, role, kind)
	if child.flag = pick(t, optional, optional, required, optionalComputed, computed); !n.Configurable() {
		child.flag = computed
	}
	return child
}

// addStructFields gives n the attributes of the struct that generic types are over.
func (n *Node) addStructFields(role tree.Role) {
	for _, name := range []string{"first", "second"} {
		child := &Node{name: name, role: role, kind: tree.String, parent: n}
		if !n.Configurable() {
			child.flag = computed
		}
		n.children = append(n.children, child)
	}
}

// object returns the node that holds the children of a nested attribute or block.
func (n *Node) object(t *rapid.T) *Node {
	if n.kind == tree.Object {
		return n
	}
	return n.add(t, tree.Element, tree.Object)
}

func (n *Node) drawMembers(t *rapid.T, depth int) {
	count := 1
	switch {
	case n.kind < tree.List:
		return
	case n.kind == tree.Object && n.style == generic:
		n.addStructFields(tree.Member)
		return
	case n.kind >= tree.Object:
		count = rapid.IntRange(1, 2).Draw(t, "")
	}
	for i := range count {
		kinds := memberKinds
		if n.kind == tree.Tuple && i > 0 {
			// The members of a tuple share a path, which can pick only one number.
			kinds = []tree.Kind{tree.String, tree.Bool}
		} else if depth == 0 || n.crowded() {
			kinds = scalars
		}
		if n.add(t, tree.Member, pick(t, kinds...)).drawMembers(t, depth-1); n.kind == tree.Object {
			n.christen()
		}
	}
	if n.kind == tree.Tuple {
		n.style = base
	}
}

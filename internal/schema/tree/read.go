package tree

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/function"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// The limits of one schema. A collection of objects is one level. The members
// of types count as attributes.
const (
	MaxLevels     = 1_000
	MaxAttributes = 5_000_000
)

// The errors for a schema past a limit.
var (
	ErrTooDeep  = errors.New("it is nested more than 1,000 levels deep")
	ErrTooLarge = errors.New("it has more than 5 million attributes")
)

// budget counts the nodes of one schema against the limits.
type budget struct {
	count int
	err   error
}

// admit counts one node that has the given number of levels above it.
func (b *budget) admit(level int) bool {
	b.count++
	switch {
	case b.err != nil:
	case level > MaxLevels:
		b.err = ErrTooDeep
	case b.count > MaxAttributes:
		b.err = ErrTooLarge
	}
	return b.err == nil
}

// Reader reads schemas. It reuses its memory, so a tree is valid only until
// the next Read. The zero value is ready.
type Reader struct {
	budget
	layouts   []*layout
	nodes     []Node
	used      int
	keep      int
	embedders []embedder
	// wide holds the wide maps of declarations that are being read.
	wide []unsafe.Pointer
}

// Read returns the declarations of a framework schema or function.Definition.
func (r *Reader) Read(source any) (*Node, error) {
	// A large schema is only counted at first, so that one past the limit is
	// refused without the memory to hold it.
	const large = 100_000
	root := r.pass(source, large)
	if r.err == nil && r.count > large {
		root = r.pass(source, MaxAttributes)
	}
	for _, e := range r.embedders {
		if r.err == nil {
			r.err = e.resolve()
		}
	}
	if r.err == nil && root.Kind == Missing {
		r.err = errors.New("it is nil")
	}
	return root, r.err
}

func (r *Reader) pass(source any, keep int) *Node {
	r.budget, r.used, r.keep, r.embedders = budget{}, 0, keep, r.embedders[:0]
	root := &r.alloc(1)[0]
	if def, ok := source.(function.Definition); ok {
		r.definition(root, def)
	} else if v, _ := r.unwrap(source); v.IsValid() {
		r.fields(root, v, 0)
	}
	return root
}

// alloc returns n zeroed nodes.
func (r *Reader) alloc(n int) []Node {
	if r.used+n > len(r.nodes) {
		r.nodes = make([]Node, max(2*r.used, r.used+n, 64))
	}
	r.used += n
	nodes := r.nodes[r.used-n : r.used : r.used]
	clear(nodes)
	return nodes
}

// definition reads a function as an object of its parameters and its return.
func (r *Reader) definition(root *Node, def function.Definition) {
	root.Kind = Object
	params := def.Parameters
	if def.VariadicParameter != nil {
		params = append(slices.Clip(params), def.VariadicParameter)
	}
	for i, p := range params {
		root.Children = append(root.Children, Node{Name: ParameterName(p, i), Role: Plain, Decl: p})
	}
	if def.Return != nil {
		root.Children = append(root.Children, Node{Name: "return", Role: Return, Decl: def.Return})
	}
	for i := range root.Children {
		r.declaration(&root.Children[i], 0)
	}
}

// ParameterName returns the name of the node of a function's parameter.
func ParameterName(p function.Parameter, index int) string {
	name, _ := safe.Get(func() string { return p.GetName() })
	return cmp.Or(name, "parameter "+strconv.Itoa(index))
}

// declaration fills n from n.Decl.
func (r *Reader) declaration(n *Node, level int) {
	if !r.admit(level) || n.Decl == nil || leaf(n) {
		return
	}
	v, how := r.unwrap(n.Decl)
	n.Opaque = how == behindInterface
	mark := r.used
	if v.IsValid() {
		r.fields(n, v, level+1)
	}
	switch {
	case r.count > r.keep:
		n.Children, r.used = nil, mark
	case how != direct:
		r.embedders = append(r.embedders, embedder{n, v})
	}
}

// fields fills n from v, one of the framework's structs. It reads the fields
// because the methods copy maps, and do not tell whether a CustomType is set.
func (r *Reader) fields(n *Node, v reflect.Value, level int) {
	l := r.layoutOf(v.Type())
	n.Kind = l.kind
	n.Type, _ = field(v, l.customType).(attr.Type)
	if n.Role == Plain && (l.nestedObject >= 0 || l.attributes >= 0) {
		n.Role = Nested
	}
	switch {
	case l.nestedObject >= 0:
		n.Children = r.alloc(1)
		n.Children[0].Role = Element
		r.fields(&n.Children[0], v.Field(l.nestedObject), level)
	case l.elementType >= 0:
		if elem, _ := field(v, l.elementType).(attr.Type); elem != nil || n.Type == nil {
			n.Children = r.alloc(1)
			n.Children[0] = Node{Role: Member, Type: elem}
		}
	case l.attributeTypes >= 0:
		members, _ := field(v, l.attributeTypes).(map[string]attr.Type)
		n.Children = r.alloc(len(members))[:0]
		for name, t := range members {
			n.Children = append(n.Children, Node{Name: name, Role: Member, Type: t})
		}
	case l.attributes >= 0:
		defer func(outer int) { r.wide = r.wide[:outer] }(len(r.wide))
		if !r.enter(v, l.attributes) || !r.enter(v, l.blocks) {
			return
		}
		n.Children = r.alloc(length(v, l.attributes) + length(v, l.blocks))[:0]
		n.Children = appendDeclarations(n.Children, field(v, l.attributes), Plain)
		n.Children = appendDeclarations(n.Children, field(v, l.blocks), Block)
		for i := range n.Children {
			r.declaration(&n.Children[i], level)
		}
	}
}

// enter notes that a map field of v is being read, and fails if it contains
// itself. A narrow map reaches the limit on levels cheaply, so it is not noted.
func (r *Reader) enter(v reflect.Value, field int) bool {
	const narrow = 16
	if length(v, field) > narrow {
		m := v.Field(field).UnsafePointer()
		if slices.Contains(r.wide, m) {
			r.err = ErrTooDeep
		}
		r.wide = append(r.wide, m)
	}
	return r.err == nil
}

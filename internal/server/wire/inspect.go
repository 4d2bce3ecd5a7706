// Package wire reads an encoded value as Terraform will, to find the parts that
// Terraform would refuse or crash on.
//
// The decoder of terraform-plugin-go cannot stand in for Terraform's: it accepts
// lists on which Terraform panics, and it cannot tell where a value's bytes are.
package wire

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
	"golang.org/x/text/unicode/norm"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server/result"
)

// Use is what Terraform does with a value.
type Use uint8

// A value that is saved is decoded first.
const (
	Decoded Use = iota
	Saved
)

// Inspect returns the faults in data, a MessagePack value of n, and a copy of
// data in which the attribute around each is null. It gives no faults for data
// that is no MessagePack, nor for a schema's whole object: without that, nothing
// of the resource would be left.
func Inspect(data []byte, n *tree.Node, use Use) (mended []byte, faults []result.Fault) {
	in := inspector{reader: newReader(data), use: use, reported: map[*tree.Node]bool{}, parsed: map[string]*tree.Node{}}
	if err := safe.Call(func() { in.attribute(n) }); err != nil || in.faults == nil || n.Role == tree.Root && in.reported[n] {
		return data, nil
	}
	from := 0
	for _, e := range in.edits {
		mended, from = append(append(mended, data[from:e.from]...), e.item), e.to
	}
	return append(mended, data[from:]...), in.faults
}

// HasDynamic reports whether Terraform is told of a dynamic type at or below n.
func HasDynamic(n *tree.Node) bool {
	n = n.Served()
	found := n.Kind == tree.Dynamic || n.Kind == tree.Missing
	for i := 0; i < len(n.Children) && !found; i++ {
		found = HasDynamic(&n.Children[i])
	}
	return found
}

// isDynamic reports whether Terraform expects a type beside the value of n. It
// does for a list of blocks that hold anything dynamic.
func isDynamic(n *tree.Node) bool {
	return n.Kind == tree.Dynamic || n.Kind == tree.Missing || n.Role == tree.Block && n.Kind == tree.List && HasDynamic(n)
}

// inspector's methods each read one value and return its concrete type, or nil
// if that is the declared one.
type inspector struct {
	reader
	use  Use
	path []result.Step
	// within is the innermost attribute of the schema around the value.
	within *tree.Node
	// inDynamic is set where the types come from the value.
	inDynamic bool
	parsed    map[string]*tree.Node

	faults   []result.Fault
	reported map[*tree.Node]bool
	edits    []edit
}

type edit struct {
	from, to int
	item     byte
}

// attribute reads a value that can be replaced if it is bad.
func (in *inspector) attribute(n *tree.Node) tftypes.Type {
	from, edits, outer := in.offset(), len(in.edits), in.within
	in.within = n
	t, ok := in.value(n)
	in.within = outer
	if ok {
		return t
	}
	in.seek(from)
	in.skip()
	e := edit{from, in.offset(), msgpcode.Nil}
	if n.Role == tree.Block && n.Kind.IsSequence() && !isDynamic(n) {
		// That is the empty array.
		e.item = msgpcode.FixedArrayLow
	}
	in.edits = append(in.edits[:edits], e)
	return nil
}

func (in *inspector) value(n *tree.Node) (_ tftypes.Type, ok bool) {
	n = n.Served()
	from := in.offset()
	switch c, content, count := in.next(); {
	case c == null || c == unknown:
		return nil, true
	case isDynamic(n):
		if c == array && count == 2 {
			return in.dynamic(n)
		}
	case c == array && n.Kind.IsSequence(), c == mapping && n.Kind == tree.Map:
		return in.collection(n, count)
	case c == array && n.Kind == tree.Tuple, c == mapping && n.Kind == tree.Object:
		if count == len(n.Children) {
			return in.structure(n)
		}
	case n.Kind.IsNumber() && in.use == Saved && isInfinity(in.data[from:in.offset()]):
		return in.fail(result.Fault{Kind: result.Infinity, Node: n})
	case c == boolean && n.Kind == tree.Bool, c == text && n.Kind == tree.String, c == number && n.Kind.IsNumber():
		return nil, true
	case c == text && n.Kind.IsNumber():
		// A number too precise for MessagePack travels as text.
		if _, _, err := big.ParseFloat(string(content), 10, 512, big.ToNearestEven); err == nil {
			return nil, true
		}
	}
	return in.fail(result.Fault{Node: n})
}

// member reads the value at a step.
func (in *inspector) member(step result.Step) (t tftypes.Type, ok bool) {
	in.path = append(in.path, step)
	if step.Node.IsNamed() && !in.inDynamic {
		t, ok = in.attribute(step.Node), true
	} else {
		t, ok = in.value(step.Node)
	}
	in.path = in.path[:len(in.path)-1]
	return t, ok
}

// structure reads an object or a tuple.
func (in *inspector) structure(n *tree.Node) (_ tftypes.Type, ok bool) {
	concrete := map[*tree.Node]tftypes.Type{}
	for i := range n.Children {
		child := &n.Children[i]
		if n.Kind == tree.Object {
			_, name, _ := in.next()
			if child = n.Child(string(name)); child == nil {
				return in.fail(result.Fault{Node: n})
			}
			if !norm.NFC.IsNormal(name) {
				return in.fail(result.Fault{Kind: result.DecomposedName, Node: n})
			}
		}
		t, ok := in.member(result.Step{Node: child, Index: i})
		if !ok {
			return nil, false
		} else if t != nil {
			concrete[child] = t
		}
	}
	if len(concrete) == 0 {
		return nil, true
	}
	members := make([]tftypes.Type, len(n.Children))
	for i := range n.Children {
		members[i] = orDeclared(concrete[&n.Children[i]], &n.Children[i])
	}
	return n.Compose(members), true
}

func (in *inspector) collection(n *tree.Node, count int) (_ tftypes.Type, ok bool) {
	type element struct {
		result.Step
		t tftypes.Type
	}
	var typed []element
	elem, edits := n.Elem(), len(in.edits)
	for i := range count {
		e := element{Step: result.Step{Node: elem, Index: i}}
		if n.Kind == tree.Map {
			_, key, _ := in.next()
			e.Key = string(key)
		}
		if e.t, ok = in.member(e.Step); !ok {
			return nil, false
		}
		// An element with no type at all goes with any other.
		if e.t != nil || !isDynamic(elem) {
			typed = append(typed, e)
		}
	}
	if !slices.ContainsFunc(typed, func(e element) bool { return e.t != nil }) {
		return nil, true
	}
	// A map is encoded in no fixed order.
	slices.SortStableFunc(typed, func(a, b element) int { return strings.Compare(a.Key, b.Key) })
	first := orDeclared(typed[0].t, elem)
	for _, e := range typed[1:] {
		switch t := orDeclared(e.t, elem); {
		case t.Equal(first):
		case len(in.edits) > edits:
			// A null of ours made the difference, and its cause is reported.
			return nil, false
		default:
			return in.fail(result.Fault{Kind: result.MixedElements, Node: n, Elements: [2]result.Step{typed[0].Step, e.Step}, Types: [2]tftypes.Type{first, t}})
		}
	}
	return n.Compose([]tftypes.Type{first}), true
}

// dynamic reads a type, in JSON, and then a value of that type.
func (in *inspector) dynamic(n *tree.Node) (_ tftypes.Type, ok bool) {
	c, encoded, _ := in.next()
	typed, known := in.parsed[string(encoded)]
	if !known && c == text {
		// The one public way to parse a type is as part of a value.
		v, err := tfprotov6.DynamicValue{JSON: fmt.Appendf(nil, `{"type":%s,"value":null}`, encoded)}.Unmarshal(tftypes.DynamicPseudoType)
		if err == nil {
			if typed, err = tree.TerraformTree(v.Type(), new(tree.Node)); err != nil {
				// It is past the limits, and so passes unseen.
				in.skip()
				return v.Type(), true
			}
		}
		in.parsed[string(encoded)] = typed
	}
	if typed == nil {
		return in.fail(result.Fault{Node: n})
	}
	outer := in.inDynamic
	in.inDynamic = true
	t, ok := in.value(typed)
	in.inDynamic = outer
	if typed.Kind == tree.Dynamic {
		return t, ok
	}
	return orDeclared(t, typed), ok
}

// fail records a fault, once for each attribute of the schema.
func (in *inspector) fail(f result.Fault) (_ tftypes.Type, ok bool) {
	if !in.reported[in.within] {
		in.reported[in.within] = true
		f.Path = slices.Clone(in.path)
		in.faults = append(in.faults, f)
	}
	return nil, false
}

func orDeclared(t tftypes.Type, n *tree.Node) tftypes.Type {
	if t == nil {
		return n.Terraform()
	}
	return t
}

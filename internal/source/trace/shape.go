package trace

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/compare"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// A shape is a type as a tree. A Missing node in it is a type that we cannot tell.

// shapes holds what is known of types, across runs.
type shapes struct {
	// types holds the result of typeOf for each node of a schema.
	types map[*tree.Node]*tree.Node
	// ofGoType holds, by ID, the shape of each Go type that decides its own: a
	// generic or generated custom type, its value, and the struct behind a generic
	// one. It is nil for one that the schemas use with two shapes.
	ofGoType map[string]*tree.Node
	// strict holds the IDs of the custom types that the schemas show to be so.
	strict map[string]bool
}

func newShape(kind tree.Kind, children ...tree.Node) *tree.Node {
	n := &tree.Node{Kind: kind, Role: tree.Member, Children: children, Facts: plainFacts}
	slices.SortFunc(n.Children, func(a, b tree.Node) int { return strings.Compare(a.Name, b.Name) })
	n.Link()
	return n
}

var plainFacts, openFacts = &tree.Facts{}, &tree.Facts{Untyped: true}

// openShape returns a type of which only the kind is known.
func openShape(kind tree.Kind) *tree.Node {
	if kind.IsCollection() {
		return newShape(kind, *newShape(tree.Missing))
	}
	n := newShape(kind)
	if kind.HasMembers() {
		n.Facts = openFacts
	}
	return n
}

func isOpen(n *tree.Node) bool { return n.Facts == openFacts }

// copyOf returns the type of n as a tree of its own, without its declarations.
func copyOf(n *tree.Node, name string) tree.Node {
	if n == nil {
		return tree.Node{Name: name, Role: tree.Member, Facts: plainFacts}
	}
	n = n.Decoded()
	out := tree.Node{Name: name, Kind: n.Kind, Role: tree.Member, Facts: plainFacts, Children: make([]tree.Node, len(n.Children))}
	if n.IsType() && (!n.Facts.Untyped || isOpen(n)) {
		out.Facts = n.Facts
	}
	for i := range n.Children {
		out.Children[i] = copyOf(&n.Children[i], n.Children[i].Name)
	}
	return out
}

// typeOf is copyOf, made once for each node of a schema.
func (s shapes) typeOf(n *tree.Node) *tree.Node {
	if n.Role == tree.Member && n.Parent == nil {
		return n
	}
	if s.types[n] == nil {
		t := copyOf(n, "")
		t.Link()
		s.types[n] = &t
	}
	return s.types[n]
}

func (s shapes) withoutGoType(n *tree.Node) *tree.Node {
	base := copyOf(n, "")
	base.Facts = plainFacts
	base.Link()
	return &base
}

// learn records the shapes that the provider's Go types decide.
func (s shapes) learn(t *Tracer, p *snapshot.Provider) {
	note := func(id string, n *tree.Node) {
		before, seen := s.ofGoType[id]
		if !seen && id != "" {
			s.ofGoType[id] = s.typeOf(n)
		} else if before != nil {
			compare.Trees(before, s.typeOf(n), func(compare.Difference) { s.ofGoType[id] = nil })
		}
	}
	for _, typ := range p.Types {
		for _, schema := range typ.Schemas {
			schema.Root.Each(func(n *tree.Node) {
				if !n.IsCustom() || n.Facts.Faulty {
					return
				}
				s.strict[n.GoType().ID] = n.Facts.Strict
				_, argument, generic := strings.Cut(strings.TrimSuffix(n.GoType().ID, "]"), "[")
				object := cmp.Or(n.Elem(), n)
				if !n.Kind.HasMembers() || isGenerated(t.program.Type(n.GoValue().ID)) || generic && object.Kind == tree.Object && t.hasTags(argument) {
					note(n.GoType().ID, n)
					note(n.GoValue().ID, n)
				}
				if generic && object.Kind == tree.Object && t.hasTags(argument) {
					note(argument, object)
				}
			})
		}
	}
}

// hasTags reports whether the type with the given ID is a struct with tfsdk tags.
func (t *Tracer) hasTags(id string) bool {
	typ := t.program.Type(id)
	return typ != nil && pointee(typ) == typ && len(t.modelFields(typ)) > 0
}

// isGenerated reports whether t is a value type as HashiCorp's generator writes
// them: a struct of its attributes and its state.
func isGenerated(t types.Type) bool {
	if t == nil {
		return false
	}
	i := interp.FieldIndex(t, "state")
	return i >= 0 && frameworkType(t.Underlying().(*types.Struct).Field(i).Type()) == "attr.ValueState"
}

// baseKind returns the kind of one of the framework's own types or values, whose
// names end in the given suffix. It is Missing for any other.
func baseKind(t types.Type, suffix string) tree.Kind {
	name, _ := strings.CutPrefix(frameworkType(t), "basetypes.")
	if name, ok := strings.CutSuffix(name, suffix); ok {
		return tree.KindNamed(name)
	}
	return tree.Missing
}

// shapeOf returns the shape of an attr.Type, or nil.
func (t *Tracer) shapeOf(v interp.Value) *tree.Node {
	if v, ok := t.m.Resolve(v).(*typeValue); ok && v.attrTypes == nil {
		return v.shape
	}
	n := t.shapeNode(v, "", 0)
	if n.Kind == tree.Missing {
		return nil
	}
	n.Link()
	return &n
}

// maxTypeDepth ends the search through a type that holds itself.
const maxTypeDepth = 30

func (t *Tracer) shapeNode(v interp.Value, name string, depth int) tree.Node {
	unknown := copyOf(nil, name)
	if v, ok := t.m.Resolve(v).(*typeValue); ok && v.attrTypes == nil {
		return copyOf(v.shape, name)
	} else if ok && depth <= maxTypeDepth {
		n := t.objectNode(v.attrTypes, depth)
		n.Name = name
		return n
	}
	boxed, ok := t.m.Resolve(v).(*interp.Boxed)
	if !ok || depth > maxTypeDepth {
		return unknown
	}
	typ, inner := boxed.Type, t.m.Resolve(boxed.Value)
	if inner, ok := inner.(*typeValue); ok {
		return t.shapeNode(inner, name, depth)
	}
	if pointee(typ) != typ {
		typ, inner = pointee(typ), t.m.Load(inner, pointee(typ))
	}
	n := tree.Node{Name: name, Kind: baseKind(typ, "Type"), Role: tree.Member, Facts: plainFacts}
	switch {
	case n.Kind.IsCollection():
		n.Children = []tree.Node{t.shapeNode(t.m.FieldNamed(inner, typ, "ElemType"), "", depth+1)}
	case n.Kind == tree.Object:
		n = t.objectNode(t.m.FieldNamed(inner, typ, "AttrTypes"), depth)
		n.Name = name
	case n.Kind == tree.Tuple:
		n.Facts = openFacts
	case n.Kind == tree.Missing:
		ref := t.program.View(boxed.Type).Ref()
		if decided := t.shapes.ofGoType[ref.ID]; decided != nil && !isGenerated(t.program.Type(decided.GoValue().ID)) {
			return copyOf(decided, name)
		}
		// A custom type has the shape of the type that it takes TerraformType from.
		_, index, _ := types.LookupFieldOrMethod(typ, true, nil, "TerraformType")
		if len(index) < 2 {
			return unknown
		}
		embedded := typ.Underlying().(*types.Struct).Field(index[0]).Type()
		base := t.m.Field(inner, typ, index[0])
		if !types.IsInterface(embedded) {
			base = &interp.Boxed{Type: embedded, Value: base}
		}
		n = t.shapeNode(base, name, depth+1)
		if n.Facts = (&tree.Facts{GoType: ref, Strict: t.shapes.strict[ref.ID]}); t.shapes.ofGoType[ref.ID] != nil {
			n.Facts.GoValue = t.shapes.ofGoType[ref.ID].GoValue()
		}
		if n.Kind == tree.Missing || n.Kind == tree.Tuple || n.Kind == tree.Object && len(n.Children) == 0 {
			return unknown
		}
	}
	return n
}

// objectNode returns the object that has a map of attribute types.
func (t *Tracer) objectNode(attrTypes interp.Value, depth int) tree.Node {
	n := tree.Node{Kind: tree.Object, Role: tree.Member, Facts: plainFacts}
	entries := t.m.EntriesOf(attrTypes)
	if !t.isComplete(entries) {
		return *openShape(tree.Object)
	}
	for _, e := range entries.List {
		name, _ := e.Key.(interp.Str)
		n.Children = append(n.Children, t.shapeNode(e.Value, string(name), depth+1))
	}
	slices.SortFunc(n.Children, func(a, b tree.Node) int { return strings.Compare(a.Name, b.Name) })
	return n
}

// shapeOfValue returns the type of an attr.Value that is no choice, or nil. Its Go
// type is nil where an interface holds it.
func (t *Tracer) shapeOfValue(v interp.Value, typ types.Type) *tree.Node {
	if typ != nil && !types.IsInterface(typ) && baseKind(typ, "Value") == tree.Missing {
		// A custom value's Type method may say anything.
		return t.shapes.ofGoType[t.program.View(typ).Ref().ID]
	}
	if v, ok := v.(*value); ok && v.decoded != nil {
		if kind := baseKind(typ, "Value"); kind.IsCollection() && kind != v.decoded.Kind && v.decoded.Elem() != nil {
			// Go lets the code convert a list to a set, since their structs are alike.
			return newShape(kind, copyOf(v.decoded.Elem(), ""))
		}
		if typ != nil && !types.IsInterface(typ) && v.decoded.IsCustom() {
			// It is the base value inside a custom one.
			return t.shapes.withoutGoType(v.decoded)
		}
		return t.shapes.typeOf(v.decoded)
	}
	if kind := baseKind(typ, "Value"); kind != tree.Missing {
		return openShape(kind)
	}
	return nil
}

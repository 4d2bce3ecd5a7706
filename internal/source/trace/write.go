package trace

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// writer follows a Go value into a type, as the framework does when it sets one.
type writer struct {
	*Tracer
	site usage.Site
	// built is set if the type is one that the code made, and exact if values must
	// have that very type and not just the same Terraform type.
	built, exact bool
	// typed is set if the watcher is told of the Go type. One that comes only on some branch
	// is judged with the values.
	typed bool
	// present and absent hold the nodes at which some value has content, and has none.
	present, absent map[*tree.Node]bool
}

// destination is where a part of the value goes.
type destination struct {
	// declared is nil in a built type.
	declared, decoded *tree.Node
	// when is the condition under which the part is there at all.
	when interp.Value
	// field names the struct field that holds it, and fieldPos is where that is declared.
	field    string
	fieldPos token.Pos
	// embedder is the custom value that embeds it, if one does.
	embedder gotype.Type
}

func (at destination) child(decoded *tree.Node) destination {
	if at.declared != nil {
		at.declared = at.declared.Served().Counterpart(decoded)
	}
	at.decoded, at.embedder = decoded.Decoded(), nil
	return at
}

// write records that goValue, which an interface holds, is converted to a type. It
// returns the framework's value that results.
func (t *Tracer) write(site usage.Site, goValue interp.Value, declared, decoded *tree.Node) interp.Value {
	w := writer{Tracer: t, site: site, built: declared == nil}
	decoded = decoded.Decoded()
	if object := cmp.Or(decoded.Elem(), decoded); isOpen(object) || object.Kind == tree.Missing {
		t.checked(unknownTypes)
		return &interp.Symbol{}
	}
	whole := destination{declared: declared, decoded: decoded, when: interp.Bool(true)}
	return w.each(goValue, whole, func(v interp.Value, at destination) interp.Value {
		switch v := v.(type) {
		case *interp.Boxed:
			t.checked("")
			w.present, w.absent = map[*tree.Node]bool{}, map[*tree.Node]bool{}
			w.typed = t.m.Can(at.when) == interp.Certain
			held := w.walk(v.Value, v.Type, at, 0)
			maps.DeleteFunc(w.absent, func(n *tree.Node, _ bool) bool { return w.present[n] })
			if w.typed {
				t.run.watcher.See(Conversion{Scene: Scene{t}, Conversion: usage.Conversion{
					Site: site, GoType: t.program.View(v.Type), Declared: cmp.Or(declared, decoded), Decoded: decoded, Built: w.built, Writes: true, Absent: w.absent,
				}})
			}
			return held
		case *value:
			t.checked("")
			return w.attrValue(v, nil, at)
		case interp.Nil:
			t.checked("")
			t.refuses(Refusal{Site: site, For: UntypedNil, When: at.when, Place: cmp.Or(declared, decoded), Built: w.built})
		default:
			t.checked(unknownGoType)
		}
		return &interp.Symbol{}
	})
}

func (t *Tracer) valueFrom(c interp.Call) interp.Value {
	t.write(t.site(c), c.Args[1], nil, cmp.Or(t.shapeOf(c.Args[2]), newShape(tree.Missing)))
	t.m.Forget(c.Args[3])
	return interp.Opaque(c.Result)
}

// each calls visit for each value that v may be, and returns the choice of the results.
func (w *writer) each(v interp.Value, at destination, visit func(interp.Value, destination) interp.Value) interp.Value {
	all := w.m.Alternatives(v)
	if len(all) == 1 {
		return visit(all[0], at)
	}
	results := make([]interp.Value, len(all))
	for i, one := range all {
		inner := at
		inner.when = interp.And(at.when, w.m.WhereIs(v, one))
		results[i] = visit(one, inner)
	}
	return w.m.Each(v, func(one interp.Value) interp.Value { return results[slices.Index(all, one)] })
}

// walk follows v, of type typ, and returns what the framework makes of it.
func (w *writer) walk(v interp.Value, typ types.Type, at destination, depth int) interp.Value {
	const maxDepth = 60
	switch view := w.program.View(typ); {
	case depth > maxDepth || at.decoded.Kind == tree.Missing || at.decoded.Facts.Faulty && at.decoded.IsType():
		return &interp.Symbol{}
	case view.Implements(gotype.AttrValue) && pointee(typ) == typ:
		return w.attrValue(v, typ, at)
	case view.Implements(gotype.ValueCreator) || view.Implements(gotype.Nullable) || view.Implements(gotype.Unknownable):
		return &interp.Symbol{}
	case !at.decoded.Kind.HasMembers() && view.Kind() != reflect.Pointer && view.Kind() != reflect.Interface:
		return &value{state: known, measured: v, assigned: at.fieldPos}
	case view.Kind() == reflect.Struct:
		return w.fields(v, typ, at, depth)
	}
	return w.each(v, at, func(v interp.Value, at destination) interp.Value { return w.reference(v, typ, at, depth) })
}

// reference is walk for a pointer, interface, slice or map that is no choice.
func (w *writer) reference(v interp.Value, typ types.Type, at destination, depth int) interp.Value {
	node := cmp.Or(at.declared, at.decoded)
	if v == (interp.Nil{}) {
		if view := w.program.View(typ); pointee(typ) != typ && view.Elem().Implements(gotype.AttrValue) {
			w.refuses(Refusal{Site: w.site, For: NilValue, When: at.when, Place: node, Built: w.built, GoType: view})
		}
		w.absent[node] = true
		return &value{state: null, assigned: at.fieldPos}
	} else if w.m.IsSurelyEmpty(v) {
		w.absent[node] = true
		return &value{state: state{w.m.IsNil(v), interp.Bool(false)}, elements: &interp.Items{}, empty: interp.Bool(true), assigned: at.fieldPos}
	}
	w.present[node] = true
	switch u := typ.Underlying().(type) {
	case *types.Pointer:
		if !isA[*interp.Symbol](v) {
			return w.walk(w.m.Load(v, u.Elem()), u.Elem(), at, depth+1)
		}
		w.allPresent(node)
	case *types.Interface:
		if boxed, ok := v.(*interp.Boxed); ok {
			return w.walk(boxed.Value, boxed.Type, at, depth+1)
		}
		return &interp.Symbol{}
	case interface{ Elem() types.Type }:
		_, isMap := u.(*types.Map)
		elements := &interp.Items{Open: true}
		for _, sample := range w.samplesOf(v, isMap) {
			if elem := at.decoded.Elem(); elem != nil {
				elements.List = append(elements.List, w.walk(sample, u.Elem(), at.child(elem), depth+1))
			}
		}
		return &value{state: state{w.m.IsNil(v), interp.Bool(false)}, elements: elements, empty: w.m.IsEmpty(v), assigned: at.fieldPos}
	}
	return &value{state: state{w.m.IsNil(v), interp.Bool(false)}}
}

// allPresent notes that a value which we cannot see may have anything below n.
func (w *writer) allPresent(n *tree.Node) { n.Each(func(below *tree.Node) { w.present[below] = true }) }

func (w *writer) fields(v interp.Value, typ types.Type, at destination, depth int) *value {
	object := &value{state: known, assigned: at.fieldPos, members: make(map[string]interp.Value, len(at.decoded.Children))}
	for _, f := range w.modelFields(typ) {
		if child := at.decoded.Child(f.Attribute); child != nil {
			part, holder, inner := v, typ, at.child(child)
			for _, i := range f.Index {
				field := holder.Underlying().(*types.Struct).Field(i)
				part, holder, inner.fieldPos = w.m.Field(part, holder, i), field.Type(), field.Pos()
			}
			inner.field = f.Name
			object.members[f.Attribute] = w.walk(part, holder, inner, depth+1)
		}
	}
	return object
}

package trace

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// form is the part of a constructor's name that follows its kind, as in ListValueFrom.
type form string

const (
	nullForm    form = "Null"
	unknownForm form = "Unknown"
	valueForm   form = "Value"
	pointerForm form = "PointerValue"
	mustForm    form = "ValueMust"
	fromForm    form = "ValueFrom"
)

func (f form) takesMembers() bool { return f == valueForm || f == mustForm || f == fromForm }

// construct is one of the framework's constructors of values.
func (t *Tracer) construct(c interp.Call, kind tree.Kind, f form) interp.Value {
	s := known
	switch f {
	case nullForm:
		s.null = interp.Bool(true)
	case unknownForm:
		s.unknown = interp.Bool(true)
	case pointerForm:
		s.null = t.m.IsNil(c.Args[0])
	case fromForm:
		// It is null if the Go value is nil.
		s.null = interp.FromOutside(nil)
	}
	if kind.HasMembers() && kind != tree.Tuple {
		return withDiagnostics(c, t.compose(c, kind, f, s))
	}
	v := &value{decoded: openShape(kind), state: s, pos: t.m.Pos(), assigned: t.outsideHelpers()}
	if f == valueForm && (kind == tree.String || kind == tree.Bool || kind == tree.Int64 || kind == tree.Int32) {
		v.measured = c.Args[0]
	}
	return withDiagnostics(c, v)
}

// outsideHelpers returns the position of the present call, or if its function only returns the
// result, that of the call to that function.
func (t *Tracer) outsideHelpers() token.Pos {
	pos := t.m.Pos()
	for call := range t.m.Callers() {
		pos = cmp.Or(call.Pos(), pos)
		if result, ok := call.(*ssa.Call); !ok || !isReturned(result, 0) {
			break
		}
	}
	return pos
}

// isReturned reports whether v's function returns it, as it is or embedded in a custom value.
func isReturned(v ssa.Value, depth int) bool {
	const maxDepth = 5
	return depth < maxDepth && slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.Return:
			return true
		case *ssa.Extract:
			return user.Index == 0 && isReturned(user, depth+1)
		case *ssa.Phi, *ssa.MakeInterface, *ssa.UnOp:
			return isReturned(user.(ssa.Value), depth+1)
		case *ssa.Store:
			field, ok := user.Addr.(*ssa.FieldAddr)
			return ok && user.Val == v && pointee(field.X.Type()).Underlying().(*types.Struct).Field(field.Field).Embedded() && field.X.Referrers() != nil && isReturned(field.X, depth+1)
		}
		return false
	})
}

func withDiagnostics(c interp.Call, result interp.Value) interp.Value {
	if _, several := c.Result.(*types.Tuple); several {
		return interp.Results(result, &interp.Symbol{})
	}
	return result
}

// compose makes a collection or object, and checks what is put in it.
func (t *Tracer) compose(c interp.Call, kind tree.Kind, f form, s state) interp.Value {
	args := c.Args
	if f == fromForm {
		args = args[1:]
	}
	doubtful := t.doubtfulAlternatives(args[0])
	return t.m.Split(args[0], func(memberTypes interp.Value) interp.Value {
		site := func() usage.Site {
			s := t.site(c)
			s.OnSomeBranch = s.OnSomeBranch || slices.Contains(doubtful, memberTypes)
			return s
		}
		shape := t.objectNode(memberTypes, 0)
		if kind != tree.Object {
			shape = *newShape(kind, t.shapeNode(memberTypes, "", 0))
		}
		shape.Link()
		v := &value{decoded: &shape, state: s, pos: t.m.Pos(), assigned: t.outsideHelpers()}
		switch {
		case len(args) < 2:
		case f == fromForm:
			return t.m.Each(t.write(site(), args[1], nil, t.orByStruct(&shape, args[1])), func(held interp.Value) interp.Value {
				made := *v
				if held, ok := held.(*value); ok {
					made = *held
					made.decoded, made.pos, made.assigned, made.fields = v.decoded, v.pos, v.assigned, nil
				}
				return &made
			})
		case isOpen(&shape) || shape.Elem() != nil && shape.Elem().Kind == tree.Missing:
			t.checked(unknownTypes)
		case kind == tree.Object:
			v.content, v.members = args[1], map[string]interp.Value{}
			if !t.putMembers(site(), &shape, args[1], v.members) {
				// Its types may be the wrong side, and that is the one finding.
				v.decoded = openShape(kind)
			}
		default:
			v.elements, v.empty = t.putElements(site(), shape.Elem(), args[1], kind == tree.Map), t.m.IsEmpty(args[1])
		}
		return v
	})
}

// doubtfulAlternatives returns those of several known alternatives of v that only
// something unknown, such as an API's answer, can choose.
func (t *Tracer) doubtfulAlternatives(v interp.Value) []interp.Value {
	all := slices.DeleteFunc(t.m.Alternatives(v), isA[*interp.Symbol])
	if len(all) < 2 {
		return nil
	}
	return slices.DeleteFunc(all, func(one interp.Value) bool {
		return t.m.Can(t.m.WhereIs(v, one)) == interp.Certain
	})
}

// orByStruct returns shape. If its object is unknown, as where a generic type
// finds it by reflection, it takes that which the schemas give the Go value's struct.
func (t *Tracer) orByStruct(shape *tree.Node, goValue interp.Value) *tree.Node {
	boxed, ok := t.m.Resolve(goValue).(*interp.Boxed)
	if object := cmp.Or(shape.Elem(), shape); !ok || !isOpen(object) && object.Kind != tree.Missing {
		return shape
	}
	typ := pointee(boxed.Type)
	if container, ok := typ.Underlying().(interface{ Elem() types.Type }); ok && shape.Elem() != nil {
		typ = pointee(container.Elem())
	}
	switch object := t.shapes.ofGoType[t.program.View(typ).Ref().ID]; {
	case object == nil || object.Kind != tree.Object:
		return shape
	case shape.Elem() != nil:
		return newShape(shape.Kind, copyOf(object, ""))
	default:
		return t.shapes.withoutGoType(object)
	}
}

// generatedConstructor knows the New…Value functions of HashiCorp's generator,
// which check a map of values as ObjectValue does.
func (t *Tracer) generatedConstructor(c interp.Call) interp.Value {
	params, results := c.Func.Signature().Params(), c.Func.Signature().Results()
	if params.Len() != 2 || results.Len() == 0 || !strings.HasPrefix(c.Func.Name(), "New") || !isGenerated(results.At(0).Type()) {
		return nil
	}
	for i, elem := range []string{"attr.Type", "attr.Value"} {
		if m, ok := params.At(i).Type().(*types.Map); !ok || frameworkType(m.Elem()) != elem {
			return nil
		}
	}
	members := map[string]interp.Value{}
	if shape := t.objectNode(c.Args[0], 0); !isOpen(&shape) {
		shape.Link()
		t.putMembers(t.site(c), &shape, c.Args[1], members)
	}
	return withDiagnostics(c, &value{state: known, members: members, pos: t.m.Pos(), decoded: t.shapes.ofGoType[t.program.View(results.At(0).Type()).Ref().ID]})
}

// putMembers gives an object a map of values, and adds each to held. It returns false if
// their names are sure to differ from those of its types.
func (t *Tracer) putMembers(site usage.Site, object *tree.Node, members interp.Value, held map[string]interp.Value) (mayAgree bool) {
	entries := t.m.EntriesOf(members)
	if entries.Open && len(entries.List) == 0 {
		t.checked(unknownValues)
		return true
	}
	t.checked("")
	unmatched := t.unmatchedNames(object, entries)
	if len(unmatched) > 0 {
		t.run.watcher.See(Object{Scene: Scene{t}, Site: site, Want: object, Unmatched: unmatched})
	}
	for _, e := range entries.List {
		if name, _ := e.Key.(interp.Str); object.Child(string(name)) != nil {
			w := writer{Tracer: t, site: site, exact: true, built: true}
			held[string(name)] = w.attrValue(e.Value, nil, destination{decoded: object.Child(string(name)), when: interp.Bool(true)})
		}
	}
	return !slices.ContainsFunc(slices.Collect(maps.Values(unmatched)), func(c interp.Value) bool { return t.m.Can(c) == interp.Certain })
}

// unmatchedNames returns each name that only the object or only the map may have, with that condition.
func (t *Tracer) unmatchedNames(object *tree.Node, entries *interp.Entries) map[string]interp.Value {
	unmatched := map[string]interp.Value{}
	for _, name := range object.Names() {
		unmatched[name] = interp.Bool(!entries.Open)
	}
	for _, e := range entries.List {
		name, _ := e.Key.(interp.Str)
		if unmatched[string(name)] = t.m.WhereIs(e.Value, interp.Absent{}); object.Child(string(name)) == nil {
			unmatched[string(name)] = interp.Negate(unmatched[string(name)])
		}
	}
	maps.DeleteFunc(unmatched, func(_ string, c interp.Value) bool { return c == interp.Bool(false) })
	return unmatched
}

// putElements gives a collection the elements in a slice or map, and returns them.
func (t *Tracer) putElements(site usage.Site, elem *tree.Node, elements interp.Value, inMap bool) *interp.Items {
	t.checked("")
	held := &interp.Items{Open: true}
	w := writer{Tracer: t, site: site, exact: true, built: true}
	w.each(elements, destination{decoded: elem, when: interp.Bool(true)}, func(elements interp.Value, at destination) interp.Value {
		for _, e := range t.samplesOf(elements, inMap) {
			held.List = append(held.List, interp.Choose(at.when, w.attrValue(e, nil, at), interp.Absent{}))
		}
		return interp.Nil{}
	})
	return held
}

// samplesOf returns the elements of a slice or map that we know of.
func (t *Tracer) samplesOf(container interp.Value, isMap bool) []interp.Value {
	if !isMap {
		return t.m.ItemsOf(container).List
	}
	entries := t.m.EntriesOf(container)
	all := slices.Clone(entries.Others)
	for _, e := range entries.List {
		all = append(all, e.Value)
	}
	return all
}

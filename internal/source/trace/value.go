package trace

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// value is an attr.Value that the framework made: for an input, or in a constructor.
type value struct {
	interp.Foreign
	state
	// decoded is its type, or nil if that is unknown.
	decoded *tree.Node
	// input and declared are set for a part of an input.
	input    *input
	declared *tree.Node
	// byPath is set if it is also null where something around it is.
	byPath bool
	// pos is the call that made it, and assigned that which gave it to the code that uses it.
	pos, assigned token.Pos
	// measured keeps the answer of measure.
	measured interp.Value
	// empty is the condition that a collection which the code has made has no elements.
	empty interp.Value
	// content is an object's map, or a collection's slice or map.
	content interp.Value
	// fields is set where it is held as a generated struct, whose fields are its attributes.
	fields []gotype.Tagged
	// members and elements hold what the code has put in an object or a collection. Each is
	// a *value, an opaque one, or a choice of those.
	members  map[string]interp.Value
	elements *interp.Items
	// rest is the object in which SetAttribute has replaced those members.
	rest *value
}

// Field gives a custom value's embedded base value, and a generated one's attributes.
func (v *value) Field(field *types.Var) interp.Value {
	if field.Embedded() {
		return v
	}
	if v.input != nil {
		if i := slices.IndexFunc(v.fields, func(f gotype.Tagged) bool { return f.Name == field.Name() }); i >= 0 {
			if member := v.member(v.decoded.Child(v.fields[i].Attribute)); member != nil {
				return member
			}
		}
	}
	return nil
}

// assumeChecked notes that code which we cannot follow may have checked v.
func (v *value) assumeChecked() {
	if v.input != nil {
		v.input.maybeChecked[v.declared] = true
	}
}

// method answers a call on one of the framework's values or types.
func (t *Tracer) method(c interp.Call) interp.Value {
	receiverType := c.Func.Signature().Recv().Type()
	return t.m.Each(c.Args[0], func(receiver interp.Value) interp.Value {
		var result interp.Value
		switch v := receiver.(type) {
		case *value:
			t.useByMethod(c, v)
			result = t.valueMethod(c, v)
		case *typeValue:
			result = t.typeMethod(c.Func.Name(), c.Result, t.shapeOf(v))
		case interp.Zero:
			if strings.HasSuffix(frameworkType(v.Type), "Value") {
				result = zeroMethod(c, v)
				break
			}
			result = t.typeMethod(c.Func.Name(), c.Result, t.shapeOf(&interp.Boxed{Type: v.Type, Value: v}))
		case *interp.Struct:
			result = t.typeMethod(c.Func.Name(), c.Result, t.shapeOf(&interp.Boxed{Type: v.Type, Value: v}))
		case *interp.Symbol:
			if strings.HasSuffix(frameworkType(receiverType), "Type") || len(c.Args) > 2 || c.Func.Name() == "Equal" {
				break
			}
			if v.Decider == interp.Nobody && !v.Pos.IsValid() {
				t.loseTrack()
			}
			result = t.valueMethod(c, standIn(v))
		}
		return cmp.Or(result, interp.Opaque(c.Result))
	})
}

func (t *Tracer) valueMethod(c interp.Call, v *value) interp.Value {
	switch name := c.Func.Name(); {
	case name == "IsNull" || name == "IsUnknown":
		v.test()
		if name == "IsNull" {
			return v.null
		}
		return v.unknown
	case strings.HasPrefix(name, "Value") && len(c.Args) == 1, name == "Elements", name == "Attributes":
		// A null or unknown value has no content, so a test of that is a guard too.
		v.test()
		if t.run.operation == lifecycle.Update && v.input != nil && v.input.Source == lifecycle.Planned && v.declared.Flags().ComputedOnly() && t.run.watcher != (unwatched{}) {
			t.run.watcher.See(Content{Scene{t}, t.site(c), v.declared, v.unknown, len(t.run.changes) > 0, c})
		}
		if strings.HasSuffix(name, "Pointer") {
			// An unknown gives a pointer to the zero value.
			return interp.Choose(v.null, interp.Nil{}, &interp.Symbol{Type: c.Result, NonNil: true, Decider: interp.Outside})
		}
		if name == "Attributes" {
			// What is built from none has no fault of its own to report.
			return interp.Choose(v.isKnown(), t.contentOf(v, name, c.Result), t.m.NewMap(c.Result, &interp.Entries{Open: true, Length: interp.Int(0)}))
		}
		return interp.Choose(v.isKnown(), t.contentOf(v, name, c.Result), t.noContent(c.Result))
	case name == "String":
		return t.quote(c, v)
	case name == "Length" && len(c.Args) == 2:
		return t.length(c, v)
	case name == "Type" && v.decoded != nil:
		return t.typeValue(v.decoded)
	case name == "ElementType" || name == "AttributeTypes":
		if v.decoded == nil {
			return &interp.Symbol{Type: c.Result}
		}
		return t.typeMethod(c.Func.Name(), c.Result, v.decoded)
	case name == "Equal" && len(c.Args) == 2:
		return t.equal(v, c.Args[1])
	case name == "ToTerraformValue" || name == "IsFullyKnown":
		v.assumeChecked()
	case strings.HasPrefix(name, "To"):
		base := *v
		if base.fields = nil; v.decoded != nil && v.decoded.IsCustom() {
			base.decoded = t.shapes.withoutGoType(v.decoded)
		}
		return interp.Results(&base, &interp.Symbol{})
	}
	return nil
}

// length gives 0 for a null or an unknown if an option says so, and otherwise panics on it.
func (t *Tracer) length(c interp.Call, v *value) interp.Value {
	v.test()
	check := func(option string, ground Ground, condition interp.Value) {
		if v.input != nil && t.m.FieldNamed(c.Args[1], c.Func.Signature().Params().At(0).Type(), option) == interp.Bool(false) {
			t.refuses(Refusal{Site: t.site(c), For: ground, When: condition, Place: v.declared})
		}
	}
	check("UnhandledNullAsZero", LengthOfNull, v.null)
	check("UnhandledUnknownAsZero", LengthOfUnknown, v.unknown)
	return interp.Choose(v.isKnown(), v.measure(), interp.Int(0))
}

// equal returns the condition that v.Equal(other) is true.
func (t *Tracer) equal(v *value, other interp.Value) interp.Value {
	return t.m.Each(other, func(other interp.Value) interp.Value {
		switch other := other.(type) {
		case *interp.Boxed:
			return t.equal(v, other.Value)
		case interp.Zero:
			return v.null
		case *value:
			v.test()
			other.test()
			return t.areEqual(v, other)
		}
		v.assumeChecked()
		return &interp.Symbol{}
	})
}

// Compares takes == as Equal for two inputs of one attribute, of a kind that holds no pointer.
func (t library) Compares(x, y interp.Value) interp.Value {
	a, _ := x.(*value)
	b, _ := y.(*value)
	if a == nil || b == nil || a.input == nil || b.input == nil || a.declared != b.declared || a.decoded == nil || a.decoded.IsCustom() ||
		!slices.Contains([]tree.Kind{tree.String, tree.Bool, tree.Int32, tree.Int64}, a.decoded.Kind) {
		return nil
	}
	t.use(a, Compares)
	t.use(b, Compares)
	return t.equal(a, b)
}

func (t *Tracer) areEqual(a, b *value) interp.Value {
	return interp.Choose(a.null, b.null, interp.Choose(a.unknown, b.unknown, interp.And(b.isKnown(), t.sameContent(a, b))))
}

// sameContent is equal for two known values.
func (t *Tracer) sameContent(a, b *value) interp.Value {
	switch {
	case a == b:
		return interp.Bool(true)
	case a.decoded == nil || a.decoded.Kind.HasMembers() || a.decoded.IsCustom():
		if a.input != nil && b.input != nil && a.declared == b.declared && (a.input.Source == lifecycle.State) != (b.input.Source == lifecycle.State) {
			return t.run.config.of(a.declared).unchanged
		}
		return interp.FromOutside(nil)
	case a.decoded.Kind == tree.Bool:
		return interp.Choose(a.measure(), b.measure(), interp.Negate(b.measure()))
	}
	return t.m.Equal(a.measure(), b.measure())
}

func (v *value) test() {
	if v.input != nil {
		v.input.tested[v.declared] = true
	}
}

// measure returns the Go value of a known string, number or bool, or the length of a known collection.
func (v *value) measure() interp.Value {
	switch in := v.input; {
	case v.measured != nil:
	case in == nil || in.Source == lifecycle.Argument || in.Source == lifecycle.State && !in.isAsWritten(v.declared):
		v.measured = freshContent(v.decoded, interp.Outside)
	case !v.declared.Configurable():
		// Its default may fix it.
		v.measured = &interp.Symbol{}
	case in.isAsWritten(v.declared):
		v.measured = in.written.contentOf(v.declared)
	default:
		v.measured = interp.Choose(in.written.of(v.declared).unset, freshContent(v.decoded, interp.Outside), in.written.contentOf(v.declared))
	}
	return v.measured
}

// noContent returns what a null or unknown value gives for its content. A slice or map of
// that is empty, and not nil.
func (t *Tracer) noContent(result types.Type) interp.Value {
	switch result.Underlying().(type) {
	case *types.Slice:
		return t.m.NewSlice(result, &interp.Items{})
	case *types.Map:
		return t.m.NewMap(result, &interp.Entries{})
	}
	return interp.ZeroOf(result, token.NoPos)
}

// contentOf returns what a known value holds, as the Go type result.
func (t *Tracer) contentOf(v *value, method string, result types.Type) interp.Value {
	_, isSlice := result.Underlying().(*types.Slice)
	switch {
	case v.content != nil && method == "Attributes":
		return t.m.NewMap(result, t.m.EntriesOf(v.content))
	case v.content != nil:
		return v.content
	case v.decoded == nil || !v.decoded.Kind.HasMembers() || isOpen(v.decoded):
		return v.measure()
	case method == "Attributes":
		entries := &interp.Entries{}
		for i := range v.decoded.Children {
			child := &v.decoded.Children[i]
			entries.List = append(entries.List, interp.Entry{Key: interp.Str(child.Name), Value: v.member(child)})
		}
		return t.m.NewMap(result, entries)
	case v.decoded.Elem() == nil:
		return interp.Opaque(result)
	case isSlice:
		v.content = t.m.NewSlice(result, &interp.Items{List: []interp.Value{v.member(v.decoded.Elem())}, Open: true, Length: v.measure()})
	default:
		v.content = t.m.NewMap(result, &interp.Entries{Others: []interp.Value{v.member(v.decoded.Elem())}, Open: true, Length: v.measure()})
	}
	return v.content
}

// zeroMethod answers for a value that nothing has assigned, which is a null of no type.
func zeroMethod(c interp.Call, v interp.Zero) interp.Value {
	switch name := c.Func.Name(); {
	case name == "IsNull" || name == "IsUnknown":
		return interp.Bool(name == "IsNull")
	case name == "Elements" || name == "Attributes" || name == "ElementType" || name == "AttributeTypes" || strings.HasPrefix(name, "Value"):
		return interp.ZeroOf(c.Result, v.Pos)
	case strings.HasPrefix(name, "To") && name != "ToTerraformValue":
		return interp.Results(v, &interp.Symbol{})
	}
	return nil
}

package rules

import (
	"context"
	"math/big"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// Model checks that the framework's Get and Set can use model for the schema.
func (s *Subject) Model(ctx context.Context, model any) {
	t := reflect.TypeOf(model)
	// Get and Set take the model by pointer or by value.
	for range maxPointers {
		if t != nil && t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
	}
	if t == nil || t.Kind() != reflect.Struct || s.Kind == inventory.Function {
		s.report(finding.NotAModel(s.Owner, reflect.TypeOf(model)))
		return
	}
	m := modelCheck{s, ctx}
	m.fit(t, slot{declared: s.Root, decoded: s.Root, field: finding.Field{Type: t}, get: true, set: true})
}

// maxPointers ends the search through a pointer type that points to itself.
const maxPointers = 10

type modelCheck struct {
	*Subject
	ctx context.Context
}

// slot is a place in the schema that a Go type must fit.
type slot struct {
	// declared is nil where a custom type has more than the schema.
	declared, decoded *walk.Node
	// field is the struct field whose type is being followed.
	field finding.Field
	// get and set tell which directions still go by reflection.
	get, set bool
	pointers int
	// warned is set below a model-null finding.
	warned bool
}

func (at slot) child(decoded *walk.Node) slot {
	if at.declared != nil {
		at.declared = at.declared.Served().Counterpart(decoded)
	}
	at.decoded, at.pointers = decoded, 0
	return at
}

// The interfaces by which a Go type converts itself. The framework keeps its
// own names for the last two private.
var (
	attrValue      = reflect.TypeFor[attr.Value]()
	valueConverter = reflect.TypeFor[tftypes.ValueConverter]()
	valueCreator   = reflect.TypeFor[tftypes.ValueCreator]()
	unknownable    = reflect.TypeFor[interface {
		settable
		SetUnknown(context.Context, bool) error
		GetUnknown(context.Context) bool
	}]()
	nullable = reflect.TypeFor[interface {
		settable
		SetNull(context.Context, bool) error
		GetNull(context.Context) bool
	}]()
)

type settable interface {
	SetValue(context.Context, any) error
	GetValue(context.Context) any
}

// fit checks that t can hold a known value at the slot, and reports whether the
// field that it is part of has the right type.
func (m modelCheck) fit(t reflect.Type, at slot) bool {
	at.decoded = at.decoded.Decoded()
	n := at.decoded
	if n.Kind == walk.Missing || n.IsType() && m.faulty[n] {
		return true
	}
	if t.Implements(attrValue) {
		if want := m.valueType(n); at.get && want != nil && want != t {
			return m.wrongType(t, at)
		}
		return true
	}
	at.get = at.get && !t.Implements(valueConverter)
	at.set = at.set && !t.Implements(valueCreator) && !t.Implements(unknownable) && !t.Implements(nullable)
	switch kind := t.Kind(); {
	case !at.get && !at.set:
		return true
	case t == reflect.TypeFor[*big.Float]() || t == reflect.TypeFor[*big.Int]():
		return n.Kind.IsNumber() || m.wrongType(t, at)
	case kind == reflect.Pointer && at.pointers < maxPointers:
		at.pointers++
		return m.fit(t.Elem(), at)
	case kind == reflect.Struct && n.Kind == walk.Object && tells[attr.TypeWithAttributeTypes](n):
		m.fitStruct(t, at)
		return true
	case kind == reflect.Slice && n.Kind.IsSequence() && tells[attr.TypeWithElementType](n),
		kind == reflect.Map && n.Kind == walk.Map && tells[attr.TypeWithElementType](n) && t.Key() == reflect.TypeFor[string]():
		return m.fit(t.Elem(), at.child(n.Elem()))
	case kind == reflect.Slice && n.Kind == walk.Tuple && isUniform(n):
		return len(n.Children) == 0 || m.fit(t.Elem(), at.child(&n.Children[0]))
	}
	return holdsScalar(t, at) || m.wrongType(t, at)
}

func holdsScalar(t reflect.Type, at slot) bool {
	switch kind, n := t.Kind(), at.decoded; {
	case n.Kind == walk.Dynamic:
		// Set can make a dynamic value of a Go scalar. Get cannot undo that.
		return !at.get && (kind == reflect.String || kind == reflect.Bool || isNumber(kind))
	case isNumber(kind):
		// Get panics on a named number type, though not on a named string.
		return n.Kind.IsNumber() && (t.PkgPath() == "" || !at.get)
	default:
		return kind == reflect.String && n.Kind == walk.String || kind == reflect.Bool && n.Kind == walk.Bool
	}
}

func isNumber(k reflect.Kind) bool {
	return reflect.Int <= k && k <= reflect.Float64 && k != reflect.Uintptr
}

// tells reports whether the type at n has the interface through which the
// framework learns of its members.
func tells[T attr.Type](n *walk.Node) bool {
	_, ok := n.Type.(T)
	return ok || n.Type == nil
}

// isUniform reports whether all the elements of a tuple have one type.
func isUniform(tuple *walk.Node) bool {
	for i := 1; i < len(tuple.Children); i++ {
		if first := tuple.Children[0].Type; first != nil && !first.Equal(tuple.Children[i].Type) {
			return false
		}
	}
	return true
}

// valueType returns the Go type of the attr.Value that n decodes to, or nil.
func (m modelCheck) valueType(n *walk.Node) reflect.Type {
	if !n.IsType() {
		return reflect.TypeOf(n.Kind.Base().ValueType(m.ctx))
	}
	if n.Type == nil {
		return nil
	}
	null, _ := decode(m.ctx, n.Type, nil)
	return reflect.TypeOf(null)
}

func (m modelCheck) wrongType(t reflect.Type, at slot) bool {
	m.report(finding.WrongFieldType(m.Owner, at.field, t, at.decoded, m.valueType(at.decoded)))
	return false
}

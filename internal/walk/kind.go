package walk

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Kind is what a value is, leaving its members aside.
type Kind uint8

// The number kinds run from narrow to wide.
const (
	Missing Kind = iota // a nil attribute or type
	Bool
	String
	Dynamic
	Int32
	Int64
	Float32
	Float64
	Number
	AnyNumber // a Terraform number of no known framework kind
	List
	Set
	Map
	Object
	Tuple
)

var kindNames = [...]string{
	"Missing", "Bool", "String", "Dynamic", "Int32", "Int64", "Float32", "Float64", "Number", "Number",
	"List", "Set", "Map", "Object", "Tuple",
}

// String returns the word that the framework's identifiers use for k.
func (k Kind) String() string { return kindNames[k] }

// IsNumber reports whether Terraform sees k as a number.
func (k Kind) IsNumber() bool { return Int32 <= k && k <= AnyNumber }

// IsCollection reports whether k is a list, a set or a map.
func (k Kind) IsCollection() bool { return List <= k && k <= Map }

// IsSequence reports whether k is a list or a set, which encode alike.
func (k Kind) IsSequence() bool { return k == List || k == Set }

// family is what the framework defines for each kind but Tuple.
type family struct {
	base attr.Type
	// typable is the type of the kind's CustomType fields.
	typable  reflect.Type
	accepts  func(attr.Type) bool
	semantic func(attr.Value) bool
	fromBase func(context.Context, attr.Type, attr.Value) (attr.Value, diag.Diagnostics)
	toBase   func(context.Context, attr.Value) (attr.Value, diag.Diagnostics)
}

var families = [Tuple + 1]*family{
	Bool:    newFamily[basetypes.BoolValuableWithSemanticEquals](basetypes.BoolType{}, basetypes.BoolTypable.ValueFromBool, basetypes.BoolValuable.ToBoolValue),
	String:  newFamily[basetypes.StringValuableWithSemanticEquals](basetypes.StringType{}, basetypes.StringTypable.ValueFromString, basetypes.StringValuable.ToStringValue),
	Dynamic: newFamily[basetypes.DynamicValuableWithSemanticEquals](basetypes.DynamicType{}, basetypes.DynamicTypable.ValueFromDynamic, basetypes.DynamicValuable.ToDynamicValue),
	Int32:   newFamily[basetypes.Int32ValuableWithSemanticEquals](basetypes.Int32Type{}, basetypes.Int32Typable.ValueFromInt32, basetypes.Int32Valuable.ToInt32Value),
	Int64:   newFamily[basetypes.Int64ValuableWithSemanticEquals](basetypes.Int64Type{}, basetypes.Int64Typable.ValueFromInt64, basetypes.Int64Valuable.ToInt64Value),
	Float32: newFamily[basetypes.Float32ValuableWithSemanticEquals](basetypes.Float32Type{}, basetypes.Float32Typable.ValueFromFloat32, basetypes.Float32Valuable.ToFloat32Value),
	Float64: newFamily[basetypes.Float64ValuableWithSemanticEquals](basetypes.Float64Type{}, basetypes.Float64Typable.ValueFromFloat64, basetypes.Float64Valuable.ToFloat64Value),
	Number:  newFamily[basetypes.NumberValuableWithSemanticEquals](basetypes.NumberType{}, basetypes.NumberTypable.ValueFromNumber, basetypes.NumberValuable.ToNumberValue),
	List:    newFamily[basetypes.ListValuableWithSemanticEquals](basetypes.ListType{}, basetypes.ListTypable.ValueFromList, basetypes.ListValuable.ToListValue),
	Set:     newFamily[basetypes.SetValuableWithSemanticEquals](basetypes.SetType{}, basetypes.SetTypable.ValueFromSet, basetypes.SetValuable.ToSetValue),
	Map:     newFamily[basetypes.MapValuableWithSemanticEquals](basetypes.MapType{}, basetypes.MapTypable.ValueFromMap, basetypes.MapValuable.ToMapValue),
	Object:  newFamily[basetypes.ObjectValuableWithSemanticEquals](basetypes.ObjectType{}, basetypes.ObjectTypable.ValueFromObject, basetypes.ObjectValuable.ToObjectValue),
}

func newFamily[Semantic attr.Value, Typable attr.Type, Base, Valuable attr.Value](
	base attr.Type,
	from func(Typable, context.Context, Base) (Valuable, diag.Diagnostics),
	to func(Valuable, context.Context) (Base, diag.Diagnostics),
) *family {
	return &family{
		base:     base,
		typable:  reflect.TypeFor[Typable](),
		accepts:  func(t attr.Type) bool { _, ok := t.(Typable); return ok },
		semantic: func(v attr.Value) bool { _, ok := v.(Semantic); return ok },
		fromBase: func(ctx context.Context, t attr.Type, v attr.Value) (attr.Value, diag.Diagnostics) {
			return from(t.(Typable), ctx, v.(Base))
		},
		toBase: func(ctx context.Context, v attr.Value) (attr.Value, diag.Diagnostics) {
			return to(v.(Valuable), ctx)
		},
	}
}

// Base returns the framework's own type of kind k, with no members, or nil.
func (k Kind) Base() attr.Type {
	if families[k] == nil {
		return nil
	}
	return families[k].base
}

// Accepts reports whether t could be the CustomType of an attribute of kind k.
func (k Kind) Accepts(t attr.Type) bool { return families[k] != nil && families[k].accepts(t) }

// Semantic reports whether v has the semantic equality of kind k.
func (k Kind) Semantic(v attr.Value) bool { return families[k] != nil && families[k].semantic(v) }

// FromBase calls t.ValueFromString, or its like for k. It panics if t or v is
// not of that kind.
func (k Kind) FromBase(ctx context.Context, t attr.Type, v attr.Value) (attr.Value, diag.Diagnostics) {
	return families[k].fromBase(ctx, t, v)
}

// ToBase calls v.ToStringValue, or its like for k. It panics if v is not of
// that kind.
func (k Kind) ToBase(ctx context.Context, v attr.Value) (attr.Value, diag.Diagnostics) {
	return families[k].toBase(ctx, v)
}

// scalarKind returns the kind of t, whose Terraform type is tf, or Missing if
// that is no scalar.
func scalarKind(t attr.Type, tf tftypes.Type) Kind {
	switch {
	case tf == nil:
		return Missing
	case tf.Is(tfString):
		return String
	case tf.Is(tfBool):
		return Bool
	case tf.Is(tfDynamic) && t != placeholder:
		return Dynamic
	case !tf.Is(tfNumber):
		return Missing
	}
	for k := Int32; k <= Number; k++ {
		if k.Accepts(t) {
			return k
		}
	}
	return AnyNumber
}

// Held as interfaces, since converting one allocates.
var tfString, tfBool, tfNumber, tfDynamic tftypes.Type = tftypes.String, tftypes.Bool, tftypes.Number, tftypes.DynamicPseudoType

// placeholder is what the framework gives for a nil element type. Its
// Terraform type is dynamic.
var placeholder = basetypes.ListType{}.ElementType()

// IsBase reports whether t is one of the framework's own types.
func IsBase(t attr.Type) bool {
	return t != nil && reflect.TypeOf(t).PkgPath() == basetypesPackage
}

const (
	frameworkModule  = "github.com/hashicorp/terraform-plugin-framework"
	basetypesPackage = frameworkModule + "/types/basetypes"
)

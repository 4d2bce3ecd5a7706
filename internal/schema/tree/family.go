package tree

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

// family is what the framework defines for each kind but Tuple.
type family struct {
	base attr.Type
	// typable is the type of the kind's CustomType fields.
	typable  reflect.Type
	accepts  func(attr.Type) bool
	semantic func(attr.Value) bool
	fromBase func(context.Context, attr.Type, attr.Value) (attr.Value, diag.Diagnostics)
	toBase   func(context.Context, attr.Value) (attr.Value, diag.Diagnostics)

	// These ask a declaration.
	validators, modifiers func(any) []validator.Describer
	defaultOf             func(any) *Default
}

// families holds nil for a kind that this version of the framework lacks.
var families = [len(kindNames)]*family{
	Bool: newFamily[basetypes.BoolValuableWithSemanticEquals](
		basetypes.BoolType{}, basetypes.BoolTypable.ValueFromBool, basetypes.BoolValuable.ToBoolValue,
		listOf(hasBoolValidators.BoolValidators),
		listOf(hasBoolPlanModifiers.BoolPlanModifiers),
		defaultOf(hasBoolDefaultValue.BoolDefaultValue, defaults.Bool.DefaultBool),
	),
	String: newFamily[basetypes.StringValuableWithSemanticEquals](
		basetypes.StringType{}, basetypes.StringTypable.ValueFromString, basetypes.StringValuable.ToStringValue,
		listOf(hasStringValidators.StringValidators),
		listOf(hasStringPlanModifiers.StringPlanModifiers),
		defaultOf(hasStringDefaultValue.StringDefaultValue, defaults.String.DefaultString),
	),
	Dynamic: newFamily[basetypes.DynamicValuableWithSemanticEquals](
		basetypes.DynamicType{}, basetypes.DynamicTypable.ValueFromDynamic, basetypes.DynamicValuable.ToDynamicValue,
		listOf(hasDynamicValidators.DynamicValidators),
		listOf(hasDynamicPlanModifiers.DynamicPlanModifiers),
		defaultOf(hasDynamicDefaultValue.DynamicDefaultValue, defaults.Dynamic.DefaultDynamic),
	),
	Int64: newFamily[basetypes.Int64ValuableWithSemanticEquals](
		basetypes.Int64Type{}, basetypes.Int64Typable.ValueFromInt64, basetypes.Int64Valuable.ToInt64Value,
		listOf(hasInt64Validators.Int64Validators),
		listOf(hasInt64PlanModifiers.Int64PlanModifiers),
		defaultOf(hasInt64DefaultValue.Int64DefaultValue, defaults.Int64.DefaultInt64),
	),
	Float64: newFamily[basetypes.Float64ValuableWithSemanticEquals](
		basetypes.Float64Type{}, basetypes.Float64Typable.ValueFromFloat64, basetypes.Float64Valuable.ToFloat64Value,
		listOf(hasFloat64Validators.Float64Validators),
		listOf(hasFloat64PlanModifiers.Float64PlanModifiers),
		defaultOf(hasFloat64DefaultValue.Float64DefaultValue, defaults.Float64.DefaultFloat64),
	),
	Number: newFamily[basetypes.NumberValuableWithSemanticEquals](
		basetypes.NumberType{}, basetypes.NumberTypable.ValueFromNumber, basetypes.NumberValuable.ToNumberValue,
		listOf(hasNumberValidators.NumberValidators),
		listOf(hasNumberPlanModifiers.NumberPlanModifiers),
		defaultOf(hasNumberDefaultValue.NumberDefaultValue, defaults.Number.DefaultNumber),
	),
	List: newFamily[basetypes.ListValuableWithSemanticEquals](
		basetypes.ListType{}, basetypes.ListTypable.ValueFromList, basetypes.ListValuable.ToListValue,
		listOf(hasListValidators.ListValidators),
		listOf(hasListPlanModifiers.ListPlanModifiers),
		defaultOf(hasListDefaultValue.ListDefaultValue, defaults.List.DefaultList),
	),
	Set: newFamily[basetypes.SetValuableWithSemanticEquals](
		basetypes.SetType{}, basetypes.SetTypable.ValueFromSet, basetypes.SetValuable.ToSetValue,
		listOf(hasSetValidators.SetValidators),
		listOf(hasSetPlanModifiers.SetPlanModifiers),
		defaultOf(hasSetDefaultValue.SetDefaultValue, defaults.Set.DefaultSet),
	),
	Map: newFamily[basetypes.MapValuableWithSemanticEquals](
		basetypes.MapType{}, basetypes.MapTypable.ValueFromMap, basetypes.MapValuable.ToMapValue,
		listOf(hasMapValidators.MapValidators),
		listOf(hasMapPlanModifiers.MapPlanModifiers),
		defaultOf(hasMapDefaultValue.MapDefaultValue, defaults.Map.DefaultMap),
	),
	Object: newFamily[basetypes.ObjectValuableWithSemanticEquals](
		basetypes.ObjectType{}, basetypes.ObjectTypable.ValueFromObject, basetypes.ObjectValuable.ToObjectValue,
		listOf(hasObjectValidators.ObjectValidators),
		listOf(hasObjectPlanModifiers.ObjectPlanModifiers),
		defaultOf(hasObjectDefaultValue.ObjectDefaultValue, defaults.Object.DefaultObject),
	),
}

func newFamily[Semantic attr.Value, Typable attr.Type, Base, Valuable attr.Value](
	base attr.Type,
	from func(Typable, context.Context, Base) (Valuable, diag.Diagnostics),
	to func(Valuable, context.Context) (Base, diag.Diagnostics),
	validators, modifiers func(any) []validator.Describer, defaultOf func(any) *Default,
) *family {
	return &family{
		validators: validators, modifiers: modifiers, defaultOf: defaultOf,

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

// The framework finds these methods by type assertion.
type (
	hasBoolValidators       interface{ BoolValidators() []validator.Bool }
	hasBoolPlanModifiers    interface{ BoolPlanModifiers() []planmodifier.Bool }
	hasBoolDefaultValue     interface{ BoolDefaultValue() defaults.Bool }
	hasStringValidators     interface{ StringValidators() []validator.String }
	hasStringPlanModifiers  interface{ StringPlanModifiers() []planmodifier.String }
	hasStringDefaultValue   interface{ StringDefaultValue() defaults.String }
	hasDynamicValidators    interface{ DynamicValidators() []validator.Dynamic }
	hasDynamicPlanModifiers interface{ DynamicPlanModifiers() []planmodifier.Dynamic }
	hasDynamicDefaultValue  interface{ DynamicDefaultValue() defaults.Dynamic }
	hasInt64Validators      interface{ Int64Validators() []validator.Int64 }
	hasInt64PlanModifiers   interface{ Int64PlanModifiers() []planmodifier.Int64 }
	hasInt64DefaultValue    interface{ Int64DefaultValue() defaults.Int64 }
	hasFloat64Validators    interface{ Float64Validators() []validator.Float64 }
	hasFloat64PlanModifiers interface{ Float64PlanModifiers() []planmodifier.Float64 }
	hasFloat64DefaultValue  interface{ Float64DefaultValue() defaults.Float64 }
	hasNumberValidators     interface{ NumberValidators() []validator.Number }
	hasNumberPlanModifiers  interface{ NumberPlanModifiers() []planmodifier.Number }
	hasNumberDefaultValue   interface{ NumberDefaultValue() defaults.Number }
	hasListValidators       interface{ ListValidators() []validator.List }
	hasListPlanModifiers    interface{ ListPlanModifiers() []planmodifier.List }
	hasListDefaultValue     interface{ ListDefaultValue() defaults.List }
	hasSetValidators        interface{ SetValidators() []validator.Set }
	hasSetPlanModifiers     interface{ SetPlanModifiers() []planmodifier.Set }
	hasSetDefaultValue      interface{ SetDefaultValue() defaults.Set }
	hasMapValidators        interface{ MapValidators() []validator.Map }
	hasMapPlanModifiers     interface{ MapPlanModifiers() []planmodifier.Map }
	hasMapDefaultValue      interface{ MapDefaultValue() defaults.Map }
	hasObjectValidators     interface{ ObjectValidators() []validator.Object }
	hasObjectPlanModifiers  interface{ ObjectPlanModifiers() []planmodifier.Object }
	hasObjectDefaultValue   interface{ ObjectDefaultValue() defaults.Object }
)

// Package xtypes holds the custom types of the examplecloud provider. They are
// correct: the faulty provider goes wrong in the attributes that it gives them.
package xtypes

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// CustomObjectType is a custom object type.
type CustomObjectType struct{ basetypes.ObjectType }

// CustomObjectValue is the value of CustomObjectType.
type CustomObjectValue struct{ basetypes.ObjectValue }

func (t CustomObjectType) Equal(o attr.Type) bool {
	other, ok := o.(CustomObjectType)
	return ok && t.ObjectType.Equal(other.ObjectType)
}

func (CustomObjectType) ValueFromObject(_ context.Context, in basetypes.ObjectValue) (basetypes.ObjectValuable, diag.Diagnostics) {
	return CustomObjectValue{in}, nil
}

func (t CustomObjectType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := t.ObjectType.ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	return CustomObjectValue{v.(basetypes.ObjectValue)}, nil
}

func (v CustomObjectValue) Equal(o attr.Value) bool {
	other, ok := o.(CustomObjectValue)
	return ok && v.ObjectValue.Equal(other.ObjectValue)
}

func (v CustomObjectValue) Type(ctx context.Context) attr.Type {
	return CustomObjectType{v.ObjectValue.Type(ctx).(basetypes.ObjectType)}
}

// CustomListType is a custom list type.
type CustomListType struct{ basetypes.ListType }

// CustomListValue is the value of CustomListType.
type CustomListValue struct{ basetypes.ListValue }

func (t CustomListType) Equal(o attr.Type) bool {
	other, ok := o.(CustomListType)
	return ok && t.ListType.Equal(other.ListType)
}

func (CustomListType) ValueFromList(_ context.Context, in basetypes.ListValue) (basetypes.ListValuable, diag.Diagnostics) {
	return CustomListValue{in}, nil
}

func (t CustomListType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := t.ListType.ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	return CustomListValue{v.(basetypes.ListValue)}, nil
}

func (v CustomListValue) Equal(o attr.Value) bool {
	other, ok := o.(CustomListValue)
	return ok && v.ListValue.Equal(other.ListValue)
}

func (v CustomListValue) Type(ctx context.Context) attr.Type {
	return CustomListType{v.ListValue.Type(ctx).(basetypes.ListType)}
}

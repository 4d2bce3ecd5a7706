package live

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// probe returns the ways in which the custom type n breaks its contract.
func probe(ctx context.Context, n *tree.Node) (breaches []breach) {
	t := n.Type
	null, err := tree.Decode(ctx, t, nil)
	if err != nil {
		return []breach{{Kind: nullFails, Err: err}}
	}
	check := func(kind breachKind, broken func() bool) bool {
		is, err := safe.Get(broken)
		if is || err != nil {
			breaches = append(breaches, breach{Kind: kind, Value: null, Err: err})
		}
		return is || err != nil
	}
	unequal := check(typeEqual, func() bool { return !t.Equal(t) })

	// With Equal broken, only a base type can pass this; the fault is then not
	// the value's.
	ownType, _ := safe.Get(func() attr.Type { return null.Type(ctx) })
	kind := valueReportsOther
	if isBaseValue(null) {
		kind = fromTerraform
	}
	matches, _ := safe.Get(func() bool { return t.Equal(ownType) })
	if unequal {
		breaches[0].Mild = matches
	} else if check(kind, func() bool { return !t.Equal(null.Type(ctx)) }) && kind == fromTerraform {
		return breaches
	}
	check(valueEqual, func() bool { return !null.Equal(null) })
	if !n.Kind.Accepts(t) {
		return breaches
	}

	// An error from a conversion proves nothing: the type may refuse our sample.
	if converted, _ := safe.Get(func() attr.Value { return convertSample(ctx, n) }); converted != nil && reflect.TypeOf(converted) != reflect.TypeOf(null) {
		fits, _ := safe.Get(func() bool { return t.Equal(converted.Type(ctx)) })
		breaches = append(breaches, breach{Kind: fromBase, Value: null, Mild: fits})
	}
	lost, _ := safe.Get(func() bool {
		unknown, _ := tree.Decode(ctx, t, tftypes.UnknownValue)
		return !null.IsNull() || becomesKnown(ctx, n.Kind, null) || unknown != nil && (!unknown.IsUnknown() || becomesKnown(ctx, n.Kind, unknown))
	})
	if lost {
		breaches = append(breaches, breach{Kind: losesNull, Value: null})
	}
	if loses, _ := safe.Get(func() bool { return n.Kind == tree.Object && losesMembers(ctx, n) }); loses {
		breaches = append(breaches, breach{Kind: losesMember, Value: null})
	}
	return breaches
}

// losesMembers reports whether ToObjectValue makes known a null or unknown member of a known object.
func losesMembers(ctx context.Context, n *tree.Node) bool {
	for _, content := range []any{nil, tftypes.UnknownValue} {
		members := map[string]tftypes.Value{}
		for name, t := range n.Type.TerraformType(ctx).(tftypes.Object).AttributeTypes {
			members[name] = tftypes.NewValue(t, content)
		}
		v, err := tree.Decode(ctx, n.Type, members)
		if err != nil {
			continue
		}
		if base, diags := n.Kind.ToBase(ctx, v); !diags.HasError() {
			for _, member := range base.(types.Object).Attributes() {
				if !member.IsNull() && !member.IsUnknown() && !isObject(ctx, member) {
					return true
				}
			}
		}
	}
	return false
}

// isObject reports whether v is one. Its own type is probed for what becomes of its null.
func isObject(ctx context.Context, v attr.Value) bool {
	return v.Type(ctx).TerraformType(ctx).Is(tftypes.Object{})
}

func isBaseValue(v attr.Value) bool {
	return reflect.TypeOf(v).PkgPath() == reflect.TypeFor[types.String]().PkgPath()
}

// becomesKnown reports whether converting v to a base value loses its being
// null or unknown.
func becomesKnown(ctx context.Context, kind tree.Kind, v attr.Value) bool {
	base, diags := kind.ToBase(ctx, v)
	return !diags.HasError() && (base.IsNull() != v.IsNull() || base.IsUnknown() != v.IsUnknown())
}

// convertSample passes a base value through ValueFromString or its like. The
// value is null, but for an object, which generated types refuse unless known.
func convertSample(ctx context.Context, n *tree.Node) attr.Value {
	var sample attr.Value
	switch n.Kind {
	case tree.Object:
		attrTypes, members := map[string]attr.Type{}, map[string]attr.Value{}
		for _, child := range n.Children {
			attrTypes[child.Name] = child.Type
			members[child.Name], _ = tree.Decode(ctx, child.Type, nil)
		}
		sample = types.ObjectValueMust(attrTypes, members)
	case tree.List:
		sample = types.ListNull(n.Elem().Type)
	case tree.Set:
		sample = types.SetNull(n.Elem().Type)
	case tree.Map:
		sample = types.MapNull(n.Elem().Type)
	default:
		sample, _ = tree.Decode(ctx, n.Kind.Base(), nil)
	}
	converted, diags := n.Kind.FromBase(ctx, n.Type, sample)
	if diags.HasError() {
		return nil
	}
	return converted
}

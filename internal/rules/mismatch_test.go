package rules_test

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	dtimeouts "github.com/hashicorp/terraform-plugin-framework-timeouts/datasource/timeouts"
	"github.com/hashicorp/terraform-plugin-framework-timeouts/resource/timeouts"
	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

const (
	nilPointer = "invalid memory address or nil pointer dereference"
)

// listForSet returns a set of objects whose custom type is a list.
func listForSet(fault, computed bool) fixture.Resource {
	element := Object(StringTypes("first"))
	return Outer(schema.SetNestedAttribute{
		Computed: computed, Optional: !computed,
		CustomType:   Either[basetypes.SetTypable](fault, fixture.Dual(element), fixture.Set(element)),
		NestedObject: schema.NestedAttributeObject{Attributes: Attrs{"first": schema.StringAttribute{Computed: computed, Optional: !computed}}},
	})
}

// opaqueType is a working type that overrides TerraformType over an empty
// embedded type.
type (
	opaqueType struct {
		basetypes.ObjectType
		members fixture.Attrs
	}
	opaqueValue struct{ basetypes.ObjectValue }
)

func (t opaqueType) TerraformType(ctx context.Context) tftypes.Type {
	return Object(t.members).TerraformType(ctx)
}
func (opaqueType) Equal(o attr.Type) bool { _, ok := o.(opaqueType); return ok }
func (v opaqueValue) Type(ctx context.Context) attr.Type {
	return opaqueType{members: v.AttributeTypes(ctx)}
}

func (v opaqueValue) Equal(o attr.Value) bool {
	other, ok := o.(opaqueValue)
	return ok && v.ObjectValue.Equal(other.ObjectValue)
}

func (opaqueType) ValueFromObject(_ context.Context, in basetypes.ObjectValue) (basetypes.ObjectValuable, diag.Diagnostics) {
	return opaqueValue{in}, nil
}

func (t opaqueType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := Object(t.members).ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	return opaqueValue{v.(types.Object)}, nil
}

func init() {
	prove([]verdict{
		{
			name:  "nested attribute behind a plain interface",
			build: func(bool) any { return Outer(struct{ schema.Attribute }{PairObject(PairTypes(false))}) },
		},
		{
			name: "base type for a custom one, and the reverse",
			build: func(fault bool) any {
				custom := fixture.StringType[fixture.Sound]{}
				return ResourceOf(Attrs{
					"one":   Holding(schema.StringAttribute{Optional: true, CustomType: custom}, Either[attr.Type](fault, types.StringType, custom)),
					"two":   Holding(OptionalString, Either[attr.Type](fault, custom, types.StringType)),
					"three": schema.ListNestedAttribute{Optional: true, CustomType: fixture.List(fixture.Generated(PairTypes(false))), NestedObject: schema.NestedAttributeObject{Attributes: Pair()}},
					"four":  schema.DynamicAttribute{Optional: true},
				})
			},
		},
		{
			name: "HashiCorp's own custom types",
			build: func(asBlock bool) any {
				all := timeouts.Opts{Create: true, Read: true, Update: true, Delete: true}
				r := ResourceOf(Attrs{
					"made_at":    schema.StringAttribute{Optional: true, CustomType: timetypes.RFC3339Type{}},
					"period":     schema.StringAttribute{Optional: true, CustomType: timetypes.GoDurationType{}},
					"loose_json": schema.StringAttribute{Optional: true, CustomType: jsontypes.NormalizedType{}},
					"exact_json": schema.ListAttribute{Optional: true, ElementType: jsontypes.ExactType{}},
				})
				d := DataOf(r)
				if asBlock {
					r.Def.Blocks = Blocks{"timeouts": timeouts.Block(context.Background(), all)}
					d.Def.Blocks["timeouts"] = dtimeouts.Block(context.Background())
				} else {
					r.Def.Attributes["timeouts"] = timeouts.Attributes(context.Background(), all)
					d.Def.Attributes["timeouts"] = dtimeouts.Attributes(context.Background())
				}
				return fixture.Of(r, d)
			},
		},
	})
}

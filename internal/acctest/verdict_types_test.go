package acctest_test

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	dtimeouts "github.com/hashicorp/terraform-plugin-framework-timeouts/datasource/timeouts"
	"github.com/hashicorp/terraform-plugin-framework-timeouts/resource/timeouts"
	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/acctest/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/fixture"
)

const (
	cannotConvert = "Unable to Convert Configuration"
	nilPointer    = "invalid memory address or nil pointer dereference"
	rejected      = "Terraform rejects the result"
)

func pairObject(members fixture.Attrs) schema.SingleNestedAttribute {
	return schema.SingleNestedAttribute{Optional: true, CustomType: fixture.Object(members), Attributes: pair()}
}

func computedList(ct basetypes.ListTypable) schema.ListNestedAttribute {
	return schema.ListNestedAttribute{Computed: true, CustomType: ct, NestedObject: schema.NestedAttributeObject{Attributes: attrs{"first": schema.StringAttribute{Computed: true}}}}
}

// listForSet returns a set of objects whose custom type is a list.
func listForSet(fault, computed bool) fixture.Resource {
	element := object(stringTypes("first"))
	return outer(schema.SetNestedAttribute{
		Computed: computed, Optional: !computed,
		CustomType:   either[basetypes.SetTypable](fault, fixture.Dual(element), fixture.Set(element)),
		NestedObject: schema.NestedAttributeObject{Attributes: attrs{"first": schema.StringAttribute{Computed: computed, Optional: !computed}}},
	})
}

// dynamicList returns a list of objects with a dynamic child, or a string.
func dynamicList(fault, custom, computed bool) fixture.Resource {
	a := schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attrs{
		"name":              optionalString,
		"dynamic_attribute": either[schema.Attribute](fault, schema.DynamicAttribute{Optional: true, Computed: computed, CustomType: fixture.DynamicType{}}, schema.StringAttribute{Optional: true, Computed: computed}),
	}}}
	if custom {
		a.CustomType = fixture.List(a.NestedObject.Type())
	}
	return resourceOf(attrs{"list_of_objects": a})
}

const mixedListHCL = `resource "examplecloud_thing" "a" {
  list_of_objects = [{ name = "first", dynamic_attribute = 123 }, { name = "second" }]
}`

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
	return object(t.members).TerraformType(ctx)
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
	v, err := object(t.members).ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	return opaqueValue{v.(types.Object)}, nil
}

var typeVerdicts = []verdict{
	{
		name: "custom type lacks an attribute", want: "error missing-attribute outer.second", fails: cannotConvert,
		build: func(fault bool) any { return outer(pairObject(pairTypes(fault))) },
	}, {
		name: "custom type misspells an attribute", want: "error missing-attribute outer.second", fails: cannotConvert,
		build: func(fault bool) any { return outer(pairObject(stringTypes("first", either(fault, "secnd", "second")))) },
	}, {
		name: "custom type adds an attribute", want: "error extra-attribute outer.third", fails: cannotConvert,
		build: func(fault bool) any {
			return outer(pairObject(either(fault, stringTypes("first", "second", "third"), pairTypes(false))))
		},
	}, {
		name: "block's custom type lacks a block", want: "error missing-attribute rule.match", fails: cannotConvert,
		build: func(fault bool) any {
			members := pairTypes(false)
			if !fault {
				members["match"] = object(pairTypes(false))
			}
			return fixture.Resource{Def: schema.Schema{Blocks: blocks{"rule": schema.SetNestedBlock{
				CustomType:   fixture.Set(object(members)),
				NestedObject: schema.NestedBlockObject{Attributes: pair(), Blocks: blocks{"match": schema.SingleNestedBlock{Attributes: pair()}}},
			}}}}
		},
	}, {
		name: "two custom types repeat a fault", want: "error missing-attribute outer.child.second", fails: cannotConvert,
		build: func(fault bool) any {
			return outer(holding(pairObject(pairTypes(fault)), fixture.Generated(pairTypes(fault))))
		},
	}, {
		name: "computed list's custom type gained a field", want: "error extra-attribute outer.zone", fails: rejected, unquoted: true,
		build: func(fault bool) any {
			return dataOf(outer(computedList(fixture.List(object(either(fault, stringTypes("first", "zone"), stringTypes("first")))))))
		},
	}, {
		name: "computed list's custom type has a bool for a string", want: "error type-mismatch outer.first", fails: rejected, unquoted: true,
		build: func(fault bool) any {
			return dataOf(outer(computedList(fixture.List(object(fixture.Attrs{"first": either[attr.Type](fault, types.BoolType, types.StringType)})))))
		},
	}, {
		name: "number for string", want: "error type-mismatch outer.child", fails: cannotConvert,
		build: func(fault bool) any {
			return outer(holding(optionalString, either[attr.Type](fault, types.Int64Type, types.StringType)))
		},
	}, {
		name: "number for string, unset", want: "error type-mismatch outer.child", fails: "Invalid String Attribute Plan Modifier Value Type", unquoted: true, config: drive.Config{Sparse: true},
		build: func(fault bool) any {
			return outer(holding(optionalString, either[attr.Type](fault, types.Int64Type, types.StringType)))
		},
	}, {
		name: "object for map of objects", want: "error type-mismatch outer.child", fails: cannotConvert,
		build: func(fault bool) any {
			element := object(pairTypes(false))
			return outer(holding(schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: pair()}},
				either[attr.Type](fault, element, types.MapType{ElemType: element})))
		},
	}, {
		name: "list for map", want: "error type-mismatch outer.child", fails: cannotConvert,
		build: func(fault bool) any {
			return outer(holding(schema.MapAttribute{Optional: true, ElementType: types.StringType},
				either[attr.Type](fault, types.ListType{ElemType: types.StringType}, types.MapType{ElemType: types.StringType})))
		},
	}, {
		name: "tuple differs inside a type", want: "error type-mismatch outer.child", fails: cannotConvert,
		build: func(fault bool) any {
			tuple := func(second attr.Type) attr.Type {
				return types.TupleType{ElemTypes: []attr.Type{types.StringType, second}}
			}
			return outer(holding(schema.ListAttribute{Optional: true, ElementType: tuple(types.StringType)},
				types.ListType{ElemType: tuple(either[attr.Type](fault, types.BoolType, types.StringType))}))
		},
	}, {
		name: "list for set", want: "error type-mismatch outer", fails: "Unable to Convert Attribute Path",
		build: func(fault bool) any { return listForSet(fault, false) },
	}, {
		name: "list for set, computed in a resource", want: "error type-mismatch outer", fails: "Error", unquoted: true,
		build: func(fault bool) any { return listForSet(fault, true) },
	}, {
		name: "list for set, computed in a data source", want: "warning type-mismatch outer",
		build: func(fault bool) any { return dataOf(listForSet(fault, true)) },
	}, {
		name: "number kind in a resource", want: "error type-mismatch outer.child", fails: "Invalid Int64 Attribute Plan Modifier Value Type",
		build: func(fault bool) any {
			return outer(holding(schema.Int64Attribute{Optional: true}, either[attr.Type](fault, types.NumberType, types.Int64Type)))
		},
	}, {
		name: "narrower number kind in a data source", want: "error type-mismatch outer.float32", fails: "is not an integer", unquoted: true,
		build: func(fault bool) any {
			return dataOf(outer(schema.SingleNestedAttribute{
				Optional: true, Attributes: attrs{"float32": schema.Float64Attribute{Optional: true}},
				CustomType: fixture.Object(fixture.Attrs{"float32": either[attr.Type](fault, types.Int64Type, types.Float64Type)}),
			}))
		},
	}, {
		name: "wider number kind in a data source", want: "warning type-mismatch outer.child",
		build: func(fault bool) any {
			return dataOf(outer(holding(schema.Int64Attribute{Optional: true}, either[attr.Type](fault, types.NumberType, types.Int64Type))))
		},
	}, {
		name: "only NestedObject's custom type is wrong", want: "error missing-attribute outer.second", fails: "Unable to Convert Attribute Path",
		build: func(fault bool) any {
			return outer(schema.SetNestedAttribute{
				Optional: true, CustomType: fixture.Set(fixture.Object(pairTypes(false))),
				NestedObject: schema.NestedAttributeObject{CustomType: fixture.Object(pairTypes(fault)), Attributes: pair()},
			})
		},
	}, {
		name: "custom list has no element type", want: "error missing-type outer", fails: "!!! MISSING TYPE !!!", config: drive.Config{Sparse: true},
		build: func(fault bool) any {
			return outer(schema.ListAttribute{Optional: true, ElementType: types.StringType, CustomType: fixture.List(either[attr.Type](fault, nil, types.StringType))})
		},
	}, {
		name: "nil child", want: "error missing-type outer.child", fails: nilPointer,
		build: func(fault bool) any {
			return outer(schema.SingleNestedAttribute{Optional: true, Attributes: attrs{"child": either[schema.Attribute](fault, nil, optionalString)}})
		},
	}, {
		name: "nil attribute type", want: "error missing-type outer.child", fails: nilPointer,
		build: func(fault bool) any {
			return outer(schema.ObjectAttribute{Optional: true, AttributeTypes: fixture.Attrs{"child": either[attr.Type](fault, nil, types.StringType)}})
		},
	}, {
		name: "nil deep in a custom type", want: "error missing-type outer.child", fails: nilPointer,
		build: func(fault bool) any {
			tuple := types.TupleType{ElemTypes: []attr.Type{types.StringType, either[attr.Type](fault, nil, types.StringType)}}
			return outer(schema.ListAttribute{Optional: true, CustomType: fixture.List(types.SetType{ElemType: fixture.Map(object(fixture.Attrs{"child": tuple}))})})
		},
	}, {
		name: "attribute behind an embedded interface", want: "warning element-type-mismatch outer.second",
		build: func(fault bool) any {
			return outer(struct{ schema.Attribute }{schema.ListAttribute{Optional: true, ElementType: object(pairTypes(false)), CustomType: fixture.List(object(pairTypes(fault)))}})
		},
	}, {
		name:  "nested attribute behind a plain interface",
		build: func(bool) any { return outer(struct{ schema.Attribute }{pairObject(pairTypes(false))}) },
	}, {
		name: "typed nil custom type", want: "error missing-type outer", fails: "panic",
		build: func(fault bool) any {
			return outer(schema.StringAttribute{Optional: true, CustomType: either[basetypes.StringTypable](fault, (*timetypes.RFC3339Type)(nil), nil)})
		},
	}, {
		name: "ElementType is not the custom type's", want: "warning element-type-mismatch outer",
		build: func(fault bool) any {
			return outer(schema.ListAttribute{Optional: true, CustomType: fixture.List(types.StringType), ElementType: either[attr.Type](fault, types.BoolType, types.StringType)})
		},
	}, {
		name: "object attribute's custom type lacks an attribute", want: "error missing-attribute outer.second", fails: "Resource postcondition failed", unquoted: true,
		hcl: `resource "examplecloud_thing" "a" {
  outer = { first = "1", second = "2" }
  lifecycle {
    postcondition {
      condition     = contains(keys(self.outer), "second")
      error_message = "The value is gone."
    }
  }
}`,
		build: func(fault bool) any {
			return outer(schema.ObjectAttribute{Optional: true, AttributeTypes: pairTypes(false), CustomType: fixture.Object(pairTypes(fault))})
		},
	}, {
		name: "dynamic behind a custom list", want: "error dynamic-in-collection list_of_objects.dynamic_attribute", fails: "inconsistent list element types",
		hcl: mixedListHCL, build: func(fault bool) any { return dynamicList(fault, true, true) },
	}, {
		name: "dynamic behind a custom list, not computed", want: "error dynamic-in-collection list_of_objects.dynamic_attribute", fails: "inconsistent list element types",
		hcl: mixedListHCL,
		build: func(fault bool) any {
			// Terraform gives each null in the configuration a type. A provider
			// that builds its state from a service's answer does not.
			r := dynamicList(fault, true, false)
			r.Result = func(_ string, state tftypes.Value) tftypes.Value {
				state, _ = tftypes.Transform(state, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
					return either(v.IsNull() && fault, tftypes.NewValue(tftypes.DynamicPseudoType, nil), v), nil
				})
				return state
			}
			return r
		},
	}, {
		name: "dynamic elements behind a custom map", want: "error dynamic-in-collection outer", fails: "elements of different types", unquoted: true,
		build: func(fault bool) any {
			element := either[attr.Type](fault, types.DynamicType, types.StringType)
			r := outer(schema.MapAttribute{Optional: true, CustomType: fixture.Map(element)})
			r.Fail = func(string) (diags diag.Diagnostics) {
				mixed := map[string]attr.Value{"a": types.DynamicValue(types.StringValue("a")), "b": types.DynamicValue(types.BoolValue(true))}
				if v, _ := types.MapValue(element, mixed); fault {
					if _, err := v.ToTerraformValue(context.Background()); err != nil {
						diags.AddError("The framework refuses elements of different types", err.Error())
					}
				}
				return diags
			}
			return r
		},
	}, {
		name: "set attribute is a list to the type around it", want: "error type-mismatch outer.child", fails: "Invalid Set Attribute Plan Modifier Value Type",
		build: func(fault bool) any {
			own := either[basetypes.SetTypable](fault, fixture.Dual(types.StringType), fixture.Set(types.StringType))
			return outer(holding(schema.SetAttribute{Optional: true, CustomType: own}, either[attr.Type](fault, fixture.List(types.StringType), own)))
		},
	}, {
		name: "computed list for set, unlike the optional object around it", want: "error type-mismatch outer.child", fails: "Configuration Read Error",
		build: func(fault bool) any {
			return dataOf(outer(holding(listForSet(fault, true).Def.Attributes["outer"], fixture.Set(object(stringTypes("first"))))))
		},
	}, {
		name: "computed list for set, like the optional object around it", want: "warning type-mismatch outer.child",
		build: func(fault bool) any {
			child := listForSet(fault, true).Def.Attributes["outer"]
			return dataOf(outer(holding(child, child.GetType())))
		},
	}, {
		name: "object attribute's slip, which the type around it lacks", want: "error missing-attribute outer.child.second", fails: cannotConvert,
		build: func(fault bool) any {
			child := schema.ObjectAttribute{Optional: true, AttributeTypes: pairTypes(false), CustomType: fixture.Object(stringTypes("first", second(fault)))}
			return outer(holding(child, object(pairTypes(false))))
		},
	}, {
		name: "dynamic behind a custom set", want: "error dynamic-in-collection outer.child", fails: "may not contain attributes of cty.DynamicPseudoType", unquoted: true, hcl: emptyHCL,
		build: func(fault bool) any {
			element := schema.NestedAttributeObject{Attributes: attrs{"child": either[schema.Attribute](fault, schema.DynamicAttribute{Optional: true}, optionalString)}}
			return outer(schema.SetNestedAttribute{Optional: true, CustomType: fixture.Set(element.Type()), NestedObject: element})
		},
	}, {
		name: "dynamic behind a custom list block", want: "error dynamic-in-collection outer.child", fails: cannotConvert, hcl: emptyHCL,
		build: func(fault bool) any {
			element := schema.NestedBlockObject{Attributes: attrs{"child": either[schema.Attribute](fault, schema.DynamicAttribute{Optional: true}, optionalString)}}
			return fixture.Resource{Def: schema.Schema{Blocks: blocks{"outer": schema.ListNestedBlock{CustomType: fixture.List(element.Type()), NestedObject: element}}}}
		},
	}, {
		name: "dynamic in a list", want: "error dynamic-in-collection list_of_objects.dynamic_attribute", fails: "Dynamic types inside of collections are not currently supported", unquoted: true,
		build: func(fault bool) any { return dynamicList(fault, false, false) },
	}, {
		name: "function returns another list than it declares", want: "error element-type-mismatch return", fails: "Value Conversion Error", use: drive.Call,
		build: func(fault bool) any {
			return fixture.Function{Result: []string{"a"}, Def: function.Definition{
				Return: function.ListReturn{CustomType: fixture.List(types.StringType), ElementType: either[attr.Type](fault, types.BoolType, types.StringType)},
			}}
		},
	}, {
		name: "function returns a custom list with no ElementType", want: "warning missing-type return", fails: "panic", use: drive.Call,
		build: func(fault bool) any {
			return fixture.Function{Result: []string{"a"}, Def: function.Definition{
				Return: function.ListReturn{CustomType: fixture.List(types.StringType), ElementType: either[attr.Type](fault, nil, types.StringType)},
			}}
		},
	}, {
		name: "semantic equality is lost", want: "warning lost-custom-type outer.doc_json", fails: "Provider produced inconsistent result after apply",
		build: func(fault bool) any {
			r := outer(schema.SingleNestedAttribute{
				Optional: true, Attributes: attrs{"doc_json": schema.StringAttribute{Optional: true, CustomType: jsontypes.NormalizedType{}}},
				CustomType: fixture.Object(fixture.Attrs{"doc_json": either[attr.Type](fault, types.StringType, jsontypes.NormalizedType{})}),
			})
			r.Remote = func(s string) string { return strings.ReplaceAll(s, " ", "") }
			return r
		},
	}, {
		name: "validation is skipped", want: "warning lost-custom-type outer.child", use: drive.Validate, passesWrongly: "Invalid RFC3339 String Value",
		build: func(fault bool) any {
			return outer(holding(schema.StringAttribute{Optional: true, CustomType: either[basetypes.StringTypable](fault, nil, timetypes.RFC3339Type{})}, timetypes.RFC3339Type{}))
		},
	}, {
		name: "Schema method panics", want: "error uncheckable", fails: "no region set",
		build: func(fault bool) any {
			return fixture.Resource{OnSchema: either(fault, func(*resource.SchemaResponse) { panic("no region set") }, nil)}
		},
	}, {
		name: "base type for a custom one, and the reverse",
		build: func(fault bool) any {
			custom := fixture.StringType[fixture.Sound]{}
			return resourceOf(attrs{
				"one":   holding(schema.StringAttribute{Optional: true, CustomType: custom}, either[attr.Type](fault, types.StringType, custom)),
				"two":   holding(optionalString, either[attr.Type](fault, custom, types.StringType)),
				"three": schema.ListNestedAttribute{Optional: true, CustomType: fixture.List(fixture.Generated(pairTypes(false))), NestedObject: schema.NestedAttributeObject{Attributes: pair()}},
				"four":  schema.DynamicAttribute{Optional: true},
			})
		},
	}, {
		name: "type tells its attributes only through TerraformType", want: "error missing-attribute outer.second", fails: cannotConvert,
		model: func(bool) any { return one[opaqueValue]{} },
		build: func(fault bool) any {
			r := outer(schema.SingleNestedAttribute{Optional: true, Attributes: pair(), CustomType: opaqueType{members: pairTypes(fault)}})
			r.Model = one[opaqueValue]{}
			return r
		},
	}, {
		name: "computed object attribute's custom type lacks an attribute", want: "warning missing-attribute outer.second",
		build: func(fault bool) any {
			return outer(schema.ObjectAttribute{Computed: true, AttributeTypes: pairTypes(false), CustomType: fixture.Object(pairTypes(fault))})
		},
	}, {
		name: "HashiCorp's own custom types",
		build: func(asBlock bool) any {
			all := timeouts.Opts{Create: true, Read: true, Update: true, Delete: true}
			r := resourceOf(attrs{
				"made_at":    schema.StringAttribute{Optional: true, CustomType: timetypes.RFC3339Type{}},
				"period":     schema.StringAttribute{Optional: true, CustomType: timetypes.GoDurationType{}},
				"loose_json": schema.StringAttribute{Optional: true, CustomType: jsontypes.NormalizedType{}},
				"exact_json": schema.ListAttribute{Optional: true, ElementType: jsontypes.ExactType{}},
			})
			d := dataOf(r)
			if asBlock {
				r.Def.Blocks = blocks{"timeouts": timeouts.Block(context.Background(), all)}
				d.Def.Blocks["timeouts"] = dtimeouts.Block(context.Background())
			} else {
				r.Def.Attributes["timeouts"] = timeouts.Attributes(context.Background(), all)
				d.Def.Attributes["timeouts"] = dtimeouts.Attributes(context.Background())
			}
			return fixture.Of(r, d)
		},
	},
}

// Package kit is the shorthand in which tests are written. They import it with a dot.
package kit

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	dschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
)

// Either returns the faulty value or the fixed one.
func Either[T any](fault bool, faulty, fixed T) T {
	if fault {
		return faulty
	}
	return fixed
}

type (
	Attrs  = map[string]schema.Attribute
	Blocks = map[string]schema.Block
)

var OptionalString = schema.StringAttribute{Optional: true}

func ResourceOf(all Attrs) fixture.Resource {
	return fixture.Resource{Def: schema.Schema{Attributes: all}}
}

// Outer returns a resource whose one attribute is "outer".
func Outer(a schema.Attribute) fixture.Resource { return ResourceOf(Attrs{"outer": a}) }

// DataOf returns r as a data source. The framework takes any kind's attributes.
func DataOf(r fixture.Resource) fixture.DataSource {
	d := fixture.DataSource{Usage: r.Usage, Def: dschema.Schema{Attributes: map[string]dschema.Attribute{}, Blocks: map[string]dschema.Block{}}}
	for name, a := range r.Def.Attributes {
		d.Def.Attributes[name] = a
	}
	for name, b := range r.Def.Blocks {
		d.Def.Blocks[name] = b
	}
	return d
}

func Object(members fixture.Attrs) types.ObjectType { return types.ObjectType{AttrTypes: members} }

func StringTypes(names ...string) fixture.Attrs {
	members := fixture.Attrs{}
	for _, name := range names {
		members[name] = types.StringType
	}
	return members
}

func Pair() Attrs { return Attrs{"first": OptionalString, "second": OptionalString} }

// PairTypes returns the types of pair, less "second" if there is a fault.
func PairTypes(fault bool) fixture.Attrs {
	return Either(fault, StringTypes("first"), StringTypes("first", "second"))
}

// Holding returns an optional object of one attribute, "child", whose custom
// type gives it the type t.
func Holding(child schema.Attribute, t attr.Type) schema.SingleNestedAttribute {
	return schema.SingleNestedAttribute{Optional: true, CustomType: fixture.Object(fixture.Attrs{"child": t}), Attributes: Attrs{"child": child}}
}

func PairObject(members fixture.Attrs) schema.SingleNestedAttribute {
	return schema.SingleNestedAttribute{Optional: true, CustomType: fixture.Object(members), Attributes: Pair()}
}

func ComputedList(ct basetypes.ListTypable) schema.ListNestedAttribute {
	return schema.ListNestedAttribute{Computed: true, CustomType: ct, NestedObject: schema.NestedAttributeObject{Attributes: Attrs{"first": schema.StringAttribute{Computed: true}}}}
}

// DynamicList returns a list of objects with a dynamic child, or a string.
func DynamicList(fault, custom, computed bool) fixture.Resource {
	a := schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: Attrs{
		"name":              OptionalString,
		"dynamic_attribute": Either[schema.Attribute](fault, schema.DynamicAttribute{Optional: true, Computed: computed, CustomType: fixture.DynamicType{}}, schema.StringAttribute{Optional: true, Computed: computed}),
	}}}
	if custom {
		a.CustomType = fixture.List(a.NestedObject.Type())
	}
	return ResourceOf(Attrs{"list_of_objects": a})
}

const MixedListHCL = `resource "examplecloud_thing" "a" {
  list_of_objects = [{ name = "first", dynamic_attribute = 123 }, { name = "second" }]
}`

// Within returns a resource that has a at "outer.child", under no custom type.
func Within(a schema.Attribute) fixture.Resource {
	return Outer(schema.SingleNestedAttribute{Optional: true, Attributes: Attrs{"child": a}})
}

var LeftUnset = drive.Config{Unset: []string{"outer"}}

// Edit changes the type of p that is a T.
func Edit[T any](p *fixture.Provider, change func(*T)) {
	for i, t := range p.Types {
		if t, ok := t.(T); ok {
			change(&t)
			p.Types[i] = t
		}
	}
}

const OldPair = `{"outer": {"first": "1", "second": "2"}}`

type PairModel struct {
	First  types.String `tfsdk:"first"`
	Second types.String `tfsdk:"second"`
}

// CopyPair copies what old state has of "outer".
func CopyPair(ctx context.Context, old *tfsdk.State, to *tfsdk.State) diag.Diagnostics {
	var whole types.Object
	diags := old.Get(ctx, &whole)
	if diags.HasError() {
		return diags
	}
	members, _ := whole.Attributes()["outer"].(basetypes.ObjectValuable).ToObjectValue(ctx)
	first, _ := members.Attributes()["first"].(types.String)
	second, _ := members.Attributes()["second"].(types.String)
	return to.Set(ctx, struct {
		Outer PairModel `tfsdk:"outer"`
	}{PairModel{first, second}})
}

// One is a model of one field. It also shows that generic structs are followed.
type One[T any] struct {
	Outer T `tfsdk:"outer"`
}

func Planning(r fixture.Resource) fixture.Planning { return fixture.Planning{Resource: r} }

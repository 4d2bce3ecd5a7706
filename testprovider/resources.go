package testprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider/xtypes"
)

// thing has a required attribute whose custom type lacks attr_2.
type thing struct {
	stored
	fixed bool
}

func (r thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	attrs := map[string]attr.Type{"attr_1": types.StringType}
	if r.fixed {
		attrs["attr_2"] = types.StringType
	}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id": id,
		"nested_attr": schema.SingleNestedAttribute{
			Required:   true,
			CustomType: xtypes.CustomObjectType{ObjectType: types.ObjectType{AttrTypes: attrs}},
			Attributes: map[string]schema.Attribute{
				"attr_1": schema.StringAttribute{Required: true},
				"attr_2": schema.StringAttribute{Required: true},
			},
		},
	}
}

// widget has an optional attribute whose custom type takes a number for a string.
type widget struct {
	stored
	fixed bool
}

func (r widget) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	attrs := map[string]attr.Type{"size": types.Int64Type}
	if r.fixed {
		attrs["size"] = types.StringType
	}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":   id,
		"name": schema.StringAttribute{Optional: true},
		"settings": schema.SingleNestedAttribute{
			Optional:   true,
			CustomType: xtypes.CustomObjectType{ObjectType: types.ObjectType{AttrTypes: attrs}},
			Attributes: map[string]schema.Attribute{"size": schema.StringAttribute{Required: true}},
		},
	}
}

// gateway has a block whose custom type misspells prefix.
type gateway struct {
	stored
	fixed bool
}

func (r gateway) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	name := "prefx"
	if r.fixed {
		name = "prefix"
	}
	rule := types.ObjectType{AttrTypes: map[string]attr.Type{name: types.StringType}}
	resp.Schema.Attributes = map[string]schema.Attribute{"id": id}
	resp.Schema.Blocks = map[string]schema.Block{
		"rule": schema.ListNestedBlock{
			CustomType: xtypes.CustomListType{ListType: types.ListType{ElemType: rule}},
			NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
				"prefix": schema.StringAttribute{Required: true},
			}},
		},
	}
}

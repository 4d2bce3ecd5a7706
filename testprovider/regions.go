package testprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider/xtypes"
)

// regions has a computed list whose custom type gained a zone that the schema
// did not.
type regions struct{ fixed bool }

type region struct {
	Name string `tfsdk:"name"`
	Zone string `tfsdk:"zone"`
}

func (regions) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_regions"
}

func (d regions) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	declared := map[string]dschema.Attribute{"name": dschema.StringAttribute{Computed: true}}
	if d.fixed {
		declared["zone"] = dschema.StringAttribute{Computed: true}
	}
	element := types.ObjectType{AttrTypes: map[string]attr.Type{"name": types.StringType, "zone": types.StringType}}
	resp.Schema.Attributes = map[string]dschema.Attribute{
		"regions": dschema.ListNestedAttribute{
			Computed:     true,
			CustomType:   xtypes.CustomListType{ListType: types.ListType{ElemType: element}},
			NestedObject: dschema.NestedAttributeObject{Attributes: declared},
		},
	}
}

func (regions) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("regions"), []region{{"north", "a"}, {"south", "b"}})...)
}

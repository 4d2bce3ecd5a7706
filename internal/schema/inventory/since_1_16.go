package inventory

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/action"
	aschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/list"
	lschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

func init() {
	table = append(table, kindEntry{
		kind: finding.ListResource, serverMethod: "ListResourceSchema",
		lister: listedBy("ListResources", provider.ProviderWithListResources.ListResources, func(ctx context.Context, l list.ListResource, prefix string) string {
			return call(ctx, l.Metadata, resource.MetadataRequest{ProviderTypeName: prefix}).TypeName
		}),
		describer: describedBy("ListResourceConfigSchema", list.ListResource.ListResourceConfigSchema, func(r *list.ListResourceSchemaResponse) (lschema.Schema, diag.Diagnostics) {
			return r.Schema, r.Diagnostics
		}),
		validators:   validatedBy(list.ListResourceWithConfigValidators.ListResourceConfigValidators),
		seesUnknowns: []reflect.Type{reflect.TypeFor[list.ListResourceWithValidateConfig]()},
	}, kindEntry{
		kind: finding.Action, serverMethod: "ActionSchema",
		lister: listedBy("Actions", provider.ProviderWithActions.Actions, func(ctx context.Context, a action.Action, prefix string) string {
			return call(ctx, a.Metadata, action.MetadataRequest{ProviderTypeName: prefix}).TypeName
		}),
		describer: describedBy("Schema", action.Action.Schema, func(r *action.SchemaResponse) (aschema.Schema, diag.Diagnostics) {
			return r.Schema, r.Diagnostics
		}),
		validators:   validatedBy(action.ActionWithConfigValidators.ConfigValidators),
		seesUnknowns: []reflect.Type{reflect.TypeFor[action.ActionWithValidateConfig](), reflect.TypeFor[action.ActionWithModifyPlan]()},
	})
	hasRawSchemas = func(ctx context.Context, impl any) bool {
		if l, ok := impl.(list.ListResourceWithRawV5Schemas); ok {
			if resp := call(ctx, l.RawV5Schemas, list.RawV5SchemaRequest{}); resp.ProtoV5Schema != nil && resp.ProtoV5IdentitySchema != nil {
				return true
			}
		}
		resp := new(list.RawV6SchemaResponse)
		if l, ok := impl.(list.ListResourceWithRawV6Schemas); ok {
			resp = call(ctx, l.RawV6Schemas, list.RawV6SchemaRequest{})
		}
		return resp.ProtoV6Schema != nil && resp.ProtoV6IdentitySchema != nil
	}
}

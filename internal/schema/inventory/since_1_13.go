package inventory

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	eschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

func init() {
	table = append(table, kindEntry{
		kind: finding.EphemeralResource, serverMethod: "EphemeralResourceSchema",
		lister: listedBy("EphemeralResources", provider.ProviderWithEphemeralResources.EphemeralResources, func(ctx context.Context, e ephemeral.EphemeralResource, prefix string) string {
			return call(ctx, e.Metadata, ephemeral.MetadataRequest{ProviderTypeName: prefix}).TypeName
		}),
		describer: describedBy("Schema", ephemeral.EphemeralResource.Schema, func(r *ephemeral.SchemaResponse) (eschema.Schema, diag.Diagnostics) {
			return r.Schema, r.Diagnostics
		}),
		validators:   validatedBy(ephemeral.EphemeralResourceWithConfigValidators.ConfigValidators),
		seesUnknowns: []reflect.Type{reflect.TypeFor[ephemeral.EphemeralResourceWithValidateConfig]()},
	})
}

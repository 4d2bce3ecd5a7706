package inventory

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/statestore"
	sschema "github.com/hashicorp/terraform-plugin-framework/statestore/schema"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

func init() {
	table = append(table, kindEntry{
		kind: finding.StateStore, serverMethod: "StateStoreSchema",
		lister: listedBy("StateStores", provider.ProviderWithStateStores.StateStores, func(ctx context.Context, s statestore.StateStore, prefix string) string {
			return call(ctx, s.Metadata, statestore.MetadataRequest{ProviderTypeName: prefix}).TypeName
		}),
		describer: describedBy("Schema", statestore.StateStore.Schema, func(r *statestore.SchemaResponse) (sschema.Schema, diag.Diagnostics) {
			return r.Schema, r.Diagnostics
		}),
		validators:   validatedBy(statestore.StateStoreWithConfigValidators.ConfigValidators),
		seesUnknowns: []reflect.Type{reflect.TypeFor[statestore.StateStoreWithValidateConfig]()},
	})
}

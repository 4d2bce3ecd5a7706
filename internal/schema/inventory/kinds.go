package inventory

import (
	"context"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/metaschema"
	pschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	rschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// kindEntry is how the framework lists and describes one kind of type. The kinds
// share no Go interface, so a type's implementation is an any.
type kindEntry struct {
	kind finding.Kind
	lister
	describer
	// serverMethod is the method of the framework's server that keeps the schema.
	serverMethod string
	// validators, if set, returns the validators of a whole configuration.
	validators func(ctx context.Context, impl any) []validator.Describer
	// seesUnknowns holds the interfaces whose methods are given a configuration
	// or plan while parts of it may be unknown.
	seesUnknowns []reflect.Type
}

// table has the kinds of framework 1.8. Each later version that adds one has a
// since file, which the command leaves out for a provider on an older framework.
var table = []kindEntry{
	{
		kind: finding.Provider, lister: itself[provider.Provider](), serverMethod: "ProviderSchema",
		describer: describedBy("Schema", provider.Provider.Schema, func(r *provider.SchemaResponse) (pschema.Schema, diag.Diagnostics) {
			return r.Schema, r.Diagnostics
		}),
		validators:   validatedBy(provider.ProviderWithConfigValidators.ConfigValidators),
		seesUnknowns: []reflect.Type{reflect.TypeFor[provider.Provider]()},
	}, {
		kind: finding.ProviderMeta, lister: itself[provider.ProviderWithMetaSchema](), serverMethod: "ProviderMetaSchema",
		describer: describedBy("MetaSchema", provider.ProviderWithMetaSchema.MetaSchema, func(r *provider.MetaSchemaResponse) (metaschema.Schema, diag.Diagnostics) {
			return r.Schema, r.Diagnostics
		}),
	}, {
		kind: finding.Resource, serverMethod: "ResourceSchema",
		lister: listedBy("Resources", provider.Provider.Resources, func(ctx context.Context, r resource.Resource, prefix string) string {
			return call(ctx, r.Metadata, resource.MetadataRequest{ProviderTypeName: prefix}).TypeName
		}),
		describer: describedBy("Schema", resource.Resource.Schema, func(r *resource.SchemaResponse) (rschema.Schema, diag.Diagnostics) {
			return r.Schema, r.Diagnostics
		}),
		validators:   validatedBy(resource.ResourceWithConfigValidators.ConfigValidators),
		seesUnknowns: []reflect.Type{reflect.TypeFor[resource.ResourceWithValidateConfig](), reflect.TypeFor[resource.ResourceWithModifyPlan]()},
	}, {
		kind: finding.DataSource, serverMethod: "DataSourceSchema",
		lister: listedBy("DataSources", provider.Provider.DataSources, func(ctx context.Context, d datasource.DataSource, prefix string) string {
			return call(ctx, d.Metadata, datasource.MetadataRequest{ProviderTypeName: prefix}).TypeName
		}),
		describer: describedBy("Schema", datasource.DataSource.Schema, func(r *datasource.SchemaResponse) (dschema.Schema, diag.Diagnostics) {
			return r.Schema, r.Diagnostics
		}),
		validators:   validatedBy(datasource.DataSourceWithConfigValidators.ConfigValidators),
		seesUnknowns: []reflect.Type{reflect.TypeFor[datasource.DataSourceWithValidateConfig]()},
	}, {
		kind: finding.Function, serverMethod: "FunctionDefinition",
		lister: listedBy("Functions", provider.ProviderWithFunctions.Functions, func(ctx context.Context, f function.Function, _ string) string {
			return call(ctx, f.Metadata, function.MetadataRequest{}).Name
		}),
		describer: describedBy("Definition", function.Function.Definition, func(r *function.DefinitionResponse) (function.Definition, diag.Diagnostics) {
			return r.Definition, r.Diagnostics
		}),
	},
}

// identityEntry describes a resource's identity, from framework 1.15 on.
var identityEntry kindEntry

// Kinds returns every kind, resources before the list resources that need them.
func Kinds() []finding.Kind {
	kinds := make([]finding.Kind, len(table))
	for i := range table {
		kinds[i] = table[i].kind
	}
	return kinds
}

func entryOf(k finding.Kind) *kindEntry {
	if i := slices.IndexFunc(table, func(e kindEntry) bool { return e.kind == k }); i >= 0 {
		return &table[i]
	}
	return &kindEntry{}
}

// OwnerOf tells the kind of a lone schema from its Go type.
func OwnerOf(schema any) finding.Owner {
	t := reflect.TypeOf(schema)
	if t != nil && t == identityEntry.schemaType {
		return finding.Owner{Kind: finding.Resource, Schema: finding.Identity}
	}
	if i := slices.IndexFunc(table, func(e kindEntry) bool { return e.schemaType == t }); i >= 0 {
		return finding.Owner{Kind: table[i].kind}
	}
	return finding.Owner{}
}

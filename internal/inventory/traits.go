package inventory

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// ConfigValidators returns the validators of the whole of a main schema.
func (s Schema) ConfigValidators(ctx context.Context) []validator.Describer {
	if s.Schema != "" || s.Kind == ProviderMeta {
		return nil
	}
	if l, ok := s.Impl.(list.ListResourceWithConfigValidators); ok && s.Kind == ListResource {
		return walk.Describers(l.ListResourceConfigValidators(ctx))
	}
	switch impl := s.Impl.(type) {
	case provider.ProviderWithConfigValidators:
		return walk.Describers(impl.ConfigValidators(ctx))
	case resource.ResourceWithConfigValidators:
		// One Go type is often both a resource and its list resource.
		if s.Kind == Resource {
			return walk.Describers(impl.ConfigValidators(ctx))
		}
	case datasource.DataSourceWithConfigValidators:
		return walk.Describers(impl.ConfigValidators(ctx))
	case ephemeral.EphemeralResourceWithConfigValidators:
		return walk.Describers(impl.ConfigValidators(ctx))
	case action.ActionWithConfigValidators:
		return walk.Describers(impl.ConfigValidators(ctx))
	case statestore.StateStoreWithConfigValidators:
		return walk.Describers(impl.ConfigValidators(ctx))
	}
	return nil
}

// Version returns the version of a schema, or 0.
func (s Schema) Version() int64 {
	if v, ok := s.Value.(interface{ GetVersion() int64 }); ok {
		return v.GetVersion()
	}
	return 0
}

// HasRawSchemas reports whether a list resource describes its managed resource
// itself, as it must when that is not a framework resource.
func (t Type) HasRawSchemas(ctx context.Context) bool {
	has, _ := safe.Get(func() bool {
		if l, ok := t.Impl.(list.ListResourceWithRawV5Schemas); ok {
			if resp := call(ctx, l.RawV5Schemas, list.RawV5SchemaRequest{}); resp.ProtoV5Schema != nil && resp.ProtoV5IdentitySchema != nil {
				return true
			}
		}
		resp := new(list.RawV6SchemaResponse)
		if l, ok := t.Impl.(list.ListResourceWithRawV6Schemas); ok {
			resp = call(ctx, l.RawV6Schemas, list.RawV6SchemaRequest{})
		}
		return resp.ProtoV6Schema != nil && resp.ProtoV6IdentitySchema != nil
	})
	return has
}

// ReadsUnknowns reports whether the owner has a method that is given the
// configuration or plan while parts of it may be unknown.
func (s Schema) ReadsUnknowns() bool {
	if s.Schema != "" || s.Kind == ProviderMeta {
		return false
	}
	if s.Kind == ListResource {
		_, ok := s.Impl.(list.ListResourceWithValidateConfig)
		return ok
	}
	switch s.Impl.(type) {
	case resource.ResourceWithValidateConfig, resource.ResourceWithModifyPlan,
		datasource.DataSourceWithValidateConfig, ephemeral.EphemeralResourceWithValidateConfig,
		provider.ProviderWithValidateConfig, statestore.StateStoreWithValidateConfig,
		action.ActionWithValidateConfig, action.ActionWithModifyPlan:
		return true
	}
	return false
}

package inventory

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// Schema is one schema of a type.
type Schema struct {
	Owner
	// Impl is the type's Impl, or nil for a lone schema.
	Impl any
	// Method is the name of the method of Impl that gives the schema.
	Method string
	// Value is a framework schema or a function.Definition.
	Value any
	// Err says why there is no Value.
	Err error
}

// Main returns the schema that describes the type itself.
func (t Type) Main(ctx context.Context) Schema {
	method := "Schema"
	switch t.Kind {
	case ProviderMeta:
		method = "MetaSchema"
	case ListResource:
		method = "ListResourceConfigSchema"
	case Function:
		method = "Definition"
	}
	return t.schema("", method, func() (any, diag.Diagnostics) {
		switch t.Kind {
		case Provider:
			resp := call(ctx, t.Impl.(provider.Provider).Schema, provider.SchemaRequest{})
			return resp.Schema, resp.Diagnostics
		case ProviderMeta:
			resp := call(ctx, t.Impl.(provider.ProviderWithMetaSchema).MetaSchema, provider.MetaSchemaRequest{})
			return resp.Schema, resp.Diagnostics
		case Resource:
			resp := call(ctx, t.Impl.(resource.Resource).Schema, resource.SchemaRequest{})
			return resp.Schema, resp.Diagnostics
		case DataSource:
			resp := call(ctx, t.Impl.(datasource.DataSource).Schema, datasource.SchemaRequest{})
			return resp.Schema, resp.Diagnostics
		case EphemeralResource:
			resp := call(ctx, t.Impl.(ephemeral.EphemeralResource).Schema, ephemeral.SchemaRequest{})
			return resp.Schema, resp.Diagnostics
		case ListResource:
			resp := call(ctx, t.Impl.(list.ListResource).ListResourceConfigSchema, list.ListResourceSchemaRequest{})
			return resp.Schema, resp.Diagnostics
		case Action:
			resp := call(ctx, t.Impl.(action.Action).Schema, action.SchemaRequest{})
			return resp.Schema, resp.Diagnostics
		case StateStore:
			resp := call(ctx, t.Impl.(statestore.StateStore).Schema, statestore.SchemaRequest{})
			return resp.Schema, resp.Diagnostics
		default:
			resp := call(ctx, t.Impl.(function.Function).Definition, function.DefinitionRequest{})
			return resp.Definition, resp.Diagnostics
		}
	})
}

// Identity returns a resource's identity schema, if it has one.
func (t Type) Identity(ctx context.Context) (Schema, bool) {
	r, ok := t.Impl.(resource.ResourceWithIdentity)
	if !ok || t.Kind != Resource {
		return Schema{}, false
	}
	return t.schema(Identity, "IdentitySchema", func() (any, diag.Diagnostics) {
		resp := call(ctx, r.IdentitySchema, resource.IdentitySchemaRequest{})
		return resp.IdentitySchema, resp.Diagnostics
	}), true
}

func (t Type) schema(label, method string, get func() (any, diag.Diagnostics)) Schema {
	s := Schema{Owner: Owner{t.Kind, t.Name, label}, Impl: t.Impl, Method: method}
	var diags diag.Diagnostics
	if err := safe.Call(func() { s.Value, diags = get() }); err != nil {
		s.Err = fmt.Errorf("the %s method of %T ended in a %w", method, t.Impl, err)
	} else if diags.HasError() {
		var texts []string
		for _, d := range diags.Errors() {
			texts = append(texts, d.Summary()+": "+d.Detail())
		}
		s.Err = fmt.Errorf("the %s method of %T %w: %s", method, t.Impl, ErrReturned, strings.Join(texts, "; "))
	}
	return s
}

// ErrReturned marks a schema whose method gave error diagnostics.
var ErrReturned = errors.New("returned errors")

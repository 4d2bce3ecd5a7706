package inventory

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// Type is a resource, a data source or the like, or the provider itself.
type Type struct {
	Kind Kind
	Name string
	// Impl is what the constructor returned. The kinds share no interface.
	Impl any
	// Err says why there is no Impl or no Name.
	Err error
}

// Inventory lists the types of one provider.
type Inventory struct {
	provider provider.Provider
	self     Type
}

// New asks p for its name.
func New(ctx context.Context, p provider.Provider) *Inventory {
	self := Type{Kind: Provider, Impl: p}
	var resp provider.MetadataResponse
	err := safe.Call(func() { p.Metadata(ctx, provider.MetadataRequest{}, &resp) })
	switch v := reflect.ValueOf(p); {
	case err == nil:
		self.Name = resp.TypeName
	case !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil():
		p, self.Err = nil, errors.New("it is nil")
	default:
		self.Err = fmt.Errorf("the Metadata method of %T ended in a %w", p, err)
	}
	return &Inventory{p, self}
}

// Types calls the provider's list of the given kind, and each constructor in
// it. A name can come twice.
func (inv *Inventory) Types(ctx context.Context, kind Kind) iter.Seq[Type] {
	p, prefix := inv.provider, inv.self.Name
	switch kind {
	case Provider:
		return slices.Values([]Type{inv.self})
	case ProviderMeta:
		if _, ok := p.(provider.ProviderWithMetaSchema); ok {
			return slices.Values([]Type{{Kind: ProviderMeta, Name: prefix, Impl: p}})
		}
	case Resource:
		return construct(ctx, p, kind, "Resources", provider.Provider.Resources, func(r resource.Resource) string {
			return call(ctx, r.Metadata, resource.MetadataRequest{ProviderTypeName: prefix}).TypeName
		})
	case DataSource:
		return construct(ctx, p, kind, "DataSources", provider.Provider.DataSources, func(d datasource.DataSource) string {
			return call(ctx, d.Metadata, datasource.MetadataRequest{ProviderTypeName: prefix}).TypeName
		})
	case EphemeralResource:
		return construct(ctx, p, kind, "EphemeralResources", provider.ProviderWithEphemeralResources.EphemeralResources, func(e ephemeral.EphemeralResource) string {
			return call(ctx, e.Metadata, ephemeral.MetadataRequest{ProviderTypeName: prefix}).TypeName
		})
	case ListResource:
		return construct(ctx, p, kind, "ListResources", provider.ProviderWithListResources.ListResources, func(l list.ListResource) string {
			return call(ctx, l.Metadata, resource.MetadataRequest{ProviderTypeName: prefix}).TypeName
		})
	case Action:
		return construct(ctx, p, kind, "Actions", provider.ProviderWithActions.Actions, func(a action.Action) string {
			return call(ctx, a.Metadata, action.MetadataRequest{ProviderTypeName: prefix}).TypeName
		})
	case StateStore:
		return construct(ctx, p, kind, "StateStores", provider.ProviderWithStateStores.StateStores, func(s statestore.StateStore) string {
			return call(ctx, s.Metadata, statestore.MetadataRequest{ProviderTypeName: prefix}).TypeName
		})
	case Function:
		return construct(ctx, p, kind, "Functions", provider.ProviderWithFunctions.Functions, func(f function.Function) string {
			return call(ctx, f.Metadata, function.MetadataRequest{}).Name
		})
	}
	return slices.Values([]Type(nil))
}

// construct yields the types that one of the provider's list methods gives, if
// the provider has that method.
func construct[P provider.Provider, T any](
	ctx context.Context, p provider.Provider, kind Kind, method string,
	constructors func(P, context.Context) []func() T, name func(T) string,
) iter.Seq[Type] {
	return func(yield func(Type) bool) {
		lister, ok := p.(P)
		if !ok {
			return
		}
		all, err := safe.Get(func() []func() T { return constructors(lister, ctx) })
		if err != nil {
			yield(Type{Kind: kind, Err: fmt.Errorf("the %s method of %T ended in a %w", method, p, err)})
			return
		}
		for i, constructor := range all {
			t := Type{Kind: kind}
			impl, err := safe.Get(constructor)
			switch {
			case constructor == nil:
				t.Err = fmt.Errorf("the constructor at index %d of %s is nil", i, method)
			case err != nil:
				t.Err = fmt.Errorf("%s, at index %d of %s, ended in a %w", funcName(constructor), i, method, err)
			case any(impl) == nil:
				t.Err = fmt.Errorf("%s, at index %d of %s, returned nil", funcName(constructor), i, method)
			default:
				t.Impl = impl
				if t.Name, err = safe.Get(func() string { return name(impl) }); err != nil {
					t.Err = fmt.Errorf("the Metadata method of %T, at index %d of %s, ended in a %w", impl, i, method, err)
				}
			}
			if !yield(t) {
				return
			}
		}
	}
}

// call runs a method in the framework's request and response style.
func call[Req, Resp any](ctx context.Context, method func(context.Context, Req, *Resp), req Req) *Resp {
	resp := new(Resp)
	method(ctx, req, resp)
	return resp
}

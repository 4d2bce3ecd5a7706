// Package testprovider is the examplecloud provider, faulty and fixed. It needs
// no service: a resource exists as long as it is in state.
package testprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

// Address is where Terraform looks for the provider.
const Address = "example.com/example/examplecloud"

// Provider is the examplecloud provider. Its zero value is the faulty one.
type Provider struct {
	// Fixed makes each custom type agree with its schema.
	Fixed bool
	// BlocksOnly leaves out the types that have nested attributes, which
	// protocol 5 cannot serve.
	BlocksOnly bool
}

// Faulty returns the provider with one fault in each of its types.
func Faulty() provider.Provider { return Provider{} }

// Fixed returns the provider without the faults.
func Fixed() provider.Provider { return Provider{Fixed: true} }

func (Provider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "examplecloud"
}

func (Provider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (Provider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

func (p Provider) Resources(context.Context) []func() resource.Resource {
	all := []func() resource.Resource{func() resource.Resource { return gateway{stored{"gateway"}, p.Fixed} }}
	if !p.BlocksOnly {
		all = append(all,
			func() resource.Resource { return thing{stored{"thing"}, p.Fixed} },
			func() resource.Resource { return widget{stored{"widget"}, p.Fixed} },
		)
	}
	return all
}

func (p Provider) DataSources(context.Context) []func() datasource.DataSource {
	if p.BlocksOnly {
		return nil
	}
	return []func() datasource.DataSource{func() datasource.DataSource { return regions{p.Fixed} }}
}

package integration_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"
	"github.com/hashicorp/terraform-plugin-mux/tf6to5server"
	sdkschema "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

func legacyServer() tfprotov5.ProviderServer {
	return (&sdkschema.Provider{ResourcesMap: map[string]*sdkschema.Resource{
		"examplecloud_legacy": {Schema: map[string]*sdkschema.Schema{"name": {Type: sdkschema.TypeString, Required: true, ForceNew: true}}},
	}}).GRPCProvider()
}

// stacks returns the ways to put a wrapped p beside an SDKv2 provider, each seen
// through protocol 6.
func stacks(ctx context.Context, p provider.Provider, opts ...schemacheck.ServeOption) map[string]tfprotov6.ProviderServer {
	up := func(s func() tfprotov5.ProviderServer) tfprotov6.ProviderServer {
		return Must(tf5to6server.UpgradeServer(ctx, s))
	}
	mux5 := func(s func() tfprotov5.ProviderServer) func() tfprotov5.ProviderServer {
		return Must(tf5muxserver.NewMuxServer(ctx, legacyServer, s)).ProviderServer
	}
	mux6 := func(s func() tfprotov6.ProviderServer) func() tfprotov6.ProviderServer {
		return Must(tf6muxserver.NewMuxServer(ctx, func() tfprotov6.ProviderServer { return up(legacyServer) }, s)).ProviderServer
	}
	down := Must(tf6to5server.DowngradeServer(ctx, schemacheck.NewProtocol6(p, opts...)))
	return map[string]tfprotov6.ProviderServer{
		"inside mux 5":   up(mux5(schemacheck.NewProtocol5(p, opts...))),
		"around mux 5":   up(schemacheck.WrapProtocol5(mux5(providerserver.NewProtocol5(p)), p, opts...)),
		"inside mux 6":   mux6(schemacheck.NewProtocol6(p, opts...))(),
		"around mux 6":   schemacheck.WrapProtocol6(mux6(providerserver.NewProtocol6(p)), p, opts...)(),
		"through 6 to 5": up(mux5(func() tfprotov5.ProviderServer { return down })),
	}
}

func blockProvider(fault bool) provider.Provider {
	return fixture.Of(fixture.Resource{Def: schema.Schema{Blocks: Blocks{
		"outer": schema.SingleNestedBlock{CustomType: fixture.Object(PairTypes(fault)), Attributes: Pair()},
	}}})
}

func TestBesideAnSDKProvider(t *testing.T) {
	release := []schemacheck.ServeOption{schemacheck.WithExplainOnly(), schemacheck.WithResponseGuard()}
	for _, c := range []struct {
		name  string
		fault bool
		opts  []schemacheck.ServeOption
		fails string
	}{
		{"sound", false, nil, ""},
		{"faulty", true, nil, "schema: Custom Type Is Missing an Attribute"},
		{"sound release", false, release, ""},
		{"faulty release", true, release, "validate: Custom Type Is Missing an Attribute"},
	} {
		for name, s := range stacks(t.Context(), blockProvider(c.fault), c.opts...) {
			t.Run(c.name+", "+name, func(t *testing.T) {
				ExpectFailure(t, "the resource", drive.Run(t.Context(), s, drive.Config{}, drive.Resource), c.fails)
				if c.fault && c.opts == nil {
					return
				}
				// The SDK's own error for its own resource passes through alone.
				resp := Must(s.ValidateResourceConfig(t.Context(), &tfprotov6.ValidateResourceConfigRequest{
					TypeName: "examplecloud_legacy", Config: &tfprotov6.DynamicValue{MsgPack: []byte("\x82\xa2id\xc0\xa4name\xc0")},
				}))
				if len(resp.Diagnostics) != 1 || resp.Diagnostics[0].Summary != "Missing required argument" {
					t.Errorf("the SDK resource gets %v", resp.Diagnostics)
				}
			})
		}
	}
}

func TestGuardAroundMux(t *testing.T) {
	for _, fault := range []bool{true, false} {
		p := blockProvider(fault)
		_, err5 := schemacheck.WrapProtocol5WithError(func() (tfprotov5.ProviderServer, error) {
			return Must(tf5muxserver.NewMuxServer(t.Context(), legacyServer, providerserver.NewProtocol5(p))).ProviderServer(), nil
		}, p)()
		_, err6 := schemacheck.WrapProtocol6WithError(func() (tfprotov6.ProviderServer, error) {
			return Must(tf6muxserver.NewMuxServer(t.Context(), providerserver.NewProtocol6(p))).ProviderServer(), nil
		}, p)()
		ExpectFailure(t, "protocol 5", err5, Either(fault, `"outer.second"`, ""))
		ExpectFailure(t, "protocol 6", err6, Either(fault, `"outer.second"`, ""))
	}
}

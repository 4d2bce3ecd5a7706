package schemacheck

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server"
)

// Serve is providerserver.Serve with the check. Errors are reported from
// GetProviderSchema, which stops the whole provider. Warnings go to the
// "schemacheck" subsystem of the provider's log.
//
//	err := schemacheck.Serve(ctx, provider.New, providerserver.ServeOpts{Address: address})
func Serve(ctx context.Context, newProvider func() provider.Provider, serveOpts providerserver.ServeOpts, opts ...ServeOption) error {
	address := strings.Split(serveOpts.Address, "/")
	switch version := serveOpts.ProtocolVersion; {
	case newProvider == nil:
		return errors.New("schemacheck.Serve needs a provider constructor, and got nil")
	case len(address) != 3 || slices.Contains(address, "") || version != 0 && version != 5 && version != 6:
		// The framework refuses these, in its own words.
		return providerserver.Serve(ctx, newProvider, serveOpts)
	case version == 5:
		var debug []tf5server.ServeOpt
		if serveOpts.Debug {
			debug = append(debug, tf5server.WithManagedDebug())
		}
		return tf5server.Serve(serveOpts.Address, func() tfprotov5.ProviderServer { return NewProtocol5(newProvider(), opts...)() }, debug...)
	default:
		var debug []tf6server.ServeOpt
		if serveOpts.Debug {
			debug = append(debug, tf6server.WithManagedDebug())
		}
		return tf6server.Serve(serveOpts.Address, func() tfprotov6.ProviderServer { return NewProtocol6(newProvider(), opts...)() }, debug...)
	}
}

// NewProtocol6 is providerserver.NewProtocol6 with the check, as in [Serve].
func NewProtocol6(p provider.Provider, opts ...ServeOption) func() tfprotov6.ProviderServer {
	return WrapProtocol6(providerserver.NewProtocol6(p), p, opts...)
}

// NewProtocol5 is [NewProtocol6] for protocol 5.
func NewProtocol5(p provider.Provider, opts ...ServeOption) func() tfprotov5.ProviderServer {
	return WrapProtocol5(providerserver.NewProtocol5(p), p, opts...)
}

// WrapProtocol6 adds the check of p to any server that serves p, such as a mux
// server. Calls for types that p does not have pass through.
//
//	schemacheck.WrapProtocol6(muxServer.ProviderServer, p)
func WrapProtocol6(newServer func() tfprotov6.ProviderServer, p provider.Provider, opts ...ServeOption) func() tfprotov6.ProviderServer {
	core := server.New(p, serveOptions(opts))
	return func() tfprotov6.ProviderServer { return core.Wrap6(serverOf(newServer)) }
}

// WrapProtocol5 is [WrapProtocol6] for protocol 5.
func WrapProtocol5(newServer func() tfprotov5.ProviderServer, p provider.Provider, opts ...ServeOption) func() tfprotov5.ProviderServer {
	core := server.New(p, serveOptions(opts))
	return func() tfprotov5.ProviderServer { return core.Wrap5(serverOf(newServer)) }
}

// serverOf leaves a nil factory for the wrapper to report.
func serverOf[Server any](newServer func() Server) (s Server) {
	if newServer != nil {
		s = newServer()
	}
	return s
}

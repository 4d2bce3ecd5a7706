package schemacheck

import (
	"errors"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live/check"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server"
)

// NewProtocol6WithError guards acceptance tests. Its factory checks p
// once, as [Verify] does, and returns all the errors, so that a test stops
// before it creates anything. Its server has [WithResponseGuard] on.
//
//	ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
//		"examplecloud": schemacheck.NewProtocol6WithError(provider.New()),
//	},
func NewProtocol6WithError(p provider.Provider, opts ...Option) func() (tfprotov6.ProviderServer, error) {
	return WrapProtocol6WithError(providerserver.NewProtocol6WithError(p), p, opts...)
}

// NewProtocol5WithError is [NewProtocol6WithError] for protocol 5.
func NewProtocol5WithError(p provider.Provider, opts ...Option) func() (tfprotov5.ProviderServer, error) {
	return WrapProtocol5WithError(providerserver.NewProtocol5WithError(p), p, opts...)
}

// WrapProtocol6WithError is [NewProtocol6WithError] for any server that serves
// p, such as a mux server.
func WrapProtocol6WithError(newServer func() (tfprotov6.ProviderServer, error), p provider.Provider, opts ...Option) func() (tfprotov6.ProviderServer, error) {
	return checkedFactory(newServer, p, testOptions(opts), (*server.Core).Wrap6, server.Unforwarded6)
}

// WrapProtocol5WithError is [WrapProtocol6WithError] for protocol 5.
func WrapProtocol5WithError(newServer func() (tfprotov5.ProviderServer, error), p provider.Provider, opts ...Option) func() (tfprotov5.ProviderServer, error) {
	o := testOptions(opts)
	o.Protocol5 = true
	return checkedFactory(newServer, p, o, (*server.Core).Wrap5, server.Unforwarded5)
}

func checkedFactory[Server any](
	newServer func() (Server, error), p provider.Provider, opts check.Options,
	wrap func(*server.Core, Server) Server, unforwarded func(Server) error,
) func() (Server, error) {
	faults := untilReturned(func() error {
		found, err := checkInTest(p, opts)
		var texts []string
		for _, f := range finding.Errors(found) {
			texts = append(texts, f.String())
		}
		if texts == nil {
			return err
		}
		return errors.New("schemacheck found faults in the provider:\n\n" + strings.Join(texts, "\n\n"))
	})
	core := server.New(p, server.Options{Ignores: opts.Ignores, SkipStartUp: true, GuardResponses: true})
	return func() (none Server, _ error) {
		if err := faults(); err != nil {
			return none, err
		}
		if newServer == nil {
			return none, errors.New("schemacheck needs a server factory to wrap, and got nil")
		}
		inner, err := newServer()
		if err == nil {
			err = unforwarded(inner)
		}
		if err != nil {
			return none, err
		}
		return wrap(core, inner), nil
	}
}

// untilReturned is sync.OnceValue, but tries again if f ends its goroutine, as
// t.Skip in a Schema method does.
func untilReturned(f func() error) func() error {
	var mu sync.Mutex
	var returned bool
	var err error
	return func() error {
		mu.Lock()
		defer mu.Unlock()
		if !returned {
			err = f()
			returned = true
		}
		return err
	}
}

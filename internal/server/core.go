// Package server wraps a provider's protocol server. The files named for a
// protocol only adapt it, and protocol5*.go is generated from protocol6*.go.
package server

import (
	"context"
	"iter"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
)

//go:generate go test -run TestProtocol5IsGenerated -update

// Options says what a wrapper does.
type Options struct {
	Ignores []finding.Ignore
	// SkipStartUp leaves GetProviderSchema alone.
	SkipStartUp bool
	// Explain adds findings to the calls that fail.
	Explain bool
	// GuardResponses withholds results that Terraform cannot use.
	GuardResponses bool
}

// watches reports whether calls other than GetProviderSchema are looked at.
func (o Options) watches() bool { return o.Explain || o.GuardResponses }

// Core is shared by all the servers of one factory, so that the provider is
// checked once.
type Core struct {
	provider provider.Provider
	opts     Options
	ignores  finding.Ignores

	startUp startUp
	lists   lists
	checks  checks
}

// New returns the core for p. It calls nothing of p's.
func New(p provider.Provider, opts Options) *Core {
	return &Core{provider: p, opts: opts, ignores: finding.Index(opts.Ignores), checks: checks{byOwner: map[finding.Owner]*pendingCheck{}}}
}

// wrapper is one server of a factory, whatever its protocol.
type wrapper struct {
	*Core
	kinds []finding.Kind
	// kept is set if the inner server is the framework's own.
	kept *inventory.Kept
	// announce has the inner server list its types.
	announce func(context.Context)
	// servedTypes asks the inner server what it tells Terraform of each result.
	servedTypes func(context.Context) map[finding.Owner]tftypes.Type

	// stopped ends at StopProvider.
	stopped context.Context
	stop    context.CancelFunc
}

func (c *Core) newWrapper(inner any, kinds []finding.Kind) *wrapper {
	w := &wrapper{Core: c, kinds: kinds, kept: inventory.KeptBy(inner, c.provider)}
	w.stopped, w.stop = context.WithCancel(context.Background())
	return w
}

// as returns inner if it implements T, or else the fallback.
func as[T any](inner any, fallback T) T {
	if t, ok := inner.(T); ok {
		return t
	}
	return fallback
}

// only returns a stream of one item.
func only[T any](item T) iter.Seq[T] { return slices.Values([]T{item}) }

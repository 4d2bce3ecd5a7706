// Package server wraps a provider's protocol server. Core does the work, and
// knows no protocol; protocol6*.go adapts it, and protocol5*.go is generated
// from that.
package server

import (
	"iter"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
)

//go:generate go test -run TestProtocol5IsGenerated -update

// Options says what a wrapper does.
type Options struct {
	Ignores []finding.Ignore
	// SkipStartUp leaves GetProviderSchema alone.
	SkipStartUp bool
	// Explain adds findings to the calls that fail.
	Explain bool
	// GuardResponses withholds results that Terraform cannot decode.
	GuardResponses bool
}

// Core is shared by all the servers of one factory, so that the provider is
// checked once.
type Core struct {
	provider provider.Provider
	opts     Options

	// mu keeps our calls into provider code on one goroutine at a time.
	mu      sync.Mutex
	checked bool
	found   []finding.Finding

	verdicts verdicts
}

// New returns the core for p. It calls nothing of p's.
func New(p provider.Provider, opts Options) *Core {
	return &Core{provider: p, opts: opts, verdicts: verdicts{
		types: map[inventory.Kind]map[string]inventory.Type{},
		known: map[inventory.Owner]verdict{},
	}}
}

// problem is an error diagnostic of either protocol.
type problem struct{ summary, detail string }

func problems(found []finding.Finding) []problem {
	const most = 50
	var out []problem
	seen := map[string]bool{}
	for _, f := range found {
		if !seen[f.Detail] {
			seen[f.Detail], out = true, append(out, problem{f.Summary, f.Detail})
		}
	}
	if rest := len(out) - most; rest > 0 {
		summary, detail := finding.More(rest)
		out = append(out[:most], problem{summary, detail})
	}
	return out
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

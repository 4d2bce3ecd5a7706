// Package bench holds the measurements that run on both the generated provider
// and the shapes of real ones.
package bench

import (
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

// Mode is one way to serve a provider.
type Mode struct {
	Name    string
	Options []schemacheck.ServeOption
}

// Modes lists the ways to serve, the bare framework first.
var Modes = []Mode{
	{Name: "bare"},
	{Name: "wrapped"},
	{"explain", []schemacheck.ServeOption{schemacheck.WithExplainOnly()}},
	{"release", []schemacheck.ServeOption{schemacheck.WithExplainOnly(), schemacheck.WithResponseGuard()}},
}

// New returns a server for p.
func (m Mode) New(p provider.Provider) tfprotov6.ProviderServer {
	if m.Name == "bare" {
		return providerserver.NewProtocol6(p)()
	}
	return schemacheck.NewProtocol6(p, m.Options...)()
}

// StartUp measures the first GetProviderSchema of a process in each mode. Beside
// them are ValidateProvider, and the floor for the start-up check: building the
// schemas a second time and not looking at them.
func StartUp(b *testing.B, name string, p provider.Provider) {
	serve := func(mode Mode) func() {
		return func() {
			resp, err := mode.New(p).GetProviderSchema(b.Context(), &tfprotov6.GetProviderSchemaRequest{})
			if err != nil || len(resp.ResourceSchemas) == 0 {
				b.Fatalf("no schemas were served: %v", err)
			}
		}
	}
	for _, mode := range Modes[:3] {
		b.Run("provider="+name+"/mode="+mode.Name, func(b *testing.B) { Paired(b, serve(Modes[0]), serve(mode)) })
	}
	b.Run("provider="+name+"/mode=floor", func(b *testing.B) {
		Paired(b, serve(Modes[0]), func() {
			serve(Modes[0])()
			inv := inventory.New(b.Context(), p)
			for _, kind := range inventory.Kinds() {
				for t := range inv.Types(b.Context(), kind) {
					t.Main(b.Context())
				}
			}
		})
	})
	b.Run("provider="+name+"/mode=test", func(b *testing.B) {
		Paired(b, serve(Modes[0]), func() { schemacheck.ValidateProvider(b.Context(), p) })
	})
}

// Paired measures f, and also reports its time as a multiple of that of bare.
// The two take turns, so that a machine whose speed drifts slows both alike.
func Paired(b *testing.B, bare, f func()) {
	b.ReportAllocs()
	var base time.Duration
	for b.Loop() {
		b.StopTimer()
		start := time.Now()
		bare()
		base += time.Since(start)
		b.StartTimer()
		f()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(base), "x-bare")
}

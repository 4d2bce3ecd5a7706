package schemacheck_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/bench"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
)

// instant answers a read without allocating, so that any allocation is ours.
type instant struct {
	tfprotov6.ProviderServer
	read *tfprotov6.ReadResourceResponse
}

func (i instant) ReadResource(context.Context, *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return i.read, nil
}

func TestForwardingAllocatesNothing(t *testing.T) {
	p := testprovider.Fixed()
	inner := instant{providerserver.NewProtocol6(p)(), &tfprotov6.ReadResourceResponse{NewState: &tfprotov6.DynamicValue{}}}
	req := &tfprotov6.ReadResourceRequest{TypeName: fixture.Thing}
	for _, mode := range bench.Modes[1:] {
		s := schemacheck.WrapProtocol6(func() tfprotov6.ProviderServer { return inner }, p, mode.Options...)()
		if allocs := testing.AllocsPerRun(100, func() {
			if resp, _ := s.ReadResource(t.Context(), req); resp != inner.read {
				t.Errorf("%s: the response is not the inner server's", mode.Name)
			}
		}); allocs != 0 {
			t.Errorf("%s: %v allocations", mode.Name, allocs)
		}
	}
}

func TestAllocationsGrowInStepWithTheInput(t *testing.T) {
	for _, s := range bench.Scales {
		allocs := func(size int) float64 {
			p := s.Provider(size)
			return testing.AllocsPerRun(2, func() { bench.Check(t.Context(), p) })
		}
		if small, large := allocs(s.Size), allocs(10*s.Size); large > 12*small {
			t.Errorf("ten times the %s: %v allocations become %v", s.Name, small, large)
		}
	}
}

package integration_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	plugintest "github.com/hashicorp/terraform-plugin-testing/helper/resource"

	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
)

func TestGuardInAcceptanceTestUnderCLI(t *testing.T) {
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		t.Setenv("CHECKPOINT_DISABLE", "1")
		t.Setenv("TF_ACC_TERRAFORM_PATH", cli.Path)
		if cli.Name == "tofu" {
			t.Setenv("TF_ACC_PROVIDER_HOST", "registry.opentofu.org")
		}
		applies := func(address string) []plugintest.TestStep {
			return []plugintest.TestStep{{
				Config: Either(address == "examplecloud_thing.a", thingHCL, gatewayHCL),
				Check:  plugintest.TestCheckResourceAttrSet(address, "id"),
			}}
		}
		on6 := func(p provider.Provider) plugintest.TestCase {
			return plugintest.TestCase{Steps: applies("examplecloud_thing.a"), ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
				"examplecloud": schemacheck.NewProtocol6WithError(p),
			}}
		}
		on5 := func(fixed bool) plugintest.TestCase {
			return plugintest.TestCase{Steps: applies("examplecloud_gateway.a"), ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){
				"examplecloud": schemacheck.NewProtocol5WithError(testprovider.Provider{Fixed: fixed, BlocksOnly: true}),
			}}
		}
		plugintest.UnitTest(t, on6(testprovider.Fixed()))
		plugintest.UnitTest(t, on5(true))

		for want, c := range map[string]plugintest.TestCase{`"nested_attr.attr_2"`: on6(testprovider.Faulty()), `"rule.prefix"`: on5(false)} {
			stopped := &stoppedT{T: t}
			var done sync.WaitGroup
			done.Go(func() { plugintest.UnitTest(stopped, c) })
			if done.Wait(); !strings.Contains(stopped.why, want) {
				t.Errorf("the test should stop at %s, and said: %q", want, stopped.why)
			}
		}
	})
}

// stoppedT records why a test was stopped, without failing the test around it.
type stoppedT struct {
	*testing.T
	why string
}

func (s *stoppedT) Fatalf(format string, args ...any) {
	s.why += fmt.Sprintf(format, args...)
	runtime.Goexit()
}

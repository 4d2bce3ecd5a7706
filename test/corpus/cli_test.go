package corpus_test

import (
	"context"
	"log"
	"os"
	"shapes"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/bench"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
)

// TestMain serves the cloudflare shape when Terraform starts this binary as a
// provider, bare or wrapped with its faults ignored.
func TestMain(m *testing.M) {
	mode, isProvider := os.LookupEnv("CORPUS_MODE")
	if !isProvider {
		os.Exit(m.Run())
	}
	p, err := shapes.Load("cloudflare")
	if err != nil {
		log.Fatal(err)
	}
	newProvider, opts := func() provider.Provider { return p }, providerserver.ServeOpts{Address: testprovider.Address}
	if mode == "bare" {
		err = providerserver.Serve(context.Background(), newProvider, opts)
	} else {
		err = schemacheck.Serve(context.Background(), newProvider, opts, schemacheck.WithIgnore(
			schemacheck.Ignore{Rule: schemacheck.RuleExtraAttribute, Reason: "measuring"},
			schemacheck.Ignore{Rule: schemacheck.RuleMissingAttribute, Reason: "measuring"},
			schemacheck.Ignore{Rule: schemacheck.RuleDynamicInCollection, Reason: "measuring"},
		))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// BenchmarkValidate measures a whole run of "terraform validate".
func BenchmarkValidate(b *testing.B) {
	self, err := os.Executable()
	if err != nil {
		b.Fatal(err)
	}
	for _, cli := range tfcli.All(b) {
		validate := func(mode string) func() {
			d := cli.NewDir(b, self, "CORPUS_MODE="+mode).Write("main.tf", `data "cloudflare_ip_ranges" "a" { provider = examplecloud }`)
			return func() { d.Passes("validate") }
		}
		for _, mode := range []string{"bare", "wrapped"} {
			b.Run("provider=cloudflare-"+cli.Name+"/mode="+mode, func(b *testing.B) { bench.Paired(b, validate("bare"), validate(mode)) })
		}
	}
}

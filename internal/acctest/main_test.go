package acctest_test

import (
	"context"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
)

// servedProviders holds what the test binary can serve, beside the verdicts.
var servedProviders = map[string]func(choices []string) provider.Provider{}

// TestMain serves a provider when Terraform starts this binary as one.
func TestMain(m *testing.M) {
	name, isProvider := os.LookupEnv("ACCTEST_PROVIDER")
	if !isProvider {
		os.Exit(m.Run())
	}
	choices := strings.Split(os.Getenv("ACCTEST_CHOICES"), ",")
	newProvider := func() provider.Provider {
		if build, ok := servedProviders[name]; ok {
			return build(choices)
		}
		all := allVerdicts()
		return all[slices.IndexFunc(all, func(v verdict) bool { return v.name == name })].provider(slices.Contains(choices, "fault"))
	}
	serveOpts := providerserver.ServeOpts{Address: testprovider.Address}
	if slices.Contains(choices, "protocol5") {
		serveOpts.ProtocolVersion = 5
	}
	var err error
	if slices.Contains(choices, "bare") {
		err = providerserver.Serve(context.Background(), newProvider, serveOpts)
	} else {
		err = schemacheck.Serve(context.Background(), newProvider, serveOpts, schemacheck.WithExplainOnly(), schemacheck.WithResponseGuard())
	}
	if err != nil {
		log.Fatal(err)
	}
}

// serve returns a directory whose provider is this binary. Unless one of the
// choices is "bare", it serves in the mode for a release.
func serve(t *testing.T, cli tfcli.CLI, name, choices string) *tfcli.Dir {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return cli.NewDir(t, self, "ACCTEST_PROVIDER="+name, "ACCTEST_CHOICES="+choices)
}

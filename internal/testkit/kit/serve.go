package kit

import (
	"context"
	"flag"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
)

// ServedProviders holds what a test binary can serve to the real programs.
var ServedProviders = map[string]func(choices []string) provider.Provider{}

// Main runs the tests, or serves a provider when Terraform starts the test binary as one.
func Main(m *testing.M) {
	name, isProvider := os.LookupEnv("ACCTEST_PROVIDER")
	if !isProvider {
		os.Exit(m.Run())
	}
	choices := strings.Split(os.Getenv("ACCTEST_CHOICES"), ",")
	newProvider := func() provider.Provider { return ServedProviders[name](choices) }
	serveOpts := providerserver.ServeOpts{Address: testprovider.Address}
	if slices.Contains(choices, "protocol5") {
		serveOpts.ProtocolVersion = 5
	}
	var err error
	if slices.Contains(choices, "bare") {
		err = providerserver.Serve(context.Background(), newProvider, serveOpts)
	} else {
		err = schemacheck.Serve(context.Background(), newProvider, serveOpts, ReleaseOptions...)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// Serve returns a directory whose provider is the test binary. Unless one of the
// choices is "bare", it serves in the mode for a release.
func Serve(t *testing.T, cli tfcli.CLI, name, choices string) *tfcli.Dir {
	t.Helper()
	return cli.NewDir(t, Must(os.Executable()), "ACCTEST_PROVIDER="+name, "ACCTEST_CHOICES="+choices)
}

var update = flag.Bool("update", false, "rewrite the golden and generated files")

// Golden fails unless the file holds got. With -update it writes the file.
func Golden(t *testing.T, file, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(file); got != string(want) {
		t.Errorf("%s is out of date: run \"make update\", and read the diff", file)
	}
}

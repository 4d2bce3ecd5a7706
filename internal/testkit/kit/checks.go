package kit

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

// Two failures that many tests look for.
const (
	CannotConvert = "Unable to Convert Configuration"
	Rejected      = "Terraform rejects the result"
)

func Bare(p provider.Provider) tfprotov6.ProviderServer { return providerserver.NewProtocol6(p)() }

func ExpectFailure(t *testing.T, what string, err error, text string) {
	t.Helper()
	if text == "" && err != nil {
		t.Errorf("%s fails: %v", what, err)
	} else if text != "" && (err == nil || !strings.Contains(err.Error(), text)) {
		t.Errorf("%s should fail with %q, and got: %v", what, text, err)
	}
}

// Brief gives each finding as "error missing-attribute outer.second".
func Brief(diags diag.Diagnostics) (lines []string) {
	for _, d := range diags {
		f := d.(schemacheck.Finding)
		lines = append(lines, strings.TrimSpace(fmt.Sprint(strings.ToLower(f.Severity().String()), " ", f.Rule(), " ", f.Path())))
	}
	return lines
}

func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Seeded runs a property with a fixed seed and the given number of checks.
// -rapid.seed and -rapid.checks override them.
func Seeded(t *testing.T, checks int, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); !slices.ContainsFunc(os.Args, func(arg string) bool { return strings.HasPrefix(arg, "-"+name) }) {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

var ReleaseOptions = []schemacheck.ServeOption{schemacheck.WithExplainOnly(), schemacheck.WithResponseGuard()}

func Release(p provider.Provider) tfprotov6.ProviderServer {
	return schemacheck.NewProtocol6(p, ReleaseOptions...)()
}

// Package corpus_test runs the check on material that is kept beside the
// repository: the shapes of real providers, and small faulty schemas.
package corpus_test

import (
	"fmt"
	"shapes"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

func load(t testing.TB, name string) provider.Provider {
	t.Helper()
	p, err := shapes.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// expected returns a line for each recorded observation that is not harmless.
func expected(name string) (lines []string) {
	verdicts := map[string]string{
		"missing":               "Error missing-attribute",
		"extra":                 "Error extra-attribute",
		"dynamic-in-collection": "Error dynamic-in-collection",
		"list-for-set":          "Warning type-mismatch",
		"disagree-wire":         "Warning element-type-mismatch",
	}
	for _, f := range shapes.Expected(name) {
		if verdict, ok := verdicts[f.Detail]; ok {
			lines = append(lines, fmt.Sprintln(verdict, strings.ReplaceAll(string(f.Owner), "_", "-"), f.TypeName, f.Path))
		}
	}
	slices.Sort(lines)
	return lines
}

func TestShapes(t *testing.T) {
	counts := map[string][2]int{"awscc": {}, "cloudflare": {3, 0}, "corner": {}, "fabric": {}, "mist": {}, "ovh": {2, 23}, "tls": {}}
	for name, want := range counts {
		t.Run(name, func(t *testing.T) {
			p := load(t, name)
			diags := schemacheck.ValidateProvider(t.Context(), p)
			if got := [2]int{diags.ErrorsCount(), diags.WarningsCount()}; got != want {
				t.Errorf("got %v errors and warnings, want %v", got, want)
			}
			var lines []string
			for _, d := range diags {
				f := d.(schemacheck.Finding)
				lines = append(lines, fmt.Sprintln(f.Severity(), f.Rule(), f.Kind(), f.Name(), f.Path()))
			}
			if slices.Sort(lines); !slices.Equal(lines, expected(name)) {
				t.Errorf("got\n%s\nwant\n%s", lines, expected(name))
			}

			resp, err := schemacheck.NewProtocol6(p)().GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
			if err != nil {
				t.Fatal(err)
			}
			if len(resp.Diagnostics) != want[0] {
				t.Errorf("served with %d diagnostics, want %d", len(resp.Diagnostics), want[0])
			}
		})
	}
}

package corpus_test

import (
	"cases"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

func validateCase(t *testing.T, v cases.Variant) diag.Diagnostics {
	opts := []schemacheck.Option{schemacheck.WithUpgradeDryRun()}
	kind := schemacheck.KindResource
	if v.DataSource != nil {
		kind = schemacheck.KindDataSource
	}
	if v.Model != nil {
		opts = append(opts, schemacheck.WithModel(kind, "example_thing", v.Model))
	}
	return schemacheck.ValidateProvider(t.Context(), v.Provider(), opts...)
}

func TestCases(t *testing.T) {
	for _, c := range cases.All() {
		t.Run(c.Name, func(t *testing.T) {
			if diags := validateCase(t, c.Fixed); len(diags) > 0 {
				t.Errorf("the fixed variant gets %v", diags)
			}
			diags := validateCase(t, c.Broken)
			if len(diags) != 1 || diags[0].(schemacheck.Finding).Path().String() != c.Path {
				t.Fatalf("want one finding at %q, got %v", c.Path, diags)
			}
			t.Log(diags[0])
		})
	}
}

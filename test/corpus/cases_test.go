package corpus_test

import (
	"cases"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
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

// The rebuilt bug reports are read by the command, each from a copy.
func TestReports(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS("../../../shared/reports")); err != nil {
		t.Fatal(err)
	}
	expected, err := os.ReadFile(filepath.Join(root, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	check := func(t *testing.T, dir string) []finding.Finding {
		out, err := command.Run(t.Context(), command.Options{Dir: filepath.Join(root, dir), Pedantic: true, Stage: func(string) {}})
		if err != nil {
			t.Fatal(err)
		}
		return out.Findings
	}
	for line := range strings.Lines(string(expected)) {
		name, rules, _ := strings.Cut(strings.TrimSpace(line), "\t")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if found := check(t, name+"/broken"); rules != "-" && !slices.ContainsFunc(found, func(f finding.Finding) bool { return strings.Contains(rules, string(f.Rule)) }) {
				t.Errorf("want %s, got %v", rules, found)
			}
			if errors := finding.Errors(check(t, name+"/fixed")); len(errors) > 0 {
				t.Errorf("the fixed variant gets %v", errors)
			}
		})
	}
}

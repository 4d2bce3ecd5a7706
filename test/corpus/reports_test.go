package corpus_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

// checkReport returns what a run with default flags finds in one package of rebuilt
// bug reports.
func checkReport(t *testing.T, root, variant string) []finding.Finding {
	out, err := command.Run(t.Context(), command.Options{Arguments: []string{root}, Provider: "reportcases/" + variant + ".New()", Stage: func(string) {}})
	if err != nil {
		t.Fatal(err)
	}
	return out.Findings
}

func copyOf(t *testing.T, folder string) string {
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS(filepath.Join("../../../shared", folder))); err != nil {
		t.Fatal(err)
	}
	return root
}

// stillWrong holds the true errors of fixed versions that have a second fault. This
// one's Create never sends "beam", so an apply that sets either member fails.
var stillWrong = map[string][]string{
	"value-map-lacks-key": {"inconsistent-result beam.width", "inconsistent-result beam.hue"},
}

func TestReports(t *testing.T) {
	for folder, atLeast := range map[string]int{"reports": 14, "reports-2": 16, "reports-3": 4} {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			root, found := copyOf(t, folder), 0
			for line := range strings.Lines(string(Must(os.ReadFile(filepath.Join(root, "expected.tsv"))))) {
				// The columns are the name, the rules that may find it, and perhaps the level.
				columns := append(strings.Fields(line), "")
				name, rules, level := columns[0], columns[1], columns[2]
				if slices.ContainsFunc(checkReport(t, root, name+"/broken"), func(f finding.Finding) bool {
					return (rules == "-" || strings.Contains(rules, string(f.Rule))) && (level != "error" || f.Severity == finding.Error)
				}) {
					found++
				} else {
					t.Logf("%s is missed", name)
				}
				var errors []string
				for _, f := range finding.Errors(checkReport(t, root, name+"/fixed")) {
					errors = append(errors, string(f.Rule)+" "+f.Dotted())
				}
				if !slices.Equal(errors, stillWrong[name]) {
					t.Errorf("%s/fixed gets %q, and should get %q", name, errors, stillWrong[name])
				}
			}
			if found < atLeast {
				t.Errorf("%d reports are found, and at least %d should be", found, atLeast)
			}
		})
	}
}

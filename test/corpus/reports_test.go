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
	out, err := command.Run(t.Context(), command.Options{Dir: root, Provider: "reportcases/" + variant + ".New()", Stage: func(string) {}})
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

func TestReports(t *testing.T) {
	t.Parallel()
	const atLeast = 15
	root, found := copyOf(t, "reports"), 0
	for line := range strings.Lines(string(Must(os.ReadFile(filepath.Join(root, "expected.tsv"))))) {
		name, rules, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if slices.ContainsFunc(checkReport(t, root, name+"/broken"), func(f finding.Finding) bool { return rules == "-" || strings.Contains(rules, string(f.Rule)) }) {
			found++
		} else {
			t.Logf("%s is missed", name)
		}
		if errors := finding.Errors(checkReport(t, root, name+"/fixed")); len(errors) > 0 {
			t.Errorf("%s/fixed gets %v", name, errors)
		}
	}
	if found < atLeast {
		t.Errorf("%d reports are found, and at least %d should be", found, atLeast)
	}
}

func TestReportsOfAModelThatLacksAField(t *testing.T) {
	t.Parallel()
	for folder, name := range map[string]string{"reports-2": "unexported-tagged-fields", "reports-3": "provider-config-lacks-field"} {
		root := copyOf(t, folder)
		if broken, fixed := checkReport(t, root, name+"/broken"), checkReport(t, root, name+"/fixed"); len(finding.Errors(broken)) == 0 || len(finding.Errors(fixed)) > 0 {
			t.Errorf("%s gets %v, and its fix %v", name, broken, fixed)
		}
	}
}

package rules_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

// What is private in the validators module may change in any release. This test
// runs the verdicts of sound schemas against a copy in which it has.
func TestRenamedValidatorInternalsGiveNoError(t *testing.T) {
	const module = "github.com/hashicorp/terraform-plugin-framework-validators"
	goTool := func(args ...string) string {
		out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
		if err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(goTool("list", "-m", "-f", "{{.Dir}}", module))); err != nil {
		t.Fatal(err)
	}
	rename := strings.NewReplacer("elementValidators", "inner", "isRequiredValidator", "presenceValidator")
	for _, file := range Must(filepath.Glob(filepath.Join(dir, "*validator", "*.go"))) {
		if err := os.WriteFile(file, []byte(rename.Replace(string(Must(os.ReadFile(file))))), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ours, modFile := goTool("env", "GOMOD"), filepath.Join(t.TempDir(), "go.mod")
	for _, ext := range []string{"mod", "sum"} {
		if err := os.WriteFile(strings.TrimSuffix(modFile, "mod")+ext, Must(os.ReadFile(strings.TrimSuffix(ours, "mod")+ext)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	goTool("mod", "edit", "-replace", module+"="+dir, modFile)
	out := goTool("test", "-v", "-modfile", modFile, "-run", "^TestVerdicts$/(path_on_the_elements_of_a_list|struct_for_a_required_block)$", ".")
	if strings.Count(out, "    --- PASS") != 2 {
		t.Errorf("two verdicts should run:\n%s", out)
	}
}

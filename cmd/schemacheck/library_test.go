package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
)

// libraryTests fails for each use of the library that finds a fault.
var libraryTests = `package cloud

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"` + internal.Module + `/schemacheck"
)

func TestVerify(t *testing.T) {
	schemacheck.Verify(t, New("test")(), schemacheck.WithModel(schemacheck.KindResource, "examplecloud_thing", model{}))
}

func TestGuard(t *testing.T) {
	if _, err := schemacheck.NewProtocol6WithError(New("test")())(); err != nil {
		t.Error(err)
	}
}

func TestServed(t *testing.T) {
	resp, _ := schemacheck.NewProtocol6(New("test")())().GetProviderSchema(t.Context(), new(tfprotov6.GetProviderSchemaRequest))
	for _, d := range resp.Diagnostics {
		t.Error(d.Summary)
	}
}
`

func TestTheLibrarySharesTheKnownFaults(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	w.write("internal/cloud/cloud_test.go", libraryTests)
	w.do("go", "mod", "edit", "-require", internal.Module+"@v0.0.0", "-replace", internal.Module+"="+checkout)
	w.do("go", "mod", "tidy")
	expectFailures := func(want int, shows string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "go", "test", "-count=1", "./internal/cloud")
		cmd.Dir = w.root
		// It always fails, since a served provider reads no file.
		out, _ := cmd.CombinedOutput()
		if text := string(out); strings.Count(text, "--- FAIL") != want || !strings.Contains(text, "--- FAIL: TestServed") || !strings.Contains(text, shows) {
			t.Errorf("want %d failures and %q, and got:\n%s", want, shows, text)
		}
	}
	expectFailures(3, "Custom Type Is Missing an Attribute")
	w.run(args("-accept", "known"), passed)
	w.write(config.Name, w.read(config.Name)+"  - {rule: from-a-newer-command, reason: unknown here}\n")
	expectFailures(1, "")
	w.write(config.Name, "rules: {missing-attribute: warning, model-field: off}")
	expectFailures(1, "")
	w.write(config.Name, "ignor: []")
	expectFailures(3, `.schemacheck.yaml:1: unknown key "ignor"`)
}

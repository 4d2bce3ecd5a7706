package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func ownFile(name string) string { return string(Must(os.ReadFile(filepath.Join(checkout, name)))) }

func TestArgumentsMeanTheirModule(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	for _, arguments := range [][]string{
		{"./..."}, {thingFile}, {"main.go", thingFile, "go.mod"}, {"./internal/cloud", "./internal/shared/..."},
		{"example.com/cloud/internal/shared"}, {"example.com/cloud/..."},
	} {
		w.run(arguments, failed, attr2, "2 errors, 1 warning")
	}
	w.write("tools/go.mod", "module example.com/tools\n")
	w.run(args("main.go", "tools/go.mod"), couldNotCheck, "are not in one module")
	w.run(args("fmt"), couldNotCheck, "is not a folder, a file or a package")
}

func TestTheCommitHookRunsForWhatCanChangeAFinding(t *testing.T) {
	t.Parallel()
	var hooks []struct{ Entry, Files string }
	ExpectFailure(t, "the hooks", yaml.Unmarshal([]byte(ownFile(".pre-commit-hooks.yaml")), &hooks), "")
	for file, want := range map[string]bool{thingFile: true, "go.mod": true, "sub/.schemacheck.yml": true, "README.md": false, "cargo.mod": false} {
		if regexp.MustCompile(hooks[0].Files).MatchString(file) != want {
			t.Errorf("%s: want %t", file, want)
		}
	}
	newProvider(t, "1.19.0").run(strings.Fields(hooks[0].Entry)[1:], failed, attr2)
}

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal"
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

// installed returns the path of a program, and skips the test if there is none.
func installed(t *testing.T, program string) string {
	path, err := exec.LookPath(program)
	if err != nil {
		t.Skipf("%s is not on the PATH", program)
	}
	return path
}

// forEditors returns a provider's findings as lines, and the places that they have. A name
// of its own looks like a file and a line.
func forEditors(t *testing.T) (w *workspace, lines string, places []string) {
	w = newProvider(t, "1.19.0")
	w.edit(providerFile, `"thing"`, `"a\n.go:1:2: b"`)
	return w, w.run(args("-format", "line"), failed, "Add \"attr_2\""), args(thingFile+":18:2", thingFile+":28:16", "internal/shared/nested.go:17:3")
}

func TestVSCodeReadsTheLines(t *testing.T) {
	t.Parallel()
	_, lines, want := forEditors(t)
	// This is the pattern of its $go matcher.
	matcher := regexp.MustCompile(`^([^:]*: )?((.:)?[^:]*):(\d+)(:(\d+))?: (.*)$`)
	var got []string
	for line := range strings.Lines(lines) {
		got = append(got, matcher.ReplaceAllString(strings.TrimSpace(line), "$2:$4:$6"))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestVimReadsTheLines(t *testing.T) {
	t.Parallel()
	vim := installed(t, "vim")
	w, lines, want := forEditors(t)
	w.write("lines", lines)
	w.do(vim, "-es", "-N", "-u", "NONE", "-i", "NONE", "-c", "cgetfile lines",
		"-c", `call writefile(map(getqflist(), {_, e -> bufname(e.bufnr) . ":" . e.lnum . ":" . e.col}), "places")`, "-c", "qa!")
	if got := strings.Fields(w.read("places")); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPinnedVersionLeavesGoModAlone(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.8.0")
	before := w.read("go.mod") + w.read("go.sum")
	const own = "-modfile=schemacheck.mod"
	w.write("schemacheck.mod", "module tools\n")
	// These two stand for "go get -tool", which would ask for a published version.
	w.do("go", "mod", "edit", own, "-require", internal.Module+"@v0.0.0", "-replace", internal.Module+"="+checkout, "-tool", internal.Module+"/cmd/schemacheck")
	w.do("go", "list", own, "-mod=mod", "-deps", "tool")
	if out := w.do("go", "tool", own, "schemacheck", "-accept", "known"); !strings.Contains(out, "Added 6 ignores") || w.read("go.mod")+w.read("go.sum") != before {
		t.Errorf("got %s, and go.mod is:\n%s", out, w.read("go.mod"))
	}
}

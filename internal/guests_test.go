package internal_test

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// list returns the words that "go list" prints for a template.
func list(t *testing.T, template string, args ...string) []string {
	return strings.Fields(trial.Run(t, ".", "go", append([]string{"list", "-f", template}, args...)...))
}

// ours keeps the paths that are in internal/, and makes them relative to it.
func ours(paths []string) (relative []string) {
	for _, whole := range paths {
		if rest, ok := strings.CutPrefix(whole, internal.ImportPath+"/"); ok {
			relative = append(relative, rest)
		}
	}
	return slices.Sorted(slices.Values(relative))
}

const extractor = "./command/extract/extractor"

func embedded(t *testing.T) (files []string) {
	ExpectFailure(t, "the walk", fs.WalkDir(internal.Guests, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, name)
		}
		return err
	}), "")
	return slices.Sorted(slices.Values(files))
}

func TestTheGuestsAreTheExtractorsFilesAndNoOthers(t *testing.T) {
	needed := ours(list(t, "{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}", "-deps", extractor))
	if got := embedded(t); !slices.Equal(got, needed) {
		t.Errorf("the command embeds\n%q\nand the extractor is built from\n%q", got, needed)
	}
}

func TestGuestsImportOnlyEachOtherAndTheFramework(t *testing.T) {
	var guests []string
	for _, file := range embedded(t) {
		guests = append(guests, path.Join(internal.ImportPath, path.Dir(file)))
	}
	allowed := slices.Concat(guests, list(t, "{{.ImportPath}}", "std"))
	for _, imported := range list(t, `{{join .Imports " "}}`, guests...) {
		// Every version of the framework requires terraform-plugin-go.
		isFramework := strings.HasPrefix(imported, "github.com/hashicorp/terraform-plugin-framework/") || strings.HasPrefix(imported, "github.com/hashicorp/terraform-plugin-go/")
		if !isFramework && !slices.Contains(allowed, imported) {
			t.Errorf("a guest imports %s", imported)
		}
	}
}

func TestProvidersGetNoneOfTheCommandsOwnRules(t *testing.T) {
	for _, root := range []string{"../schemacheck", extractor} {
		for _, imported := range ours(list(t, "{{.ImportPath}}", "-deps", root)) {
			if imported == "rules/code" || imported == "rules/release" || strings.HasPrefix(imported, "source") {
				t.Errorf("%s imports %s", root, imported)
			}
		}
	}
}

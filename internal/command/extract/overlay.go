package extract

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/discover"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/extract/extractor"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
)

// folder is where the overlay puts our packages, below the host's own. From there
// they can import whatever the host can.
const folder = "schemacheck_extract"

// header lets our files use newer Go than the module's go line names.
const header = "//go:build go1.25\n\n"

// writeOverlay writes the extractor's files in dir. It returns the overlay that
// places them in the module beside the edited files, and the package to build.
func writeOverlay(dir string, p discover.Provider, framework snapshot.Framework, edited map[string]string) (overlay, target string, err error) {
	base := p.Host.ImportPath + "/" + folder
	files, err := ourFiles(base, framework)
	if err != nil {
		return "", "", err
	}
	imports := fmt.Sprintf("import schemacheckExtractor %q\nimport schemacheckSnapshot %q\n", guestPath[extractor.Output](base), guestPath[snapshot.Provider](base))
	for _, name := range slices.Sorted(maps.Keys(p.Imports)) {
		imports += fmt.Sprintf("import %s %q\n", name, p.Imports[name])
	}
	// The names must not clash with the host's own.
	run := fmt.Sprintf("schemacheckExtractor.Main(schemacheckSnapshot.Framework{Minor: %d, Patch: %d}, %t, %s)",
		framework.Minor, framework.Patch, p.Protocol5, ourCalls.ReplaceAllString(p.Expression, "schemacheckExtractor.$1("))
	// The init functions of a package run in the order of their files' names.
	const last = "zzzz_schemacheck.go"
	switch target = base; {
	case !p.Inside:
		files[folder+"/main.go"] = "package main\n" + imports + "func main() { " + run + " }\n"
	case p.Host.Name == "main":
		files[last], target = "package main\n"+imports+"func init() { "+run+" }\n", p.Host.ImportPath
	default:
		files[last] = "package " + p.Host.Name + "\n" + imports + "func SchemacheckMain() { " + run + " }\n"
		files[folder+"/main.go"] = fmt.Sprintf("package main\nimport host %q\nfunc main() { host.SchemacheckMain() }\n", p.Host.ImportPath)
	}
	replace := map[string]string{}
	maps.Copy(replace, edited)
	for name, code := range files {
		backing := filepath.Join(dir, strings.ReplaceAll(name, "/", "-"))
		if err := os.WriteFile(backing, []byte(header+code), 0o600); err != nil {
			return "", "", err
		}
		replace[filepath.Join(p.Host.Dir, name)] = backing
	}
	overlay = filepath.Join(dir, "overlay.json")
	return overlay, target, module.WriteOverlay(overlay, replace)
}

var ourCalls = regexp.MustCompile(`\bextractor\.(Call|Values)\(`)

// ourFiles returns our packages' files by their paths in the overlay. A file named
// since_1_15.go is left out for a framework before 1.15.
func ourFiles(base string, framework snapshot.Framework) (map[string]string, error) {
	files := map[string]string{}
	return files, fs.WalkDir(internal.Guests, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		var minor int
		if _, notSince := fmt.Sscanf(entry.Name(), "since_1_%d.go", &minor); notSince == nil && !framework.AtLeast(minor, 0) {
			return nil
		}
		code, err := internal.Guests.ReadFile(name)
		files[folder+"/"+name] = strings.ReplaceAll(string(code), `"`+internal.ImportPath+"/", `"`+base+"/")
		return err
	})
}

// guestPath returns the import path, below base, of the guest that declares T.
func guestPath[T any](base string) string {
	return base + strings.TrimPrefix(reflect.TypeFor[T]().PkgPath(), internal.ImportPath)
}

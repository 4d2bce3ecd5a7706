package module

import (
	"context"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
)

// Load parses and type-checks the author's own packages, among the roots and
// their imports, that can have a part in a schema or a value. An API client that
// never meets the framework is left to its compiled form.
func (m *Module) Load(ctx context.Context, roots []*Package) ([]*source.Package, error) {
	var paths []string
	for _, root := range roots {
		paths = append(paths, root.ImportPath)
	}
	built, err := list[*compiled](ctx, m, []string{"-export", "-compiled", "-json=ImportPath,Name,Dir,Imports,Module,Export,CompiledGoFiles,ImportMap"}, paths)
	if err != nil {
		return nil, fmt.Errorf("the provider does not compile: %w", err)
	}
	wanted, meetsFramework := map[string]bool{}, map[string]bool{}
	for _, p := range m.Closure(roots...) {
		meetsFramework[p.ImportPath] = strings.HasPrefix(p.ImportPath, Framework+"/") || slices.ContainsFunc(p.Imports, func(path string) bool { return meetsFramework[path] })
		wanted[p.ImportPath] = slices.Contains(roots, p) || p.IsOwn() && (meetsFramework[p.ImportPath] || p.isGenericHelper())
	}
	loaded, err := typeCheck(built, wanted, m.ReadFile)
	if err != nil {
		return nil, m.Unreadable(err)
	}
	slices.SortFunc(loaded, func(a, b *source.Package) int { return strings.Compare(a.ImportPath, b.ImportPath) })
	return loaded, nil
}

// Unreadable words a failure to read source that the compiler accepts.
func (m *Module) Unreadable(why error) error {
	if version.Compare(m.goVersion, ourGo) > 0 {
		return fmt.Errorf("the provider builds with %s, and this schemacheck, built with %s, cannot read its source:\n\t%w\nInstall schemacheck again, with GOTOOLCHAIN=%[1]s in the environment of go install", m.goVersion, ourGo, why)
	}
	return fmt.Errorf("the provider compiles, but schemacheck cannot read its source:\n\t%w\nIf that code uses a new feature of Go, install the latest schemacheck. If that fails too, it is our bug: please report it", why)
}

// ourGo is the version that built schemacheck, without the experiments that may follow it.
var ourGo = strings.Fields(runtime.Version())[0]

var genericFunction = regexp.MustCompile(`(?m)^func \w+\[`)

// isGenericHelper reports whether p is small and declares a generic function, which
// can handle the framework's values without importing it.
func (p *Package) isGenericHelper() bool {
	const mostFiles = 30
	return len(p.GoFiles) <= mostFiles && p.Matches(genericFunction)
}

// Matches reports whether any of p's files matches a pattern.
func (p *Package) Matches(pattern *regexp.Regexp) bool { return p.matchesIn(p.GoFiles, pattern) }

var frameworkImport = regexp.MustCompile(regexp.QuoteMeta(`"` + Framework))

// HasOtherBuilds reports whether build constraints leave out a file of p that uses the framework.
func (p *Package) HasOtherBuilds() bool {
	files := slices.DeleteFunc(slices.Clone(p.IgnoredGoFiles), func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	return p.matchesIn(files, frameworkImport)
}

func (p *Package) matchesIn(files []string, pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(files, func(name string) bool {
		// The compiler reports a file that cannot be read.
		code, _ := os.ReadFile(filepath.Join(p.Dir, name))
		return pattern.Match(code)
	})
}

// UsesSDK reports whether p imports the older terraform-plugin-sdk.
func (p *Package) UsesSDK() bool {
	return slices.ContainsFunc(p.Imports, func(path string) bool {
		return strings.HasPrefix(path, "github.com/hashicorp/terraform-plugin-sdk/") && (strings.HasSuffix(path, "/helper/schema") || strings.HasSuffix(path, "/plugin"))
	})
}

// Mentions reports whether p's files hold a text as a string.
func (p *Package) Mentions(text string) bool {
	return p.Matches(regexp.MustCompile("[\"`]" + regexp.QuoteMeta(text) + "[\"`]"))
}

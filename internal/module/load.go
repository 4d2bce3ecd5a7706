package module

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Load parses and type-checks the author's own packages, among the roots and
// their imports, that can have a part in a schema or a value. An API client that
// never meets the framework is left to its compiled form.
func (m *Module) Load(ctx context.Context, roots []*Package) ([]*packages.Package, error) {
	var patterns []string
	meetsFramework := map[string]bool{}
	for _, p := range m.Closure(roots...) {
		meetsFramework[p.ImportPath] = strings.HasPrefix(p.ImportPath, Framework+"/") || slices.ContainsFunc(p.Imports, func(path string) bool { return meetsFramework[path] })
		if p.Error != nil {
			return nil, m.compileError(ctx, roots, p.Error.Err)
		}
		if slices.Contains(roots, p) || p.IsOwn() && (meetsFramework[p.ImportPath] || p.isGenericHelper()) {
			patterns = append(patterns, p.ImportPath)
		}
	}
	loaded, err := packages.Load(&packages.Config{
		Mode:    packages.NeedName | packages.NeedImports | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo | packages.NeedTypesSizes,
		Context: ctx, Dir: m.Root, Env: m.Env(), BuildFlags: m.BuildFlags(),
	}, patterns...)
	if err != nil {
		return nil, m.compileError(ctx, roots, err.Error())
	}
	for _, p := range loaded {
		if p.IllTyped || len(p.Errors) > 0 {
			return nil, m.compileError(ctx, roots, fmt.Sprint(p.PkgPath, ": ", p.Errors))
		}
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	return loaded, nil
}

// compileError returns the compiler's own words for what is wrong, or else ours.
func (m *Module) compileError(ctx context.Context, roots []*Package, ours string) error {
	args := append([]string{"build", "-o", os.DevNull}, m.BuildFlags()...)
	for _, root := range roots {
		if _, err := m.Go(ctx, append(args, root.ImportPath)...); err != nil {
			return fmt.Errorf("the provider does not compile: %w", err)
		}
	}
	return fmt.Errorf("the provider compiles, but its source cannot be read; install schemacheck again with the Go version that builds it:\n%s", ours)
}

var genericFunction = regexp.MustCompile(`(?m)^func \w+\[`)

// isGenericHelper reports whether p is small and declares a generic function, which
// can handle the framework's values without importing it.
func (p *Package) isGenericHelper() bool {
	const mostFiles = 30
	return len(p.GoFiles) <= mostFiles && p.Matches(genericFunction)
}

// Matches reports whether any of p's files matches a pattern.
func (p *Package) Matches(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(p.GoFiles, func(name string) bool {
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

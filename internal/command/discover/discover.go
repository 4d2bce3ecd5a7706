// Package discover finds the providers of a module, and how to construct each.
package discover

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// Provider is the Go code that constructs one provider.
type Provider struct {
	// Expression has type []any, and uses package extractor and the Imports.
	Expression string
	// Imports holds the path of each package by the name that Expression gives it.
	Imports map[string]string
	// Host is a package that may import them all. Inside is set if Expression must
	// be compiled as a part of it.
	Host   *module.Package
	Inside bool
	// Flag is the value of -provider that names it.
	Flag string
	// constructor is the full name of the function or type that makes it.
	constructor string
	Protocol5   bool
}

// Found is what Find found.
type Found struct {
	Providers []Provider
	// Roots holds the packages that they come from, and Loaded the source of those
	// and of the author's packages below them.
	Roots  []*module.Package
	Loaded []*source.Package
	// Narrowed is set if the folder, or a flag, may have left out some provider of the module.
	Narrowed bool

	// others holds the programs beside the roots that may serve a provider.
	others []*module.Package
}

// Find lists the module's packages and finds its providers. If not empty, flag
// names the provider.
func Find(ctx context.Context, m *module.Module, flag string) (found Found, err error) {
	if flag != "" {
		return named(ctx, m, flag)
	}
	if err := m.List(ctx); err != nil {
		return found, err
	}
	if found.Roots, found.others, found.Narrowed = rootsOf(m); found.Roots == nil {
		return found, noProvider(m)
	}
	if _, err := m.FrameworkVersion(); err != nil {
		return found, err
	}
	if found.Loaded, err = m.Load(ctx, found.Roots); err != nil {
		return found, err
	}
	r := resolver{module: m, loaded: found.Loaded}
	served, complete := r.served()
	programs := slices.ContainsFunc(found.Roots, func(p *module.Package) bool { return p.Name == "main" })
	switch {
	case programs && complete && len(served) > 0 && (len(found.Roots) == 1 || len(served) == 1):
		found.Providers = served
	case len(served) > 1 && complete:
		return found, ambiguous("its programs serve different providers", served)
	default:
		candidates := r.constructors(found.Roots)
		if len(candidates) == 0 {
			return found, errors.New(`no provider was found in the module: name it with a flag such as -provider 'example.com/x/internal/provider.New("dev")'`)
		} else if len(candidates) > 1 {
			return found, ambiguous("several functions return one", candidates)
		}
		found.Providers = candidates
	}
	return found, nil
}

func noProvider(m *module.Module) error {
	for _, path := range slices.Sorted(maps.Keys(m.Packages)) {
		switch p := m.Packages[path]; {
		case !p.DepOnly && p.UsesSDK():
			return errors.New("the provider is built on terraform-plugin-sdk (SDKv2) alone, and schemacheck checks only what is built on terraform-plugin-framework")
		case p.Error != nil && (!p.DepOnly || strings.HasPrefix(path, module.Framework)) && !strings.Contains(p.Error.Err, "build constraints exclude"):
			return fmt.Errorf("the provider does not compile:\n%s", p.Error.Err)
		}
	}
	return fmt.Errorf("no package of the module imports %s/provider; if build tags hide it, give them with -tags%s", module.Framework, module.NestedHint(m.Root))
}

func ambiguous(why string, candidates []Provider) error {
	text := "cannot tell which provider to check, since " + why + ". Run schemacheck in the folder of one, or name one with a flag, or as provider in .schemacheck.yaml:"
	for _, c := range candidates {
		text += "\n\t-provider '" + c.Flag + "'"
	}
	return errors.New(text)
}

// The import path ends at the last dot before any Go syntax.
var flagPattern = regexp.MustCompile(`^(&?)([\w~][\w./~+-]*)\.([\pL_][\pL\d_]*)((?s:[({\[].*))?$`)

// named returns the provider that a -provider flag names.
func named(ctx context.Context, m *module.Module, flag string) (found Found, err error) {
	match := flagPattern.FindStringSubmatch(strings.TrimSpace(flag))
	if match != nil {
		_, err = parser.ParseExpr(match[3] + match[4])
	}
	if match == nil || err != nil {
		return found, fmt.Errorf(`the provider %q is not an import path, a dot and a Go expression, as in example.com/x/internal/provider.New("dev")`, flag)
	}
	if err := m.List(ctx, match[2]); err != nil {
		return found, err
	}
	pkg := m.Packages[match[2]]
	if pkg == nil || pkg.Dir == "" {
		return found, fmt.Errorf("the provider %q names the package %q, which the module does not have", flag, match[2])
	}
	if _, err := m.FrameworkVersion(); err != nil {
		return found, err
	}
	found.Roots, found.Narrowed = []*module.Package{pkg}, true
	if found.Loaded, err = m.Load(ctx, found.Roots); err != nil {
		return found, err
	}
	scope := found.Loaded[slices.IndexFunc(found.Loaded, func(p *source.Package) bool { return p.ImportPath == pkg.ImportPath })].Types.Scope()
	if scope.Lookup(match[3]) == nil {
		return found, fmt.Errorf("the package %q has no %s; did you mean %s?", match[2], match[3], spell.Nearest(match[3], scope.Names()))
	}
	p := Provider{Host: pkg, Flag: flag, Inside: pkg.Name == "main" || !token.IsExported(match[3]), Imports: map[string]string{}}
	qualifier := ""
	if !p.Inside {
		qualifier, p.Imports["p0"] = "p0.", pkg.ImportPath
	}
	if !pkg.IsOwn() {
		p.Host = &module.Package{Dir: m.Root, ImportPath: m.Path()}
	}
	p.Expression = "extractor.Values(" + match[1] + qualifier + match[3] + match[4] + ")"
	found.Providers = []Provider{p}
	return found, nil
}

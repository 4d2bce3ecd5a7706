package module

import (
	"cmp"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
)

// compiled is what "go list" says of a package once it has built it.
type compiled struct {
	Package
	// Export is the file of its declarations, in the compiler's own format.
	Export          string
	CompiledGoFiles []string
	ImportMap       map[string]string
}

// checked is a package, with the first fault that was met in it.
type checked struct {
	source.Package
	err error
}

// checker type-checks the packages of one program.
//
// It does the work of go/packages, whose reader of compiled packages follows the
// compiler only in versions that would raise the go line of every provider that
// uses our library. The standard library's reader suits the Go that built us.
type checker struct {
	fset  *token.FileSet
	built map[string]*compiled
	// results gives each package, and waits for it if need be.
	results map[string]func() *checked
	// busy has room for one task on each processor.
	busy chan struct{}
	read func(name string) ([]byte, error)
}

// typeCheck returns the source of the wanted packages. In all, each package follows
// those that it imports.
func typeCheck(all []*compiled, wanted map[string]bool, read func(string) ([]byte, error)) (loaded []*source.Package, _ error) {
	c := &checker{token.NewFileSet(), map[string]*compiled{}, map[string]func() *checked{}, make(chan struct{}, runtime.GOMAXPROCS(0)), read}
	fromSource := map[string]bool{}
	for _, p := range all {
		c.built[p.ImportPath] = p
		// A package that imports one read from source must share its types.
		fromSource[p.ImportPath] = wanted[p.ImportPath] || slices.ContainsFunc(p.Imports, func(path string) bool { return fromSource[path] })
	}
	// If a newer Go compiled them, all declarations come from source, which is slower.
	readable, _ := safe.Get(func() bool { return c.importCompiled(all, fromSource) })
	for _, p := range all {
		if fromSource[p.ImportPath] || !readable {
			c.results[p.ImportPath] = sync.OnceValue(func() *checked { return c.check(p, wanted[p.ImportPath]) })
		}
	}
	var running sync.WaitGroup
	for _, result := range c.results {
		running.Go(func() { result() })
	}
	running.Wait()
	for _, p := range all {
		if wanted[p.ImportPath] {
			result := c.results[p.ImportPath]()
			if result.err != nil {
				return nil, result.err
			}
			loaded = append(loaded, &result.Package)
		}
	}
	return loaded, nil
}

// importCompiled reads what the packages from source import, and reports whether it
// could. The reader may also panic on a format that it does not know.
func (c *checker) importCompiled(all []*compiled, fromSource map[string]bool) bool {
	reader := importer.ForCompiler(c.fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(c.built[path].Export) })
	for _, p := range all {
		for _, path := range p.Imports {
			if !fromSource[p.ImportPath] || fromSource[path] || c.results[path] != nil || c.built[path] == nil || c.built[path].Export == "" {
				continue
			}
			imported, err := reader.Import(path)
			if err != nil {
				return false
			}
			c.results[path] = func() *checked { return &checked{Package: source.Package{Types: imported}} }
		}
	}
	return true
}

// check type-checks p, or only its declarations, whose errors do no harm unless
// the wanted packages meet them.
func (c *checker) check(p *compiled, whole bool) *checked {
	files, parseErr := c.parse(p, whole)
	imports := importMap{"unsafe": types.Unsafe}
	for _, file := range files {
		for _, spec := range file.Imports {
			path := spec.Path.Value[1 : len(spec.Path.Value)-1]
			if result := c.results[cmp.Or(p.ImportMap[path], path)]; result != nil && path != "unsafe" {
				imports[path] = result().Types
			}
		}
	}
	config := types.Config{Importer: imports, IgnoreFuncBodies: !whole, Error: func(error) {}, Sizes: types.SizesFor("gc", runtime.GOARCH)}
	// Code for a newer Go is mostly good in ours too.
	if p.Module != nil && version.IsValid("go"+p.Module.GoVersion) && version.Compare("go"+p.Module.GoVersion, ourGo) < 0 {
		config.GoVersion = "go" + p.Module.GoVersion
	}
	s := &checked{Package: source.Package{ImportPath: p.ImportPath, Name: p.Name, Dir: p.Dir, Fset: c.fset}}
	if whole {
		s.Syntax, s.TypesInfo = files, &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{}, Defs: map[*ast.Ident]types.Object{},
			Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			FileVersions: map[*ast.File]string{},
		}
	}
	c.inTurn(func() { s.Types, s.err = config.Check(p.ImportPath, c.fset, files, s.TypesInfo) })
	s.err = cmp.Or(parseErr, s.err)
	return s
}

func (c *checker) parse(p *compiled, whole bool) ([]*ast.File, error) {
	names := p.CompiledGoFiles
	files, errs := make([]*ast.File, len(names)), make([]error, len(names))
	var parsing sync.WaitGroup
	for i, name := range names {
		if !filepath.IsAbs(name) {
			name = filepath.Join(p.Dir, name)
		}
		parsing.Go(func() {
			c.inTurn(func() { files[i], errs[i] = c.parseFile(name, whole) })
		})
	}
	parsing.Wait()
	return slices.DeleteFunc(files, func(f *ast.File) bool { return f == nil }), cmp.Or(errs...)
}

// parseFile keeps the comments and the bodies of functions only if it is to be whole.
func (c *checker) parseFile(name string, whole bool) (*ast.File, error) {
	text, err := c.read(name)
	if err != nil {
		return nil, err
	} else if whole {
		return parser.ParseFile(c.fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	}
	file, err := parser.ParseFile(c.fset, name, text, parser.AllErrors|parser.SkipObjectResolution)
	for i := 0; file != nil && i < len(file.Decls); i++ {
		if function, ok := file.Decls[i].(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
	return file, err
}

func (c *checker) inTurn(task func()) {
	c.busy <- struct{}{}
	defer func() { <-c.busy }()
	task()
}

// importMap holds the packages that one package imports, by the paths that it writes.
type importMap map[string]*types.Package

func (m importMap) Import(path string) (*types.Package, error) {
	if m[path] == nil {
		return nil, os.ErrNotExist
	}
	return m[path], nil
}

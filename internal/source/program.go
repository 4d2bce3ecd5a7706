// Package source reads a provider's Go code. Its subpackage interp runs that code
// on unknown values, and trace records what it does with the framework.
package source

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// Package is one that has been parsed and type-checked.
type Package struct {
	ImportPath, Name, Dir string
	Fset                  *token.FileSet
	Syntax                []*ast.File
	Types                 *types.Package
	TypesInfo             *types.Info
}

// Program is the packages of a module that were loaded from source, in SSA form.
// Of all other packages it has only the declarations.
type Program struct {
	SSA *ssa.Program
	// Packages has each package after those that it imports.
	Packages []*ssa.Package
	// Functions holds each function that has a body, generic ones as they are instantiated.
	Functions []*ssa.Function

	files   map[*token.File]*ast.File
	fromCgo map[*token.File]bool
	starts  map[*token.File]map[token.Pos]token.Pos
	views   typeutil.Map

	types      map[string]types.Type
	byLine     map[finding.Position][]*ssa.Function
	reassigned map[types.Object]bool
}

// New builds the SSA form of the loaded packages.
func New(loaded []*Package) (*Program, error) {
	p := &Program{
		SSA:   ssa.NewProgram(loaded[0].Fset, ssa.InstantiateGenerics),
		files: map[*token.File]*ast.File{}, fromCgo: map[*token.File]bool{}, starts: map[*token.File]map[token.Pos]token.Pos{},
	}
	withSource := map[*types.Package]*Package{}
	for _, pkg := range loaded {
		withSource[pkg.Types] = pkg
	}
	var create func(*types.Package)
	create = func(pkg *types.Package) {
		if p.SSA.Package(pkg) != nil {
			return
		}
		for _, imported := range pkg.Imports() {
			create(imported)
		}
		source := withSource[pkg]
		if p.SSA.Package(pkg) != nil {
			return
		} else if source == nil {
			p.SSA.CreatePackage(pkg, nil, nil, true)
			return
		}
		p.Packages = append(p.Packages, p.SSA.CreatePackage(pkg, source.Syntax, source.TypesInfo, true))
		for _, file := range source.Syntax {
			read := p.SSA.Fset.File(file.FileStart)
			p.files[read], p.fromCgo[read] = file, filepath.Dir(read.Name()) != source.Dir
		}
	}
	for _, pkg := range loaded {
		create(pkg.Types)
	}
	// The builder panics on a form of Go that it does not know.
	built := make(chan error, len(p.Packages))
	for _, pkg := range p.Packages {
		go func() { built <- safe.Call(pkg.Build) }()
	}
	for range p.Packages {
		if err := <-built; err != nil {
			return nil, err
		}
	}
	return p, safe.Call(p.index)
}

// Position returns where the expression at pos starts. SSA places a map entry at
// its colon, a call at its parenthesis and a literal at its brace.
func (p *Program) Position(pos token.Pos) finding.Position {
	file := p.SSA.Fset.File(pos)
	if syntax := p.files[file]; syntax != nil && p.starts[file] == nil {
		starts := map[token.Pos]token.Pos{}
		for n := range ast.Preorder(syntax) {
			switch n := n.(type) {
			case *ast.KeyValueExpr:
				starts[n.Colon] = n.Pos()
			case *ast.IndexExpr:
				starts[n.Lbrack] = n.Pos()
			case *ast.CompositeLit:
				starts[n.Lbrace] = n.Pos()
			case *ast.CallExpr:
				starts[n.Lparen] = n.Pos()
			}
		}
		p.starts[file] = starts
	}
	return p.exactly(cmp.Or(p.starts[file][pos], pos))
}

// exactly returns the place of pos in a file that the author has. That is not the
// one that was compiled, where cgo has rewritten it. Any other line directive, as
// to a generator's template, is ignored.
func (p *Program) exactly(pos token.Pos) finding.Position {
	at := p.SSA.Fset.PositionFor(pos, p.fromCgo[p.SSA.Fset.File(pos)])
	return finding.Position{File: at.Filename, Line: at.Line, Column: at.Column}
}

// own is Position for a place in the provider's own code, and empty for any other.
func (p *Program) own(pos token.Pos) finding.Position {
	if p.files[p.SSA.Fset.File(pos)] == nil {
		return finding.Position{}
	}
	return p.Position(pos)
}

// HasSource reports whether obj is declared in the code that was loaded.
func (p *Program) HasSource(obj types.Object) bool { return p.files[p.SSA.Fset.File(obj.Pos())] != nil }

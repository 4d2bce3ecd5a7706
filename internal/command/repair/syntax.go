package repair

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
)

// code is the provider's source.
type code struct {
	byName map[string]*file
	// These list all the nodes of their types. Most runs need neither.
	allCalls    func() []match[*ast.CallExpr]
	allLiterals func() []match[*ast.CompositeLit]
	read        func(name string) ([]byte, error)
}

type file struct {
	*source.Package
	syntax *ast.File
	lines  *token.File
	// isOwn is set if it lies in the module, and not in a vendor folder.
	isOwn bool
}

func newCode(m *module.Module, loaded []*source.Package) *code {
	var files []*file
	c := &code{byName: map[string]*file{}, read: m.ReadFile}
	c.allCalls = sync.OnceValue(func() []match[*ast.CallExpr] { return nodesOf[*ast.CallExpr](files) })
	c.allLiterals = sync.OnceValue(func() []match[*ast.CompositeLit] { return nodesOf[*ast.CompositeLit](files) })
	for _, pkg := range loaded {
		for _, syntax := range pkg.Syntax {
			f := &file{Package: pkg, syntax: syntax, lines: pkg.Fset.File(syntax.FileStart)}
			name := f.lines.Name()
			f.isOwn = module.IsInside(m.Root, name) && !module.IsInside(filepath.Join(m.Root, "vendor"), name)
			files, c.byName[name] = append(files, f), f
		}
	}
	return c
}

// whyNotEdited returns a sentence, if a change to the file must be made elsewhere.
func (f *file) whyNotEdited() string {
	name := finding.Printable(filepath.Base(f.lines.Name()))
	switch {
	case ast.IsGenerated(f.syntax):
		return "Since " + name + " is generated, change its generator or what that reads."
	case !f.isOwn:
		return "Since " + name + " is of another module, change it there."
	}
	return ""
}

func (f *file) point(pos token.Pos) finding.Point {
	at := f.lines.PositionFor(pos, false)
	return finding.Point{Position: finding.Position{File: at.Filename, Line: at.Line, Column: at.Column}, Offset: at.Offset}
}

// textOf returns the value of a constant string, or "".
func (f *file) textOf(e ast.Expr) string {
	if v := f.TypesInfo.Types[e].Value; v != nil && v.Kind() == constant.String {
		return constant.StringVal(v)
	}
	return ""
}

// frameworkName returns the name of one of the framework's types, such as "attr.Type", or "".
func frameworkName(t types.Type) string {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || !strings.HasPrefix(named.Obj().Pkg().Path(), module.Framework+"/") {
		return ""
	}
	return named.Obj().Pkg().Name() + "." + named.Obj().Name()
}

// place is a position in a file.
type place struct {
	*file
	pos token.Pos
	// around holds the nodes that enclose it, innermost first and the file last.
	around []ast.Node
}

// placeOf gives no file for a position outside the source.
func (c *code) placeOf(at finding.Position) place {
	f := c.byName[at.File]
	if f == nil || at.Line < 1 || at.Line > f.lines.LineCount() {
		return place{}
	}
	pos := f.lines.LineStart(at.Line) + token.Pos(max(0, at.Column-1))
	around, _ := astutil.PathEnclosingInterval(f.syntax, pos, pos+1)
	return place{f, pos, around}
}

// starting returns the nodes that start at p, outermost first.
func (p place) starting() []ast.Node {
	nodes := slices.DeleteFunc(slices.Clone(p.around), func(n ast.Node) bool { return n.Pos() != p.pos })
	slices.Reverse(nodes)
	return nodes
}

func (p place) widest() ast.Node { return append(p.starting(), nil)[0] }

func (p place) widestOnItsLine() ast.Node {
	for _, n := range p.starting() {
		if p.point(n.End()).Line == p.point(p.pos).Line {
			return n
		}
	}
	return nil
}

// calls returns those that start at p, outermost first. A chain of methods has several.
func (p place) calls() (all []*ast.CallExpr) {
	for _, n := range p.starting() {
		if call, ok := n.(*ast.CallExpr); ok {
			all = append(all, call)
		}
	}
	return all
}

// function returns the type and the body of the innermost one around p, or nils.
func (p place) function() (*ast.FuncType, *ast.BlockStmt) {
	for _, n := range p.around {
		switch n := n.(type) {
		case *ast.FuncDecl:
			return n.Type, n.Body
		case *ast.FuncLit:
			return n.Type, n.Body
		}
	}
	return nil, nil
}

func innermost[N ast.Node](p place) (none N) {
	for _, n := range p.around {
		if n, ok := n.(N); ok {
			return n
		}
	}
	return none
}

func holds(outer, inner ast.Node) bool {
	return outer != nil && outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

type match[N ast.Node] struct {
	*file
	node N
}

func nodesOf[N ast.Node](files []*file) (all []match[N]) {
	for _, f := range files {
		for n := range ast.Preorder(f.syntax) {
			if n, ok := n.(N); ok {
				all = append(all, match[N]{f, n})
			}
		}
	}
	return all
}

// find returns the nodes that pass a test.
func find[N ast.Node](all []match[N], test func(*file, N) bool) (matches []match[N]) {
	for _, m := range all {
		if test(m.file, m.node) {
			matches = append(matches, m)
		}
	}
	return matches
}

// calledName returns the name of the function or method that a call names, and its receiver or package.
func calledName(call *ast.CallExpr) (name *ast.Ident, of ast.Expr) {
	switch fun := ast.Unparen(call.Fun).(type) {
	case *ast.SelectorExpr:
		return fun.Sel, fun.X
	case *ast.Ident:
		return fun, nil
	}
	return new(ast.Ident), nil
}

package interp_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// observer is a Library that shows the machine only the functions named drawn…, and
// hands on each call of observe.
type observer struct {
	*interp.Machine
	pkg     *ssa.Package
	observe func(args []interp.Value)
}

func newObserver(t *testing.T, code string) *observer {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "main.go", code, 0)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
	}
	checked, err := (&types.Config{Importer: importer.Default()}).Check("main", fset, []*ast.File{file}, info)
	if err != nil {
		t.Fatal(err)
	}
	program := ssa.NewProgram(fset, ssa.InstantiateGenerics)
	for _, imported := range checked.Imports() {
		program.CreatePackage(imported, nil, nil, true)
	}
	pkg := program.CreatePackage(checked, []*ast.File{file}, info, true)
	pkg.Build()
	o := &observer{pkg: pkg}
	o.Machine = interp.New(pkg.Prog, o)
	return o
}

// run reports whether a function kept within the budget.
func (o *observer) run(function string) bool {
	return o.Run(func() { o.Apply(&interp.Closure{Func: o.pkg.Func(function)}) })
}

func (*observer) Compares(_, _ interp.Value) interp.Value  { return nil }
func (*observer) Follows(fn *ssa.Function) bool            { return strings.HasPrefix(fn.Name(), "drawn") }
func (*observer) Is(interp.Value, types.Type) interp.Value { return &interp.Symbol{} }
func (*observer) Escapes(interp.Value)                     {}
func (*observer) Shows(interp.Value)                       {}
func (*observer) Crashes(interp.Crash)                     {}
func (*observer) HoldsErrors(types.Type) bool              { return false }
func (*observer) Matters(*ssa.Function) bool               { return true }
func (*observer) Varies(*ssa.Global) bool                  { return true }

func (o *observer) Call(c interp.Call) interp.Value {
	if c.Func.Name() != "observe" {
		return nil
	}
	o.observe(c.Args)
	return interp.Nil{}
}

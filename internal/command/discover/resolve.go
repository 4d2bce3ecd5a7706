package discover

import (
	"go/ast"
	"go/types"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
)

// resolver follows what is given to providerserver back to its constructor.
type resolver struct {
	module *module.Module
	loaded []*source.Package
}

// expression is a piece of the source.
type expression struct {
	ast.Expr
	pkg *source.Package
}

// calls yields each call to a declared function in the loaded packages.
func (r resolver) calls() iter.Seq2[*types.Func, expression] {
	return func(yield func(*types.Func, expression) bool) {
		for _, pkg := range r.loaded {
			for _, file := range pkg.Syntax {
				for n := range ast.Preorder(file) {
					if call, ok := n.(*ast.CallExpr); ok {
						if fn := typeutil.StaticCallee(pkg.TypesInfo, call); fn != nil && fn.Pkg() != nil && !yield(fn, expression{call, pkg}) {
							return
						}
					}
				}
			}
		}
	}
}

// served returns the providers that the code serves. They are complete unless one
// could not be followed.
func (r resolver) served() (all []Provider, complete bool) {
	complete = true
	for fn, call := range r.calls() {
		library := internal.Module + "/schemacheck"
		serves := fn.Name() == "Serve" || strings.HasPrefix(fn.Name(), "NewProtocol") || strings.HasPrefix(fn.Name(), "WrapProtocol")
		if path := fn.Pkg().Path(); !serves || path != module.Framework+"/providerserver" && path != library || call.pkg.ImportPath == library {
			continue
		}
		args := call.Expr.(*ast.CallExpr).Args
		arg := args[0]
		if !strings.HasPrefix(fn.Name(), "New") && len(args) > 1 {
			arg = args[1]
		}
		origins := r.origins(expression{arg, call.pkg}, 0)
		complete = complete && len(origins) > 0
		for _, origin := range origins {
			p := r.construct(origin)
			p.Protocol5 = strings.Contains(fn.Name(), "5")
			if i := slices.IndexFunc(all, func(other Provider) bool { return other.constructor == p.constructor }); i >= 0 {
				all[i].Protocol5 = all[i].Protocol5 && p.Protocol5
			} else {
				all = append(all, p)
			}
		}
	}
	return all, complete
}

// origins returns the functions, calls of functions and struct literals that e comes from.
func (r resolver) origins(e expression, depth int) (all []expression) {
	const maxDepth = 12
	if depth > maxDepth {
		return nil
	}
	from := func(x ast.Expr) []expression { return r.origins(expression{x, e.pkg}, depth+1) }
	info := e.pkg.TypesInfo
	switch x := ast.Unparen(e.Expr).(type) {
	case *ast.FuncLit:
		ast.Inspect(x.Body, func(n ast.Node) bool {
			if ret, ok := n.(*ast.ReturnStmt); ok && len(ret.Results) > 0 {
				all = append(all, from(ret.Results[0])...)
			}
			_, inner := n.(*ast.FuncLit)
			return !inner
		})
	case *ast.UnaryExpr:
		if len(from(x.X)) == 1 && isLiteral(x.X) {
			return []expression{e}
		}
	case *ast.CompositeLit:
		if named, ok := types.Unalias(info.TypeOf(x)).(*types.Named); ok && isStruct(named) && named.TypeArgs().Len() == 0 && isTopLevel(named.Obj()) {
			return []expression{e}
		}
		for i := 0; !isStruct(info.TypeOf(x)) && i < len(x.Elts); i++ {
			all = append(all, from(x.Elts[i])...)
		}
	case *ast.CallExpr:
		switch fn := typeutil.StaticCallee(info, x); {
		case info.Types[x.Fun].IsType():
			return from(x.Args[0])
		case fn != nil && isPlainFunction(fn):
			return []expression{e}
		case fn == nil:
			return from(x.Fun)
		}
	case *ast.Ident, *ast.SelectorExpr:
		switch obj := objectOf(expression{x, e.pkg}).(type) {
		case *types.Func:
			if isPlainFunction(obj) {
				return []expression{{x, e.pkg}}
			}
		case *types.Var:
			for _, value := range r.valuesOf(obj) {
				all = append(all, r.origins(value, depth+1)...)
			}
		}
	}
	return all
}

func isLiteral(e ast.Expr) bool  { _, ok := ast.Unparen(e).(*ast.CompositeLit); return ok }
func isStruct(t types.Type) bool { _, ok := t.Underlying().(*types.Struct); return ok }

func isTopLevel(obj types.Object) bool { return obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() }

func isPlainFunction(fn *types.Func) bool {
	return isTopLevel(fn) && fn.Signature().TypeParams().Len() == 0
}

func objectOf(e expression) types.Object {
	switch x := ast.Unparen(e.Expr).(type) {
	case *ast.Ident:
		return e.pkg.TypesInfo.ObjectOf(x)
	case *ast.SelectorExpr:
		return e.pkg.TypesInfo.ObjectOf(x.Sel)
	}
	return nil
}

// valuesOf returns what a variable is given: by assignment, as a parameter, or by a range.
func (r resolver) valuesOf(v *types.Var) (values []expression) {
	for fn, call := range r.calls() {
		if i := slices.Index(slices.Collect(fn.Signature().Params().Variables()), v); i >= 0 && i < len(call.Expr.(*ast.CallExpr).Args) {
			values = append(values, expression{call.Expr.(*ast.CallExpr).Args[i], call.pkg})
		}
	}
	for _, pkg := range r.loaded {
		assign := func(target ast.Expr, i int, from []ast.Expr) {
			if target != nil && len(from) > 0 && objectOf(expression{target, pkg}) == v {
				values = append(values, expression{from[min(i, len(from)-1)], pkg})
			}
		}
		for i := 0; pkg.Types == v.Pkg() && i < len(pkg.Syntax); i++ {
			for n := range ast.Preorder(pkg.Syntax[i]) {
				switch n := n.(type) {
				case *ast.AssignStmt:
					for i, target := range n.Lhs {
						assign(target, i, n.Rhs)
					}
				case *ast.ValueSpec:
					for i, target := range n.Names {
						assign(target, i, n.Values)
					}
				case *ast.RangeStmt:
					assign(n.Value, 0, []ast.Expr{n.X})
				}
			}
		}
	}
	return values
}

// constructors returns each function that returns a provider, or a function that
// does. Those of the roots come first, and one that needs a function or another
// provider is no constructor.
func (r resolver) constructors(roots []*module.Package) []Provider {
	var all, ofRoots []Provider
	for _, pkg := range r.loaded {
		for _, file := range pkg.Syntax {
			for _, decl := range file.Decls {
				decl, ok := decl.(*ast.FuncDecl)
				if !ok {
					continue
				}
				fn, ok := pkg.TypesInfo.Defs[decl.Name].(*types.Func)
				if !ok || !isPlainFunction(fn) || !fn.Exported() && pkg.Name != "main" || !givesProvider(fn.Type()) ||
					slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), func(v *types.Var) bool {
						_, isFunction := v.Type().Underlying().(*types.Signature)
						return isFunction || givesProvider(v.Type())
					}) {
					continue
				}
				p := r.construct(expression{decl.Name, pkg})
				if all = append(all, p); slices.Contains(roots, p.Host) {
					ofRoots = append(ofRoots, p)
				}
			}
		}
	}
	if ofRoots != nil {
		return ofRoots
	}
	return all
}

// givesProvider reports whether t is a provider, or a function whose first result gives one.
func givesProvider(t types.Type) bool {
	for range 3 {
		if signature, ok := t.Underlying().(*types.Signature); ok && signature.Results().Len() > 0 {
			t = signature.Results().At(0).Type()
		}
	}
	for _, method := range []string{"Metadata", "Schema", "Configure", "Resources", "DataSources"} {
		if obj, _, _ := types.LookupFieldOrMethod(t, false, nil, method); obj == nil {
			return false
		}
	}
	return true
}

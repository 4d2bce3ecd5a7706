package discover

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// writer writes the code that repeats an expression of the provider's, as far as
// that is constant.
type writer struct {
	resolver
	Provider
}

// construct returns the provider that origin makes.
func (r resolver) construct(origin expression) Provider {
	w := writer{r, Provider{Host: r.module.Packages[origin.pkg.ImportPath], Imports: map[string]string{}}}
	var name, rest string
	switch x := ast.Unparen(origin.Expr).(type) {
	case *ast.CallExpr:
		fn := typeutil.StaticCallee(origin.pkg.TypesInfo, x)
		name, w.Expression = fn.FullName(), w.call(fn, expression{x, origin.pkg})
	case *ast.UnaryExpr:
		name, rest = w.literal("&", expression{ast.Unparen(x.X), origin.pkg})
	case *ast.CompositeLit:
		name, rest = w.literal("", expression{x, origin.pkg})
	default:
		fn := objectOf(origin).(*types.Func)
		name, w.Expression = fn.FullName(), "extractor.Values("+w.qualify(fn)+")"
	}
	w.Flag, w.constructor = name+rest, name
	return w.Provider
}

// qualify returns the name of obj in the code that is being written.
func (w *writer) qualify(obj types.Object) string {
	path := obj.Pkg().Path()
	if path == w.Host.ImportPath && (w.Inside || !obj.Exported() || obj.Pkg().Name() == "main") {
		w.Inside = true
		return obj.Name()
	}
	alias := "p" + strconv.Itoa(len(w.Imports))
	w.Imports[alias] = path
	return alias + "." + obj.Name()
}

// call keeps the arguments that are constant, and those that the provider's types
// may come from: the SDKv2 half of a mux, or a list that the author's own function
// gives. The extractor fills in the rest.
func (w *writer) call(fn *types.Func, call expression) string {
	code := "extractor.Call(" + w.qualify(fn)
	for _, arg := range call.Expr.(*ast.CallExpr).Args {
		e := expression{arg, call.pkg}
		text := cmp.Or(constantIn(e), "nil")
		if t := call.pkg.TypesInfo.TypeOf(arg); t != nil && mayHoldTypes(t) {
			if origins := w.origins(e, 0); len(origins) == 1 && origins[0].pkg == call.pkg {
				if inner, ok := ast.Unparen(origins[0].Expr).(*ast.CallExpr); ok {
					if from := typeutil.StaticCallee(call.pkg.TypesInfo, inner); from != fn && (from.Exported() || w.Inside) && w.isOwn(from) {
						text = w.call(from, origins[0]) + "[0]"
					}
				}
			}
		}
		code += ", " + text
	}
	return code + ")"
}

func (w *writer) literal(operator string, literal expression) (name, braces string) {
	obj := types.Unalias(literal.pkg.TypesInfo.TypeOf(literal.Expr)).(*types.Named).Obj()
	typeName := w.qualify(obj)
	var fields []string
	for _, element := range literal.Expr.(*ast.CompositeLit).Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if value, key := constantIn(expression{pair.Value, literal.pkg}), pair.Key.(*ast.Ident); value != "" && (key.IsExported() || w.Inside) {
				fields = append(fields, key.Name+": "+value)
			}
		}
	}
	braces = "{" + strings.Join(fields, ", ") + "}"
	w.Expression = "extractor.Values(" + operator + typeName + braces + ")"
	return operator + obj.Pkg().Path() + "." + obj.Name(), braces
}

// constantIn returns the Go for a constant string, bool or integer, or "".
func constantIn(e expression) string {
	switch value := e.pkg.TypesInfo.Types[e.Expr].Value; {
	case value == nil || value.Kind() == constant.Float || value.Kind() == constant.Complex:
		return ""
	default:
		return value.ExactString()
	}
}

func mayHoldTypes(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Slice, *types.Map:
		return true
	}
	return strings.HasSuffix(t.String(), "/helper/schema.Provider")
}

func (w *writer) isOwn(fn *types.Func) bool {
	p := w.module.Packages[fn.Pkg().Path()]
	return p != nil && p.IsOwn()
}

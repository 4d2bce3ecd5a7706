package repair

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
)

// respellPath corrects the name in a step of a path.
func respellPath(r request) *draft {
	step, ok := theOne(r, find(r.allCalls(), func(f *file, call *ast.CallExpr) bool {
		if len(call.Args) != 1 || f.textOf(call.Args[0]) != r.Name {
			return false
		}
		name, _ := calledName(call)
		called := f.TypesInfo.Uses[name]
		return called != nil && called.Pkg() != nil && called.Pkg().Path() == module.Framework+"/path"
	}))
	if !ok {
		return nil
	}
	name := step.node.Args[0]
	return step.draft("Write "+say.Quote(r.New)+" for "+say.Quote(r.Name)).replace(name.Pos(), name.End(), strconv.Quote(r.New))
}

func (f *file) hasValueString(e ast.Expr) bool {
	t := f.TypesInfo.TypeOf(e)
	if t == nil {
		return false
	}
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, "ValueString")
	return method != nil
}

// unquote takes a value's content, in place of its spelling for a log.
func unquote(r request) *draft {
	d := r.at.draft("Use ValueString")
	if test := innermost[*ast.IfStmt](r.at); test != nil && holds(test.Cond, r.at.around[0]) && mentions(test, "RemoveResource") {
		d.Doubt = "it changes when the resource is removed from the state"
	}
	for _, call := range r.at.calls() {
		if name, receiver := calledName(call); name.Name == "String" && receiver != nil && r.at.hasValueString(receiver) {
			return d.replace(name.Pos(), name.End(), "ValueString")
		}
	}
	for _, call := range r.at.calls() {
		for _, argument := range call.Args {
			if _, isStar := argument.(*ast.StarExpr); r.at.hasValueString(argument) && !isStar {
				d.insert(argument.End(), ".ValueString()")
			}
		}
	}
	if d.Edits == nil {
		return nil
	}
	return d
}

func mentions(code ast.Node, name string) bool {
	return slices.ContainsFunc(slices.Collect(ast.Preorder(code)), func(n ast.Node) bool { id, ok := n.(*ast.Ident); return ok && id.Name == name })
}

// takeAddress passes a pointer to each variable that a call is to fill.
func takeAddress(r request) *draft {
	d := r.at.draft("Pass its address")
	for _, call := range r.at.calls() {
		signature, ok := r.at.TypesInfo.TypeOf(call.Fun).(*types.Signature)
		for i := 0; ok && i < len(call.Args); i++ {
			parameter := signature.Params().At(min(i, signature.Params().Len()-1)).Type()
			if rest, isVariadic := parameter.(*types.Slice); isVariadic {
				parameter = rest.Elem()
			}
			if target, ok := parameter.Underlying().(*types.Interface); ok && target.Empty() && r.at.isLocalValue(call.Args[i]) {
				d.insert(call.Args[i].Pos(), "&")
			}
		}
	}
	if d.Edits == nil {
		return nil
	}
	return d
}

// isLocalValue reports whether e is a variable of the function around p, or a field of one, and
// holds no pointer. To fill a parameter would fill only a copy of what the caller has.
func (p place) isLocalValue(e ast.Expr) bool {
	t := p.TypesInfo.TypeOf(e)
	if _, isPointer := t.Underlying().(*types.Pointer); isPointer || types.IsInterface(t) {
		return false
	}
	for field, ok := e.(*ast.SelectorExpr); ok; field, ok = e.(*ast.SelectorExpr) {
		e = field.X
	}
	name, _ := e.(*ast.Ident)
	variable, ok := p.TypesInfo.Uses[name].(*types.Var)
	return ok && slices.Contains([]types.VarKind{types.LocalVar, types.ResultVar}, variable.Kind())
}

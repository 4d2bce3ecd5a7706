package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// guardConfigure returns from Configure before the first statement that uses the provider's data.
func guardConfigure(r request) *draft {
	signature, body := r.at.function()
	if body == nil || signature.Results != nil {
		return nil
	}
	for _, statement := range body.List {
		for n := range ast.Preorder(statement) {
			data, ok := n.(*ast.SelectorExpr)
			if ok && data.Sel.Name == "ProviderData" && strings.HasSuffix(frameworkName(r.at.TypesInfo.TypeOf(data.X)), ".ConfigureRequest") {
				indent := r.at.indentOf(statement.Pos())
				guard := "if " + types.ExprString(data) + " == nil {\n" + indent + "\treturn\n" + indent + "}\n" + indent
				return r.at.draft("Return while there is no ProviderData").insert(r.at.startWithComment(statement), guard)
			}
		}
	}
	return nil
}

// startWithComment returns where a statement starts, with the comment that stands above it.
func (f *file) startWithComment(s ast.Stmt) token.Pos {
	at := f.point(s.Pos())
	for _, comment := range f.syntax.Comments {
		if f.point(comment.End()).Line == at.Line-1 && f.point(comment.Pos()).Column == at.Column {
			return comment.Pos()
		}
	}
	return s.Pos()
}

// returnAfterError ends the block in which an error is reported.
func returnAfterError(r request) *draft {
	block, calls := innermost[*ast.BlockStmt](r.at), r.at.calls()
	signature, body := r.at.function()
	if body == nil || block == body || calls == nil {
		return nil
	}
	_, diagnostics := calledName(calls[0])
	results, ok := r.at.resultsOnError(signature, diagnostics)
	if !ok {
		return nil
	}
	d := r.at.draft("Return after the error")
	response := r.at.responseOf(signature)
	switch {
	case slices.ContainsFunc(r.at.around, func(n ast.Node) bool { return isLoop(n) && holds(body, n) }):
		d.Doubt = "it may be meant to go on with the next element"
	case response == "":
		d.Doubt = "the function's callers must then stop too"
	case response == "resource.CreateResponse" && r.finding.Severity != finding.Error:
		d.Doubt = "if the call can give both a result and an error, the new object would be left out of the state"
	}
	return d.addLast(block.List[len(block.List)-1].End(), block.Rbrace, strings.TrimSpace("return "+results), "; ", "")
}

func isLoop(n ast.Node) bool {
	switch n.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}

// responseOf returns the name of the framework's response that a function is given, or "".
func (f *file) responseOf(signature *ast.FuncType) string {
	for _, parameter := range signature.Params.List {
		if pointer, ok := f.TypesInfo.TypeOf(parameter.Type).(*types.Pointer); ok && strings.HasSuffix(frameworkName(pointer.Elem()), "Response") {
			return frameworkName(pointer.Elem())
		}
	}
	return ""
}

// resultsOnError returns what a function can return with its diagnostics, if each other result may be nil.
func (f *file) resultsOnError(signature *ast.FuncType, diagnostics ast.Expr) (_ string, ok bool) {
	if signature.Results.NumFields() == 0 || signature.Results.List[0].Names != nil {
		return "", true
	}
	var results []string
	for _, result := range signature.Results.List {
		t := f.TypesInfo.TypeOf(result.Type)
		switch {
		case diagnostics != nil && types.Identical(t, f.TypesInfo.TypeOf(diagnostics)):
			results = append(results, types.ExprString(diagnostics))
		case types.AssignableTo(types.Typ[types.UntypedNil], t) && !types.IsInterface(t):
			results = append(results, "nil")
		default:
			return "", false
		}
	}
	return strings.Join(results, ", "), true
}

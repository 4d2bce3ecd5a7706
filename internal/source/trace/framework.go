package trace

import (
	"go/types"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// effect does what one of the framework's functions does, and returns its result. If that
// is nil, the call is one to code that we do not see.
type effect func(*Tracer, interp.Call) interp.Value

// The framework's functions that we know, by nameOf. The rules look at each call of a
// checked one, and the closing line counts those.
var checkedFunctions, otherFunctions map[string]effect

func init() {
	checkedFunctions = map[string]effect{
		"tfsdk.*.Get":          (*Tracer).getWhole,
		"tfsdk.*.GetAttribute": (*Tracer).getAttribute,
		"tfsdk.*.Set":          (*Tracer).setWhole,
		"tfsdk.*.SetAttribute": (*Tracer).setAttribute,
		"tfsdk.*.PathMatches":  (*Tracer).pathMatches,
		"tfsdk.ValueAs":        (*Tracer).valueAs,
		"tfsdk.ValueFrom":      (*Tracer).valueFrom,

		"types.*.As":         (*Tracer).objectAs,
		"types.*.ElementsAs": (*Tracer).elementsAs,

		"function.*.Get":         inFunction((*Tracer).getArguments),
		"function.*.GetArgument": inFunction((*Tracer).getArgument),
		"function.*.Set":         inFunction((*Tracer).setResult),

		"resource.ImportStatePassthroughID":           (*Tracer).passID,
		"resource.ImportStatePassthroughWithIdentity": (*Tracer).passIdentity,
	}
	otherFunctions = map[string]effect{
		"tfsdk.*.RemoveResource":         (*Tracer).removeResource,
		"internal/privatestate.*.GetKey": guessed,
		"list.*.NewListResult":           (*Tracer).newListResult,

		"diag.*.HasError":                  (*Tracer).hasError,
		"diag.*.AddError":                  (*Tracer).addError,
		"diag.*.AddAttributeError":         (*Tracer).addError,
		"diag.*.AddWarning":                (*Tracer).addWarning,
		"diag.*.AddAttributeWarning":       (*Tracer).addWarning,
		"diag.*.Append":                    (*Tracer).appendDiagnostics,
		"diag.NewErrorDiagnostic":          (*Tracer).newError,
		"diag.NewAttributeErrorDiagnostic": (*Tracer).newError,
		"function.NewFuncError":            (*Tracer).newFunctionError,
		"function.NewArgumentFuncError":    (*Tracer).newFunctionError,

		"path.*.Append": (*Tracer).appendPaths,
	}
	for _, kind := range valueKinds {
		for _, f := range []form{nullForm, unknownForm, valueForm, pointerForm, mustForm, fromForm} {
			table := otherFunctions
			if f.takesMembers() && kind.HasMembers() && kind != tree.Tuple {
				table = checkedFunctions
			}
			table["types."+kind.String()+string(f)] = func(t *Tracer, c interp.Call) interp.Value { return t.construct(c, kind, f) }
			table["types.New"+kind.String()+string(f)] = table["types."+kind.String()+string(f)]
		}
	}
}

// guessed changes nothing, and gives what the provider's own code has put there before.
func guessed(_ *Tracer, c interp.Call) interp.Value { return interp.Opaque(c.Result) }

var valueKinds = []tree.Kind{
	tree.Bool, tree.String, tree.Dynamic, tree.Int32, tree.Int64, tree.Float32, tree.Float64, tree.Number,
	tree.List, tree.Set, tree.Map, tree.Object, tree.Tuple,
}

// nameOf returns "tfsdk.ValueAs" for that function, and "tfsdk.*.Get" for that method of
// any of the package's types. All that has to do with values counts as being in "types".
// The name is empty for a function of another module.
func nameOf(fn *types.Func) string {
	pkg := frameworkPackage(fn)
	switch pkg {
	case "":
		return ""
	case "attr", "types/basetypes":
		pkg = "types"
	}
	if fn.Signature().Recv() != nil {
		pkg += ".*"
	}
	return pkg + "." + fn.Name()
}

func isCheckable(fn *types.Func) bool { return checkedFunctions[nameOf(fn)] != nil }

// effectOf returns what a function of any module does.
func effectOf(fn *types.Func) effect {
	name, isMethod := nameOf(fn), fn.Signature().Recv() != nil
	if known := checkedFunctions[name]; known != nil {
		return known
	} else if known := otherFunctions[name]; known != nil {
		return known
	}
	switch pkg, _, _ := strings.Cut(name, "."); {
	case fn.Pkg() != nil && fn.Pkg().Path() == logger:
		return func(_ *Tracer, c interp.Call) interp.Value { return interp.Holding(c.Result, c.Args...) }
	case fn.FullName() == "fmt.Sprintf" || fn.FullName() == "fmt.Sprint":
		return (*Tracer).format
	case pkg == "" && isMethod:
		return (*Tracer).customMethod
	case pkg == "":
		return (*Tracer).generatedConstructor
	case pkg == "path":
		return (*Tracer).pathCall
	case pkg == "diag":
		return guessed
	case pkg == "types" && isMethod:
		return (*Tracer).method
	case isMethod:
		return (*Tracer).schemaMethod
	}
	return func(*Tracer, interp.Call) interp.Value { return nil }
}

const (
	framework = "github.com/hashicorp/terraform-plugin-framework"
	// logger changes nothing that it is given, and at most returns a context like the first.
	logger = "github.com/hashicorp/terraform-plugin-log/tflog"
)

// frameworkPackage returns the path, within the framework, of the package that
// declares obj. It is empty for any other package.
func frameworkPackage(obj types.Object) string {
	if obj.Pkg() != nil {
		if rest, ok := strings.CutPrefix(obj.Pkg().Path(), framework+"/"); ok {
			return rest
		}
	}
	return ""
}

// frameworkType returns "tfsdk.Plan" for that type of the framework or a pointer
// to it, and "" for a type of any other module.
func frameworkType(t types.Type) string {
	if named, ok := types.Unalias(pointee(t)).(*types.Named); ok && frameworkPackage(named.Obj()) != "" {
		return named.Obj().Pkg().Name() + "." + named.Obj().Name()
	}
	return ""
}

// pointee returns what t points to, or t if it is no pointer.
func pointee(t types.Type) types.Type {
	if t != nil {
		if p, ok := t.Underlying().(*types.Pointer); ok {
			return p.Elem()
		}
	}
	return t
}

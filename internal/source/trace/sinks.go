package trace

import (
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// Sink is a place that a text or number gets to.
type Sink struct {
	Kind SinkKind
	Pos  token.Pos
}

// SinkKind is what happens to it there.
type SinkKind uint8

// The kinds of sink. Of several, the last in this list counts.
const (
	// Nowhere also stands for logs, diagnostics, errors and all that we cannot follow.
	Nowhere SinkKind = iota
	// Comparison is one with a constant.
	Comparison
	// Value is a constructor of the framework's.
	Value
	// Body is a field of a struct that is encoded, or that an API client declares.
	Body
	// Request is an argument of a call that we do not follow, and that can fail.
	Request
)

// passesText holds the functions whose result has the texts that they are given in it.
var passesText = []string{
	"fmt.Sprint", "fmt.Sprintf", "strings.Join", "strings.ToLower", "strings.ToUpper", "strconv.Itoa", "strconv.FormatInt",
	"net/url.PathEscape", "net/url.QueryEscape", "path.Join",
}

// sinkOf follows the result of a call through the code.
func (t *Tracer) sinkOf(c interp.Call) Sink {
	result, ok := c.Site.(*ssa.Call)
	if !ok {
		return Sink{}
	}
	return (&textFlow{Tracer: t, callers: slices.Collect(t.m.Callers()), seen: map[ssa.Value]bool{}}).follow(result)
}

type textFlow struct {
	*Tracer
	callers []ssa.CallInstruction
	seen    map[ssa.Value]bool
}

func (f *textFlow) follow(v ssa.Value) (sink Sink) {
	const maxValues = 200
	if f.seen[v] || len(f.seen) > maxValues || v.Referrers() == nil {
		return Sink{}
	}
	f.seen[v] = true
	for _, user := range *v.Referrers() {
		if found := f.use(v, user); found.Kind > sink.Kind {
			sink = found
		}
	}
	return sink
}

func (f *textFlow) use(v ssa.Value, user ssa.Instruction) Sink {
	switch user := user.(type) {
	case *ssa.Convert, *ssa.ChangeType, *ssa.MakeInterface, *ssa.Phi, *ssa.UnOp:
		return f.follow(user.(ssa.Value))
	case *ssa.Slice:
		// A part of a text may be that between its quotes.
		if _, isText := user.Type().Underlying().(*types.Basic); !isText {
			return f.follow(user)
		}
	case *ssa.BinOp:
		if user.Op == token.ADD {
			return f.follow(user)
		} else if isPlainText(user.X) || isPlainText(user.Y) {
			return Sink{Comparison, user.Pos()}
		}
	case *ssa.Store:
		if user.Val == v {
			return f.store(user)
		}
	case *ssa.Return:
		for i, call := range f.callers[:len(f.callers)-1] {
			if outer, ok := f.callers[i+1].(*ssa.Call); ok && call.Parent() == user.Parent() && len(user.Results) == 1 {
				return f.follow(outer)
			}
		}
	case *ssa.Call:
		return f.call(v, user)
	}
	return Sink{}
}

// isPlainText reports whether v is a constant text that no String method of a value gives.
func isPlainText(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && c.Value.Kind() == constant.String && !strings.ContainsAny(constant.StringVal(c.Value), `"<`)
}

func (f *textFlow) store(s *ssa.Store) Sink {
	switch address := s.Addr.(type) {
	case *ssa.Alloc:
		return f.follow(address)
	case *ssa.IndexAddr:
		return f.follow(address.X)
	case *ssa.FieldAddr:
		holder := pointee(address.X.Type()).Underlying().(*types.Struct)
		field := holder.Field(address.Field)
		if reflect.StructTag(holder.Tag(address.Field)).Get("json") != "" || !f.followed[field.Pkg()] && frameworkPackage(field) == "" {
			return Sink{Body, s.Pos()}
		}
	}
	return Sink{}
}

func (f *textFlow) call(v ssa.Value, call *ssa.Call) Sink {
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok && builtin.Name() == "append" {
		return f.follow(call)
	}
	callee, static := calleeOf(call), call.Call.StaticCallee()
	switch {
	case callee == nil || callee.Pkg() == nil:
	case slices.Contains(passesText, callee.FullName()):
		return f.follow(call)
	case nameOf(callee) == "types.StringValue" || nameOf(callee) == "types.NewStringValue":
		return Sink{Value, call.Pos()}
	case static != nil && len(static.Blocks) > 0 && f.followed[callee.Pkg()]:
		if i := slices.Index(call.Call.Args, v); i >= 0 {
			return f.follow(static.Params[i])
		}
	case asksTheWorld(callee):
		return Sink{Request, call.Pos()}
	}
	return Sink{}
}

// onlyWords holds the packages whose functions make texts and errors, and ask nobody.
var onlyWords = []string{"fmt", "errors", "github.com/pkg/errors", "log", "log/slog", "strconv", "strings", "bytes", "context", logger}

// asksTheWorld reports whether a function can fail, or takes a context, as a call to an API does.
func asksTheWorld(fn *types.Func) bool {
	if fn.Pkg() == nil || frameworkPackage(fn) != "" || slices.Contains(onlyWords, fn.Pkg().Path()) {
		return false
	}
	params, results := fn.Signature().Params(), fn.Signature().Results()
	return results.Len() > 0 && (results.At(results.Len()-1).Type() == errorType || params.Len() > 0 && params.At(0).Type().String() == "context.Context")
}

var errorType = types.Universe.Lookup("error").Type()

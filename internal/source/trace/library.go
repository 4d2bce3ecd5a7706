package trace

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// library is the Tracer as the interpreter sees it.
type library struct{ *Tracer }

func (t library) Varies(g *ssa.Global) bool { return t.program.Reassigned(g.Object()) }

func (t library) HoldsErrors(typ types.Type) bool {
	return isDiagnostics(typ) && (pointee(typ) == typ || frameworkType(typ) == "function.FuncError")
}

// Escapes gives unseen code the benefit of the doubt: it may check the value for
// nulls and unknowns, or look in the schema.
func (t library) Escapes(v interp.Value) {
	t.use(v, HandsOn)
	switch v := v.(type) {
	case *interp.Closure:
		if t.Matters(v.Func) && len(v.Free) > 0 && !t.m.Reached[v.Func] {
			t.loseTrack()
		}
	case *value:
		v.assumeChecked()
	case *raw:
		if in := v.input(); in != nil {
			in.maybeChecked[in.Schema.Root] = true
		}
	}
}

func (t library) Is(v interp.Value, wanted types.Type) interp.Value {
	if v, ok := v.(*value); ok && v.decoded != nil {
		have, want := v.decoded.GoValue(), t.program.View(wanted).Ref()
		if types.IsInterface(wanted) {
			kind := tree.KindNamed(strings.TrimSuffix(strings.TrimPrefix(frameworkType(wanted), "basetypes."), "Valuable"))
			if kind == tree.Missing || have.BaseKind() == "" {
				return &interp.Symbol{}
			}
			return interp.Bool(kind == v.decoded.Kind)
		}
		if have.ID != "" && want.ID != "" {
			return interp.Bool(have.ID == want.ID)
		}
	}
	return &interp.Symbol{}
}

func (t library) Call(c interp.Call) interp.Value {
	if t.effects[c.Func] == nil {
		t.effects[c.Func] = effectOf(c.Func)
	}
	if uses := t.run.uses; uses != nil && !uses.Sends && !t.followed[c.Func.Pkg()] {
		uses.Sends = asksTheWorld(c.Func)
	}
	return t.effects[c.Func](t.Tracer, c)
}

// Shows is told of each foreign value that the standard library is given to print, encode or compare.
func (t library) Shows(v interp.Value) { t.use(v, HandsOn) }

// schemaMethod answers a call on a schema or a part of one.
func (t *Tracer) schemaMethod(c interp.Call) interp.Value {
	if _, ok := t.m.Resolve(c.Args[0]).(*schemaRef); ok {
		t.run.askedSchema = true
	} else if name := c.Func.Name(); name == "GetType" || name == "Type" {
		return t.declaredType(c)
	}
	return nil
}

// customMethod answers the questions that any value can be asked, where the
// provider's own type declares the method and we know the value better.
func (t *Tracer) customMethod(c interp.Call) interp.Value {
	switch c.Func.Name() {
	case "IsNull", "IsUnknown", "IsFullyKnown", "IsKnown", "ToObjectValue", "ToListValue", "ToSetValue", "ToMapValue", "Type", "Copy", "Equal":
	default:
		return nil
	}
	receivers := t.m.Alternatives(c.Args[0])
	if slices.ContainsFunc(receivers, isA[*raw]) {
		return t.rawMethod(c)
	}
	if slices.ContainsFunc(receivers, isA[*value]) && c.Func.Name() != "IsKnown" {
		return t.method(c)
	}
	return nil
}

func isA[T interp.Value](v interp.Value) bool { _, ok := v.(T); return ok }

// site describes the call that is being made.
func (t *Tracer) site(c interp.Call) usage.Site {
	name := "types." + strings.TrimPrefix(c.Func.Name(), "New")
	if receiver := c.Func.Signature().Recv(); receiver != nil {
		_, name, _ = strings.Cut(frameworkType(receiver.Type()), ".")
		name = strings.TrimSuffix(strings.TrimSuffix(name, "Value"), "Data") + "." + c.Func.Name()
	} else if pkg := frameworkPackage(c.Func); !strings.HasPrefix(pkg, "types") {
		name = c.Func.Name()
	}
	s := usage.Site{Owner: t.run.owner, Call: name, Position: t.program.Position(t.m.Pos()), Probes: t.run.probing, Dead: t.run.dead, OnSomeBranch: !t.m.IsReached()}
	// Diagnostics that a function returns are its caller's to report.
	for call := range t.m.Callers() {
		fate := t.fateOfCall(call)
		if fate != returned {
			s.Dropped, s.Probes = fate >= tested, s.Probes || fate == tested
			break
		}
	}
	return s
}

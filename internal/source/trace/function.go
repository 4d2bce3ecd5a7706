package trace

import (
	"go/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// functionData is the arguments or the result of a provider's function.
type functionData struct {
	interp.Foreign
	schema *snapshot.Schema
}

// inFunction makes an effect of a method that needs the function's schema.
func inFunction(method func(*Tracer, interp.Call, *snapshot.Schema)) effect {
	return func(t *Tracer, c interp.Call) interp.Value {
		v := c.Args[0]
		if typ := c.Func.Signature().Recv().Type(); pointee(typ) != typ {
			v = t.m.Load(v, pointee(typ))
		}
		f, ok := t.m.Resolve(v).(*functionData)
		if !ok {
			t.checked(unknownSchema)
			return nil
		}
		method(t, c, f.schema)
		return interp.Opaque(c.Result)
	}
}

func (t *Tracer) setResult(c interp.Call, s *snapshot.Schema) {
	if n := s.Root.Return(); n != nil {
		t.write(t.site(c), c.Args[2], n, n)
	}
}

func (t *Tracer) getArgument(c interp.Call, s *snapshot.Schema) {
	if index, constant := t.m.Resolve(c.Args[2]).(interp.Int); constant {
		if int(index) >= s.CountArguments() || index < 0 {
			t.refuses(Refusal{Site: t.site(c), For: NoSuchArgument})
		}
		t.readArgument(t.site(c), s, int(index), c.Args[3])
	} else {
		t.checked(unknownPath)
		t.m.Forget(c.Args[3])
	}
}

func (t *Tracer) getArguments(c interp.Call, s *snapshot.Schema) {
	site, targets := t.site(c), t.m.ItemsOf(c.Args[2])
	if targets.Open {
		t.checked(unknownGoType)
		t.m.Forget(c.Args[2])
		return
	}
	t.checked("")
	t.run.watcher.See(Arguments{Scene: Scene{t}, Site: site, Schema: s, Targets: len(targets.List)})
	for i, target := range targets.List {
		t.readArgument(site, s, i, target)
	}
}

func (t *Tracer) readArgument(site usage.Site, s *snapshot.Schema, index int, target interp.Value) {
	var v *value
	switch {
	case 0 <= index && index < len(s.Parameters) && s.Parameter(s.Parameters[index]) != nil:
		n := s.Parameter(s.Parameters[index])
		in := t.newInput(lifecycle.Input{Schema: s, Operation: lifecycle.Other, Source: lifecycle.Argument})
		v = in.valueAt(n, n)
	case index == len(s.Parameters) && s.Variadic != nil && s.Parameter(*s.Variadic) != nil:
		// The variadic arguments come as a tuple.
		t.readVariadic(site, s, target)
		v = &value{decoded: newShape(tree.Tuple, copyOf(s.Parameter(*s.Variadic), "0")), state: known}
	}
	t.read(usage.Conversion{Site: site}, v, target)
}

// readVariadic reads one of the variadic arguments into an element of the target, where they
// may be null or unknown.
func (t *Tracer) readVariadic(site usage.Site, s *snapshot.Schema, target interp.Value) {
	boxed, ok := t.m.Resolve(target).(*interp.Boxed)
	if !ok || !s.Variadic.AllowNull && !s.Variadic.AllowUnknown {
		return
	}
	if slice, ok := pointee(boxed.Type).Underlying().(*types.Slice); ok {
		n, in := s.Parameter(*s.Variadic), t.newInput(lifecycle.Input{Schema: s, Operation: lifecycle.Other, Source: lifecycle.Argument})
		t.read(usage.Conversion{Site: site}, in.valueAt(n, n), &interp.Boxed{Type: types.NewPointer(slice.Elem()), Value: &interp.Symbol{}})
	}
}

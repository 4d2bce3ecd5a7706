package trace

import (
	"strings"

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

func (t *Tracer) functionCall(c interp.Call) interp.Value {
	receiver := c.Func.Signature().Recv()
	if receiver == nil && strings.HasSuffix(c.Func.Name(), "FuncError") && strings.HasPrefix(c.Func.Name(), "New") {
		t.m.Fail()
	}
	if receiver == nil || !isCheckable(c.Func) {
		return nil
	}
	v := c.Args[0]
	if typ := receiver.Type(); pointee(typ) != typ {
		v = t.m.Load(v, pointee(typ))
	}
	f, ok := t.m.Resolve(v).(*functionData)
	if !ok {
		t.checked(unknownSchema)
		return nil
	}
	site := t.site(c)
	switch c.Func.Name() {
	case "Set":
		if n := f.schema.Root.Return(); n != nil {
			t.write(site, c.Args[2], n, n)
		}
	case "GetArgument":
		index, constant := t.m.Resolve(c.Args[2]).(interp.Int)
		if !constant {
			t.checked(unknownPath)
			return nil
		}
		t.readArgument(site, f.schema, int(index), c.Args[3])
	default:
		targets := t.m.ItemsOf(c.Args[2])
		if targets.Open {
			t.checked(unknownGoType)
			return nil
		}
		t.checked("")
		t.code.Arities = append(t.code.Arities, usage.Arity{Site: site, Schema: f.schema, Targets: len(targets.List)})
		for i, target := range targets.List {
			t.readArgument(site, f.schema, i, target)
		}
	}
	return interp.Opaque(c.Result)
}

func (t *Tracer) readArgument(site usage.Site, s *snapshot.Schema, index int, target interp.Value) {
	var v *value
	switch {
	case 0 <= index && index < len(s.Parameters) && s.Parameter(s.Parameters[index]) != nil:
		n := s.Parameter(s.Parameters[index])
		in := t.newInput(usage.Input{Schema: s, Operation: usage.Other, Source: usage.Argument})
		v = in.valueAt(n, n)
	case index == len(s.Parameters) && s.Variadic != nil && s.Parameter(*s.Variadic) != nil:
		// The variadic arguments come as a tuple.
		v = &value{decoded: newShape(tree.Tuple, copyOf(s.Parameter(*s.Variadic), "0")), state: known}
	}
	t.read(usage.Conversion{Site: site}, v, target)
}

package trace

import (
	"go/token"
	"go/types"
	"maps"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// entry is a method that the framework calls.
type entry struct {
	method    string
	operation lifecycle.Operation
}

// entries lists the methods of each kind. ImportState comes before the Read that
// follows it, and ModifyPlan before the operations that get its plan.
var entries = map[finding.Kind][]entry{
	finding.Provider: {{"ValidateConfig", lifecycle.Validate}, {"Configure", lifecycle.Configure}},
	finding.Resource: {
		{"ValidateConfig", lifecycle.Validate}, {"ModifyPlan", lifecycle.Plan}, {"ImportState", lifecycle.Other},
		{"Create", lifecycle.Create}, {"Read", lifecycle.Read}, {"Update", lifecycle.Update}, {"Delete", lifecycle.Other},
	},
	finding.DataSource:        {{"ValidateConfig", lifecycle.Validate}, {"Read", lifecycle.Other}},
	finding.EphemeralResource: {{"ValidateConfig", lifecycle.Validate}, {"Open", lifecycle.Other}},
	finding.ListResource:      {{"ValidateListResourceConfig", lifecycle.Validate}, {"List", lifecycle.Other}},
	finding.Action:            {{"ValidateConfig", lifecycle.Validate}, {"ModifyPlan", lifecycle.Plan}, {"Invoke", lifecycle.Other}},
	finding.StateStore:        {{"ValidateConfig", lifecycle.Validate}, {"Initialize", lifecycle.Other}},
	finding.Function:          {{"Run", lifecycle.Other}},
}

// subject is a type that is being traced, with what its earlier methods have shown.
type subject struct {
	*snapshot.Type
	main *snapshot.Schema
	// imported holds the attributes that ImportState sets, if it sets only those.
	imported map[string]bool
	// replanned holds the top-level attributes that ModifyPlan may set. The empty
	// name stands for all.
	replanned map[string]bool
}

// traceType runs the methods of one type, or says why it cannot.
func (t *Tracer) traceType(typ *snapshot.Type) (whyNot string) {
	s := &subject{Type: typ, main: typ.Schema(""), replanned: map[string]bool{}}
	if s.main == nil || typ.Kind == finding.ProviderMeta {
		return ""
	}
	t.traceExtensions(s)
	if t.program.Type(typ.Impl.Type) == nil {
		s.replanned[""] = true
		return "its Go type is not in the module's own source"
	}
	for _, e := range entries[typ.Kind] {
		if e.method == "ModifyPlan" && s.main.ModifiesPlan {
			// Until it is seen to do less.
			s.replanned[""] = true
		}
		if e.operation == lifecycle.Update && !s.main.CanUpdate() {
			// Its calls are checked, but it is given no plan to get wrong.
			s.replanned[""] = true
		}
		if !t.runEntry(s.main.Owner, e.operation, func() { t.runMethod(s, e) }) {
			whyNot = "its " + e.method + " method is too large to follow to its end"
		}
	}
	for _, method := range []string{"UpgradeState", "UpgradeIdentity", "MoveState"} {
		if typ.Kind == finding.Resource {
			t.traceHistory(s, method)
		}
	}
	return whyNot
}

// methodOf returns a method of the value that o outlines, with its receiver.
func (t *Tracer) methodOf(o *snapshot.Object, name string) (*ssa.Function, interp.Value) {
	typ := t.program.Type(o.Type)
	if typ == nil {
		return nil, nil
	}
	fn := t.m.Method(typ, nil, name)
	if fn == nil {
		return nil, nil
	}
	return fn, t.rebuild(o, typ)
}

// handle calls a function that takes a request and a response, and returns the
// latter as it is afterwards. Its other arguments are given.
func (t *Tracer) handle(fn *interp.Closure, r request, receiver ...interp.Value) (response interp.Value, typ types.Type) {
	params := fn.Func.Signature.Params()
	if params.Len() != 3 {
		return &interp.Symbol{}, types.Typ[types.Invalid]
	}
	typ = pointee(params.At(2).Type())
	req := r.build(t, params.At(1).Type(), false)
	resp := t.m.New(typ, r.build(t, typ, true))
	t.m.Apply(fn, append(receiver, interp.FromOutside(nil), req, resp)...)
	return t.m.Load(resp, typ), typ
}

func (t *Tracer) runMethod(s *subject, e entry) {
	fn, receiver := t.methodOf(s.Impl, e.method)
	if fn == nil {
		return
	}
	if e.followsValidation(s.Kind) {
		t.assumeValid(s)
	}
	r := t.requestFor(s)
	r.mayBeNull = e.method == "ModifyPlan" && s.Kind == finding.Resource
	r.startsEmpty = e.method == "ImportState" || e.method == "Create"
	resp, typ := t.handle(&interp.Closure{Func: fn}, r, receiver)
	written := func(field string) interp.Value {
		i := interp.FieldIndex(typ, field)
		if i < 0 {
			return &interp.Symbol{}
		}
		return t.m.FieldNamed(t.m.Field(resp, typ, i), typ.Underlying().(*types.Struct).Field(i).Type(), "Raw")
	}
	switch e.method {
	case "ImportState":
		if set := t.attributesSet(written("State")); !set[""] && len(set) > 0 && !t.m.Failed() {
			s.imported = set
		}
	case "ModifyPlan":
		s.replanned = t.attributesSet(written("Plan"))
		t.code.Replanned[s.main.Owner] = maps.Clone(s.replanned)
	case "Create", "Read":
		t.returns(s, e, written("State"))
	case "Update":
		t.returns(s, e, written("State"))
		t.code.RefusesUpdates[s.main.Owner] = t.m.Failed()
	case "List":
		for _, results := range t.m.Alternatives(t.m.FieldNamed(resp, typ, "Results")) {
			if results, ok := results.(*interp.Closure); ok {
				t.m.Apply(results)
			}
		}
	}
}

func (t *Tracer) returns(s *subject, e entry, state interp.Value) {
	t.run.watcher.See(Return{Scene: Scene{t}, Schema: s.main, Method: e.method, Operation: e.operation, State: t.partOf(state, s.main.Root)})
}

// traceHistory runs each upgrader or mover that the named method returns.
func (t *Tracer) traceHistory(s *subject, method string) {
	for i, more := 0, true; more; i++ {
		more = false
		t.runEntry(s.main.Owner, lifecycle.Other, func() {
			steps := t.historySteps(s.Type, method)
			if more = i < len(steps); !more {
				return
			}
			step, r := steps[i], t.requestFor(s)
			r.startsEmpty, r.state = true, s.Schema(step.label)
			if method == "UpgradeIdentity" {
				r.priorIdentity = r.state
			}
			label, version := finding.Owner{Schema: step.label}.Numbered()
			if label == finding.Prior && version >= s.main.Version {
				// The framework never calls it.
				return
			}
			field := map[string]string{"UpgradeState": "StateUpgrader", "UpgradeIdentity": "IdentityUpgrader", "MoveState": "StateMover"}[method]
			if fn, ok := t.m.Resolve(t.m.FieldNamed(step.value, step.typ, field)).(*interp.Closure); ok {
				t.handle(fn, r)
			}
		})
	}
}

// historyStep is an upgrader or a mover.
type historyStep struct {
	// label is that of the schema which it reads.
	label string
	value interp.Value
	typ   types.Type
}

func (t *Tracer) historySteps(typ *snapshot.Type, method string) (steps []historyStep) {
	fn, receiver := t.methodOf(typ.Impl, method)
	if fn == nil || fn.Signature.Results().Len() != 1 {
		return nil
	}
	all := t.m.Apply(&interp.Closure{Func: fn}, receiver)
	switch result := fn.Signature.Results().At(0).Type().Underlying().(type) {
	case *types.Map:
		label := map[string]string{"UpgradeState": finding.Prior, "UpgradeIdentity": finding.IdentityPrior}[method]
		for _, e := range t.m.EntriesOf(all).List {
			if version, ok := e.Key.(interp.Int); ok {
				steps = append(steps, historyStep{finding.Label(label, int64(version)), e.Value, result.Elem()})
			}
		}
	case *types.Slice:
		if items := t.m.ItemsOf(all); !items.Open {
			for i, item := range items.List {
				steps = append(steps, historyStep{finding.Label(finding.Move, int64(i)), item, result.Elem()})
			}
		}
	}
	return steps
}

// traceExtensions runs the validators and plan modifiers that the provider wrote.
func (t *Tracer) traceExtensions(s *subject) {
	configMethods := map[finding.Kind]string{
		finding.Provider: "ValidateProvider", finding.Resource: "ValidateResource", finding.DataSource: "ValidateDataSource",
		finding.EphemeralResource: "ValidateEphemeralResource", finding.ListResource: "ValidateListResourceConfig",
		finding.Action: "ValidateAction", finding.StateStore: "ValidateStateStore",
	}
	for _, x := range s.main.Extensions {
		n, rest := route.Follow(s.main.Root, x.At.Steps, (*tree.Node).Served)
		if len(rest) > 0 || x.Value == nil {
			continue
		}
		method, operation, field := "Validate"+n.Kind.String(), lifecycle.Validate, "Validators"
		if x.Modifier {
			method, operation, field = "PlanModify"+n.Kind.String(), lifecycle.Plan, "PlanModifiers"
		} else if n == s.main.Root {
			method = configMethods[s.Kind]
		}
		t.runEntry(s.main.Owner, operation, func() {
			if fn, receiver := t.methodOf(x.Value, method); fn != nil {
				r := t.requestFor(s)
				if t.run.probing = x.Wrapped; n != s.main.Root {
					r.attribute, t.run.carrier, t.run.hint = n, n, finding.Hint{Field: field, Entry: x.Entry}
				}
				t.handle(&interp.Closure{Func: fn}, r, receiver)
			}
		})
	}
}

// rebuild returns the value of type typ that o outlines. What may have changed
// since the provider built it, as a client that Configure sets, is unknown.
func (t *Tracer) rebuild(o *snapshot.Object, typ types.Type) interp.Value {
	switch {
	case o == nil:
		return interp.Opaque(typ)
	case o.Nil:
		return interp.Nil{}
	case o.Route != nil && !types.IsInterface(typ):
		return &pathValue{route: *o.Route, handed: true}
	}
	switch u := typ.Underlying().(type) {
	case *types.Interface:
		if held := t.program.Type(o.Type); held != nil {
			return &interp.Boxed{Type: held, Value: t.rebuild(o, held)}
		}
	case *types.Pointer:
		return t.m.New(u.Elem(), t.rebuild(o, u.Elem()))
	case *types.Struct:
		return interp.NewStruct(typ, func(field *types.Var, _ int) interp.Value {
			inner := o.Fields[field.Name()]
			if t.program.Reassigned(field.Origin()) && (inner == nil || inner.Type == "") || !t.program.HasSource(field) && inner != nil && inner.Nil {
				if _, isSetting := field.Type().Underlying().(*types.Basic); isSetting {
					// It is as likely to be set beside the constructor, once and for all.
					return nil
				}
				return interp.FromOutside(field.Type())
			}
			return t.rebuild(inner, field.Type())
		})
	case *types.Slice:
		items := &interp.Items{}
		for _, item := range o.Items {
			items.List = append(items.List, t.rebuild(item, u.Elem()))
		}
		return t.m.NewSlice(typ, items)
	case *types.Signature:
		if fn := t.program.FunctionAt(o.Func); fn != nil && fn.Signature.Recv() == nil && types.Identical(fn.Signature, u) {
			return &interp.Closure{Func: fn}
		}
	case *types.Basic:
		if result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, o.Constant); err == nil && result.Value != nil {
			return interp.Constant(result.Value, typ)
		}
	}
	return interp.Opaque(typ)
}

package trace

import (
	"go/types"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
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
	// tooLarge holds the code that could not be run before a method, within its budget.
	tooLarge map[method]bool
	uses     map[string]*Uses
	// refills tells how surely Read gives a value to each nested attribute or block that is unset.
	refills map[*tree.Node]interp.Certainty
	// read holds the attributes that Read may assign.
	read map[*tree.Node]bool
	// neverExists is set if Create saves no state.
	neverExists bool
	// imported holds the attributes that ImportState sets, if it sets only those.
	imported map[string]bool
}

// method is a named method of the value that an object outlines.
type method struct {
	of   *snapshot.Object
	name string
}

// plansItself reports whether the provider's own code has a part in the type's plans.
func (s *subject) plansItself() bool {
	return s.main.ModifiesPlan || slices.ContainsFunc(s.main.Extensions, func(x snapshot.Extension) bool { return x.Modifier })
}

// traceType runs the methods of one type, or says why it cannot.
func (t *Tracer) traceType(typ *snapshot.Type) (whyNot string) {
	s := &subject{Type: typ, main: typ.Schema(""), tooLarge: map[method]bool{}, uses: map[string]*Uses{}}
	if s.main == nil || typ.Kind == finding.ProviderMeta {
		return ""
	}
	t.traceExtensions(s)
	if t.program.Type(typ.Impl.Type) == nil {
		return "its Go type is not in the module's own source"
	}
	for _, e := range entries[typ.Kind] {
		if !t.runEntry(s.main.Owner, e.operation, func() { t.runMethod(s, e) }) {
			whyNot = "its " + e.method + " method is too large to follow to its end"
		}
	}
	t.traceUnconfigured(s)
	if typ.Kind == finding.Resource {
		t.tracePlanning(s)
	}
	for _, method := range []string{"UpgradeState", "UpgradeIdentity", "MoveState"} {
		if typ.Kind == finding.Resource {
			t.traceHistory(s, method)
		}
	}
	t.summarise(s)
	return whyNot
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
	if r.watchFailures != nil {
		r.watchFailures(func() interp.Value { return t.rawOf(t.m.Load(resp, typ), typ, "State") })
	}
	t.m.Apply(fn, append(receiver, interp.FromOutside(nil), req, resp)...)
	return t.m.Load(resp, typ), typ
}

func (t *Tracer) runMethod(s *subject, e entry) {
	fn, receiver := t.methodOf(s.Impl, e.method)
	if fn == nil {
		return
	}
	t.run.uses = t.usesBy(s, e.method)
	if e.method == "Update" || e.method == "Delete" {
		t.run.refills = s.refills
	}
	t.vet(s, e.operation, e.method)
	r := t.requestFor(s)
	if e.operation == lifecycle.Create || e.operation == lifecycle.Update {
		t.plan(r)
		r.watchFailures = func(state func() interp.Value) { t.run.onFailure = t.failureOf(r, e, state) }
	}
	r.mayBeNull = e.method == "ModifyPlan" && s.Kind == finding.Resource
	r.startsEmpty = e.method == "ImportState" || e.method == "Create"
	resp, typ := t.handle(&interp.Closure{Func: fn}, r, receiver)
	written := func(field string) interp.Value { return t.rawOf(resp, typ, field) }
	t.giveVerdicts(s)
	if r.identity != nil && s.Kind == finding.Resource {
		t.showIdentity(r, e, resp, typ)
	}
	switch e.method {
	case "ImportState":
		if set := t.attributesSet(written("State")); !set[""] && len(set) > 0 && !t.m.Failed() {
			s.imported = set
		}
	case "ModifyPlan":
		t.code.Replanned[s.main.Owner] = t.attributesSet(written("Plan"))
		t.run.watcher.See(Replan{Scene{t}, s.main, t.partOf(written("Plan"), s.main.Root)})
		t.lookUpReplacements(s, t.m.FieldNamed(resp, typ, "RequiresReplace"))
	case "Create":
		t.returns(r, e, written("State"))
		s.neverExists = t.m.Failed() || t.isUntouched(written("State"), lifecycle.Empty)
	case "Read":
		s.refills = t.refills(t.partOf(written("State"), s.main.Root))
		s.read = t.partOf(written("State"), s.main.Root).assigned()
		t.returns(r, e, written("State"))
	case "Update":
		t.returns(r, e, written("State"))
		t.code.NeverUpdates[s.main.Owner] = t.m.Failed() || t.isUntouched(written("State"), lifecycle.State)
	case "List":
		for _, results := range t.m.Alternatives(t.m.FieldNamed(resp, typ, "Results")) {
			if results, ok := results.(*interp.Closure); ok {
				t.m.Apply(results)
			}
		}
	}
}

// isUntouched reports whether a Raw field is sure to hold an input, just as the framework gave it.
func (t *Tracer) isUntouched(field interp.Value, source lifecycle.Source) bool {
	r, ok := t.m.Resolve(field).(*raw)
	return ok && r.input() != nil && r.input().Source == source
}

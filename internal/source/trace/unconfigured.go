package trace

import (
	"go/types"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// onlyCrashes is the Watcher of a run whose other events another run has shown.
type onlyCrashes struct{ Watcher }

func (w onlyCrashes) See(e Event) {
	if _, ok := e.(Crash); ok {
		w.Watcher.See(e)
	}
}

// dataFields names, for each kind, the field by which the provider's Configure gives it data, and its main method.
var dataFields = map[finding.Kind]struct{ field, method string }{
	finding.Resource: {"ResourceData", "Create"}, finding.DataSource: {"DataSourceData", "Read"}, finding.EphemeralResource: {"EphemeralResourceData", "Open"},
	finding.Action: {"ActionData", "Invoke"}, finding.ListResource: {"ListResourceData", "List"},
}

// learnData finds the kinds to which the provider's Configure gives no data, though it does to some.
func (t *Tracer) learnData(p *snapshot.Provider) {
	t.withoutData = map[finding.Kind]bool{}
	i := slices.IndexFunc(p.Types, func(typ *snapshot.Type) bool { return typ.Kind == finding.Provider })
	if i < 0 || t.program.Type(p.Types[i].Impl.Type) == nil {
		return
	}
	fn := t.m.Method(t.program.Type(p.Types[i].Impl.Type), nil, "Configure")
	if fn == nil || fn.Signature.Params().Len() != 3 {
		return
	}
	response, givesAny := pointee(fn.Signature.Params().At(2).Type()), false
	for kind, data := range dataFields {
		if i := interp.FieldIndex(response, data.field); i >= 0 {
			gives := t.program.Reassigned(response.Underlying().(*types.Struct).Field(i))
			t.withoutData[kind], givesAny = !gives, givesAny || gives
		}
	}
	if !givesAny {
		clear(t.withoutData)
	}
}

// traceUnconfigured runs Configure with no data from the provider, and then each method that may follow that.
func (t *Tracer) traceUnconfigured(s *subject) {
	data, isConfigured := dataFields[s.Kind]
	if !isConfigured {
		return
	}
	run := func(why Doing, operation lifecycle.Operation, name string) {
		t.runEntry(s.main.Owner, operation, func() {
			t.run.unconfigured, t.run.watcher = byUser(Deed{Does: why}), onlyCrashes{t.run.watcher}
			configure, receiver := t.methodOf(s.Impl, "Configure")
			if configure == nil {
				return
			}
			t.handle(&interp.Closure{Func: configure}, t.requestFor(s), receiver)
			if fn, _ := t.methodOf(s.Impl, name); fn != nil {
				t.handle(&interp.Closure{Func: fn}, t.requestFor(s), receiver)
			}
		})
	}
	run(Validates, lifecycle.Validate, "ValidateConfig")
	if t.withoutData[s.Kind] {
		run(GetsNoData, lifecycle.Other, data.method)
	}
}

// Unconfigured returns the condition that the type has no data from the provider, and why it may have none.
func (s Scene) Unconfigured() (interp.Value, Doing) {
	if u := s.t.run.unconfigured; u != nil {
		return u, u.About.(Deed).Does
	}
	return interp.Bool(false), Validates
}

// DataField returns the name of the field by which a provider gives data to a kind.
func DataField(kind finding.Kind) string { return dataFields[kind].field }

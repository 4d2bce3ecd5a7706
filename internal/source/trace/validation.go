package trace

import (
	"maps"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// vet keeps the present path, in a run that is vetted, to the configurations that validation accepts.
func (t *Tracer) vet(s *subject, operation lifecycle.Operation, method string) {
	t.run.canBeVetted = operation != lifecycle.Validate && s.Kind != finding.Function && method != "ImportState"
	if !t.run.vetted {
		return
	}
	t.aside(func() {
		r, isResource := t.requestFor(s), s.Kind == finding.Resource
		if !isResource || operation != lifecycle.Read && operation != lifecycle.Other {
			t.assumeValid(r)
		}
		if r = t.requestFor(s); isResource && operation != lifecycle.Create {
			r.operation, r.written = lifecycle.Other, t.run.earlier
			t.assumeValid(r)
			t.assumeCreated(s)
		}
	})
}

// assumeCreated assumes that Create accepted the configuration that the state was saved with.
func (t *Tracer) assumeCreated(s *subject) {
	if fn, receiver := t.methodOf(s.Impl, "Create"); fn != nil {
		r := t.requestFor(s)
		r.operation, r.written, r.startsEmpty = lifecycle.Create, t.run.earlier, true
		t.m.AssumeSuccess(func() { t.handle(&interp.Closure{Func: fn}, r, receiver) })
	}
}

// assumeValid assumes that the configuration of a request passes validation.
func (t *Tracer) assumeValid(r request) {
	config := r.input(t, r.main, lifecycle.Config)
	for _, relation := range r.main.Relations {
		t.assumeRelation(config, relation)
	}
	for _, limit := range r.main.Limits {
		t.assumeLimit(config, limit)
	}
	for _, x := range r.extensions() {
		if !x.Modifier && !x.Wrapped {
			t.assumeAccepts(x, r, config)
		}
	}
	if fn, receiver := t.methodOf(r.Impl, "ValidateConfig"); fn != nil {
		t.m.AssumeSuccess(func() { t.handle(&interp.Closure{Func: fn}, r, receiver) })
	}
	maps.Copy(t.run.unvetted, config.maybeChecked)
}

func (t *Tracer) assumeAccepts(x extension, r request, config *input) {
	t.m.AssumeSuccess(func() {
		t.m.OnlyIf(config.isSet(x.node.Holder()), func() {
			if response, _ := t.callExtension(x, r); response == nil {
				t.run.unvetted[x.node] = true
			}
		})
	})
}

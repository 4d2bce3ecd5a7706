package trace

import (
	"maps"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// vet keeps the present path, in a run that is vetted, to the configurations that validation accepts.
func (t *Tracer) vet(s *subject, operation lifecycle.Operation, name string) {
	t.run.canBeVetted = operation != lifecycle.Validate && s.Kind != finding.Function && name != "ImportState"
	if !t.run.vetted {
		return
	}
	t.aside(func() {
		r, isResource := t.requestFor(s), s.Kind == finding.Resource
		// Terraform validates again once all is known, so an unknown gets no configuration past that.
		r.operation = lifecycle.Other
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
		t.assumeSuccess(s, method{s.Impl, "Create"}, func() { t.handle(&interp.Closure{Func: fn}, r, receiver) })
	}
}

// assumeSuccess runs code that calls a method, and reports whether that was small enough.
func (t *Tracer) assumeSuccess(s *subject, m method, code func()) bool {
	s.tooLarge[m] = s.tooLarge[m] || !t.m.AssumeSuccess(code)
	return !s.tooLarge[m]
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
		if !t.assumeSuccess(r.subject, method{r.Impl, "ValidateConfig"}, func() { t.handle(&interp.Closure{Func: fn}, r, receiver) }) {
			t.run.unvetted[r.main.Root] = true
		}
	}
	maps.Copy(t.run.unvetted, config.maybeChecked)
}

func (t *Tracer) assumeAccepts(x extension, r request, config *input) {
	isForeign := false
	finished := t.assumeSuccess(r.subject, method{x.Value, x.method}, func() {
		t.m.OnlyIf(config.isSet(x.node.Holder()), func() {
			response, _ := t.callExtension(x, r)
			isForeign = response == nil
		})
	})
	if isForeign || !finished {
		t.run.unvetted[x.node] = true
	}
}

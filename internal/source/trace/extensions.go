package trace

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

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
				t.vet(s, operation, method)
				r := t.requestFor(s)
				if t.run.probing = x.Wrapped; n != s.main.Root {
					r.attribute, t.run.carrier, t.run.hint = n, n, finding.Hint{Field: field, Entry: x.Entry}
				}
				t.handle(&interp.Closure{Func: fn}, r, receiver)
			}
		})
	}
}

package trace

import (
	"go/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// configValidation names, for each kind, the method of a validator of its whole configuration.
var configValidation = map[finding.Kind]string{
	finding.Provider: "ValidateProvider", finding.Resource: "ValidateResource", finding.DataSource: "ValidateDataSource",
	finding.EphemeralResource: "ValidateEphemeralResource", finding.ListResource: "ValidateListResourceConfig",
	finding.Action: "ValidateAction", finding.StateStore: "ValidateStateStore",
}

// extension is a validator or plan modifier that is not one of the framework's.
type extension struct {
	snapshot.Extension
	node   *tree.Node
	method string
}

func (s *subject) extensions() (all []extension) {
	for _, x := range s.main.Extensions {
		switch n, rest := route.Follow(s.main.Root, x.At.Steps, (*tree.Node).Served); {
		case len(rest) > 0 || x.Value == nil:
		case x.Modifier:
			all = append(all, extension{x, n, "PlanModify" + n.Kind.String()})
		case n == s.main.Root:
			all = append(all, extension{x, n, configValidation[s.Kind]})
		default:
			all = append(all, extension{x, n, "Validate" + n.Kind.String()})
		}
	}
	return all
}

// traceExtensions runs the validators and plan modifiers that the provider wrote.
func (t *Tracer) traceExtensions(s *subject) {
	for _, x := range s.extensions() {
		operation, field, method := lifecycle.Validate, "Validators", "ValidateConfig"
		if x.Modifier {
			operation, field, method = lifecycle.Plan, "PlanModifiers", "ModifyPlan"
		}
		t.runEntry(s.main.Owner, operation, func() {
			t.run.uses = t.usesBy(s, method)
			t.vet(s, operation, x.method)
			r := t.requestFor(s)
			if t.run.probing = x.Wrapped; x.node != s.main.Root {
				t.run.carrier, t.run.hint = x.node, finding.Hint{Field: field, Entry: x.Entry}
				// It runs only where what holds its attribute is set.
				t.m.Assume(r.input(t, s.main, lifecycle.Config).isSet(x.node.Holder()))
			}
			response, typ := t.callExtension(x, r)
			t.giveVerdicts(s)
			if x.Modifier && response != nil {
				t.run.watcher.See(Replan{Scene{t}, s.main, t.partOf(&raw{whole: t.m.FieldNamed(response, typ, "PlanValue")}, x.node)})
			}
		})
	}
}

// callExtension returns the response of x, which is nil if its source is not the provider's.
func (t *Tracer) callExtension(x extension, r request) (response interp.Value, typ types.Type) {
	fn, receiver := t.methodOf(x.Value, x.method)
	if fn == nil || len(fn.Blocks) == 0 {
		return nil, nil
	}
	if x.node != r.main.Root {
		r.attribute = x.node
	}
	return t.handle(&interp.Closure{Func: fn}, r, receiver)
}

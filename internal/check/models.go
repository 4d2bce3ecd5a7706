package check

import (
	"context"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// Model is a Go model and the type that it is for.
type Model struct {
	Kind  inventory.Kind
	Name  string
	Value any
}

// isFor reports whether m is the model of o.
func (m Model) isFor(o inventory.Owner) bool {
	return m.Kind == o.Kind && (m.Name == o.Name || m.Kind.IsSingle() && m.Name == "")
}

// Against checks one model against a lone schema, with the model rules only.
func Against(ctx context.Context, schema, model any, opts Options) []finding.Finding {
	s := lone(schema)
	opts.Models = append(opts.Models, Model{Kind: s.Kind, Value: model})
	r := testRun{opts: opts}
	r.test(ctx, s, r.checkModels)
	r.loneModels(s.Owner)
	return r.finish(ctx, slices.DeleteFunc(ignoresFor(s.Owner, opts.Ignores), func(i finding.Ignore) bool {
		return !slices.Contains([]finding.Rule{finding.ModelField, finding.ModelType, finding.ModelNull, finding.Uncheckable, finding.UnusedIgnore}, i.Rule)
	}))
}

func (r *testRun) checkModels(subject *rules.Subject, ctx context.Context) {
	for _, m := range r.opts.Models {
		if m.isFor(subject.Owner) {
			subject.Model(ctx, m.Value)
		}
	}
}

// loneModels reports the models that are meant for a lone schema and are of
// another kind.
func (r *testRun) loneModels(o inventory.Owner) {
	for _, m := range r.opts.Models {
		if m.Name == "" && m.Kind != o.Kind {
			r.found = append(r.found, finding.NoSuchType(inventory.Owner{Kind: m.Kind}, inventory.Owner{}))
		}
	}
}

// strayModels reports the models of types that the provider does not have.
func (r *testRun) strayModels() {
	for _, m := range r.opts.Models {
		names := r.names[m.Kind]
		if slices.ContainsFunc(names, func(name string) bool { return m.isFor(inventory.Owner{Kind: m.Kind, Name: name}) }) {
			continue
		}
		nearest := inventory.Owner{Kind: m.Kind, Name: spell.Nearest(m.Name, slices.Sorted(slices.Values(names)))}
		if i := slices.IndexFunc(inventory.Kinds, func(k inventory.Kind) bool { return slices.Contains(r.names[k], m.Name) }); i >= 0 {
			nearest = inventory.Owner{Kind: inventory.Kinds[i], Name: m.Name}
		}
		r.found = append(r.found, finding.NoSuchType(inventory.Owner{Kind: m.Kind, Name: m.Name}, nearest))
	}
}

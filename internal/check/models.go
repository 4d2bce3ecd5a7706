package check

import (
	"context"
	"maps"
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
	if r.models == nil {
		r.models = map[string][]Model{}
		for _, m := range r.opts.Models {
			r.models[m.Name] = append(r.models[m.Name], m)
		}
	}
	models := r.models[subject.Name]
	if subject.Kind.IsSingle() && subject.Name != "" {
		models = slices.Concat(models, r.models[""])
	}
	for _, m := range models {
		if m.Kind == subject.Kind {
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
	// Each suggestion compares every name, so only the first few get one.
	suggestions := 5
	kinds := inventory.Kinds()
	for _, m := range r.opts.Models {
		names := r.names[m.Kind]
		if names[m.Name] || m.Kind.IsSingle() && m.Name == "" && len(names) > 0 {
			continue
		}
		nearest := inventory.Owner{Kind: m.Kind}
		if i := slices.IndexFunc(kinds, func(k inventory.Kind) bool { return r.names[k][m.Name] }); i >= 0 {
			nearest = inventory.Owner{Kind: kinds[i], Name: m.Name}
		} else if suggestions--; suggestions >= 0 {
			nearest.Name = spell.Nearest(m.Name, slices.Sorted(maps.Keys(names)))
		}
		r.found = append(r.found, finding.NoSuchType(inventory.Owner{Kind: m.Kind, Name: m.Name}, nearest))
	}
}

package check

import (
	"context"
	"maps"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// Model is a Go model and the type that it is for.
type Model struct {
	Kind  finding.Kind
	Name  string
	Value any
}

// Against checks one model against a lone schema, with the model rules only.
func Against(ctx context.Context, schema, value any, opts Options) []finding.Finding {
	s := lone(schema)
	opts.Models = append(opts.Models, Model{Kind: s.Kind, Value: value})
	r := newFullRun(opts)
	r.checkSchema(ctx, &live.Subject{Live: s}, 0)
	r.loneModels(s.Owner)
	return r.finish(ctx, slices.DeleteFunc(ignoresFor(s.Owner, opts.Ignores), func(i finding.Ignore) bool {
		return !model.IsRule(i.Rule) && i.Rule != live.Uncheckable && i.Rule != live.UnusedIgnore
	}))
}

// modelsOf returns the models that are named for a schema.
func (r *fullRun) modelsOf(o finding.Owner) (values []any) {
	models := r.models[o.Name]
	if o.Kind.IsSingle() && o.Name != "" {
		models = slices.Concat(models, r.models[""])
	}
	for _, m := range models {
		// Only a lone schema, which has no name, may be an identity and have a model.
		if m.Kind == o.Kind && (o.Schema == "" || o.Name == "") {
			values = append(values, m.Value)
		}
	}
	return values
}

// loneModels reports the models that are meant for a lone schema and are of
// another kind.
func (r *fullRun) loneModels(o finding.Owner) {
	for _, m := range r.opts.Models {
		if m.Name == "" && m.Kind != o.Kind {
			r.found = append(r.found, live.NoSuchType(finding.Owner{Kind: m.Kind}, finding.Owner{}))
		}
	}
}

// strayModels reports the models of types that the provider does not have.
func (r *fullRun) strayModels() {
	// Each suggestion compares every name, so only the first few get one.
	suggestions := 5
	kinds := inventory.Kinds()
	for _, m := range r.opts.Models {
		names := r.names[m.Kind]
		if names[m.Name] || m.Kind.IsSingle() && m.Name == "" && len(names) > 0 {
			continue
		}
		nearest := finding.Owner{Kind: m.Kind}
		if i := slices.IndexFunc(kinds, func(k finding.Kind) bool { return r.names[k][m.Name] }); i >= 0 {
			nearest = finding.Owner{Kind: kinds[i], Name: m.Name}
		} else if suggestions--; suggestions >= 0 {
			nearest.Name = spell.Nearest(m.Name, slices.Sorted(maps.Keys(names)))
		}
		r.found = append(r.found, live.NoSuchType(finding.Owner{Kind: m.Kind, Name: m.Name}, nearest))
	}
}

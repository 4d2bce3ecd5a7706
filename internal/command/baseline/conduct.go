package baseline

import (
	"context"
	"slices"
	"sync"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// Conducts returns what tells how the release's code treats one of its Schemas. Few
// comparisons ask, so that code is read only when the first does.
func (r *Release) Conducts(ctx context.Context) func(*snapshot.Schema) *trace.Conduct {
	var all *snapshot.Provider
	tracer := sync.OnceValue(func() func(*snapshot.Type) *trace.Conduct {
		b, _ := r.built() // Schemas has succeeded.
		all = snapshot.Join(b.providers)
		loaded, err := b.module.Load(ctx, b.roots)
		var program *source.Program
		if err == nil {
			program, err = source.New(loaded)
		}
		if err != nil {
			return func(*snapshot.Type) *trace.Conduct { return new(trace.Conduct) }
		}
		return trace.Conducts(program, all)
	})
	known := map[*snapshot.Schema]*trace.Conduct{}
	return func(s *snapshot.Schema) *trace.Conduct {
		if known[s] == nil {
			conductOf := tracer()
			known[s] = conductOf(all.Types[slices.IndexFunc(all.Types, func(t *snapshot.Type) bool { return slices.Contains(t.Schemas, s) })])
		}
		return known[s]
	}
}

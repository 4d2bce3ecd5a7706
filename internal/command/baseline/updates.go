package baseline

import (
	"context"
	"slices"
	"sync"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// ChangedInPlace returns a test of whether the release's Update may have changed an
// attribute of one of its Schemas. Few comparisons ask, so the release's source is
// read only when the first does.
func (r *Release) ChangedInPlace(ctx context.Context) func(*snapshot.Schema, *tree.Node) bool {
	summariser := sync.OnceValue(func() func(*snapshot.Schema) trace.Summary {
		b, err := r.built()
		var loaded []*source.Package
		var program *source.Program
		if err == nil {
			loaded, err = b.module.Load(ctx, b.roots)
		}
		if err == nil {
			program, err = source.New(loaded)
		}
		if err != nil {
			return func(*snapshot.Schema) trace.Summary { return trace.Summary{} }
		}
		all := snapshot.Join(b.providers)
		summarise, known := trace.Summariser(program, all), map[*snapshot.Schema]trace.Summary{}
		return func(s *snapshot.Schema) trace.Summary {
			if _, ok := known[s]; !ok {
				known[s] = summarise(all.Types[slices.IndexFunc(all.Types, func(t *snapshot.Type) bool { return slices.Contains(t.Schemas, s) })])
			}
			return known[s]
		}
	})
	return func(s *snapshot.Schema, n *tree.Node) bool { return !summariser()(s).NeverChanges(n) }
}

package inventory

import (
	"context"
	"iter"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// Catalog holds a provider's types, so that its lists need not be called again.
type Catalog map[finding.Kind]map[string]Type

// NewCatalog calls each of p's lists of the given kinds, once.
func NewCatalog(ctx context.Context, p provider.Provider, kinds []finding.Kind) Catalog {
	c, inv := Catalog{}, New(ctx, p)
	for _, kind := range kinds {
		c[kind] = map[string]Type{}
		for t := range inv.Types(ctx, kind) {
			key := t.Name
			if kind.IsSingle() {
				key = ""
			}
			if _, repeated := c[kind][key]; !repeated {
				c[kind][key] = t
			}
		}
	}
	return c
}

// Types yields the types of one kind.
func (c Catalog) Types(_ context.Context, kind finding.Kind) iter.Seq[Type] {
	return maps.Values(c[kind])
}

// Find asks a type for a served schema. The provider and its meta schema go by
// kind alone.
func (c Catalog) Find(ctx context.Context, o finding.Owner) (Schema, bool) {
	switch t, ok := c[o.Kind][o.Name]; {
	case !ok || t.Err != nil:
		return Schema{}, false
	case o.Schema == finding.Identity:
		return t.Identity(ctx)
	default:
		return t.Main(ctx), true
	}
}

package bench

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live/check"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
)

// Scale is a provider that can grow in one way.
type Scale struct {
	Name string
	// Size is the smaller of the two sizes to compare. The other is ten times it.
	Size     int
	Provider func(size int) provider.Provider
}

// Scales lists the ways to grow.
var Scales = []Scale{
	{"schemas", 100, Generated},
	{"attributes", 1000, lone(Wide, true)},
	{"findings", 1000, lone(Wide, false)},
	{"depth", 50, lone(Deep, false)},
	{"depth-custom", 50, lone(Deep, true)},
}

func lone(build func(int, bool) schema.Schema, choice bool) func(int) provider.Provider {
	return func(size int) provider.Provider { return fixture.Of(fixture.Resource{Def: build(size, choice)}) }
}

// Check runs the start-up check without the framework's own work, which grows
// faster.
func Check(ctx context.Context, p provider.Provider) {
	if _, err := check.Serving(ctx, inventory.New(ctx, p), inventory.Kinds(), false); err != nil {
		panic(err)
	}
}

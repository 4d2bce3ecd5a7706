package live

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// madeUpKey is the one key of each map.
const madeUpKey = "key"

// madeUpState is madeUp for a whole prior schema. An attribute whose types have an
// error is left null, so that the others can be read.
func (s *Subject) madeUpState(ctx context.Context, full bool) map[string]any {
	state := map[string]any{}
	for i := range s.Root.Children {
		if n := &s.Root.Children[i]; !s.faulty[n] {
			state[n.Name] = madeUp(ctx, n, full)
		}
	}
	return state
}

// madeUp returns state for n, ready to be marshalled as JSON. Unless it is full,
// it has only what is required.
func madeUp(ctx context.Context, n *tree.Node, full bool) any {
	served := n.Served()
	switch kind := served.Kind; {
	case !full && n.Role == tree.Block && kind.IsCollection():
		return []any{}
	case !full && n.IsNamed() && !n.IsType() && !n.Flags().Required:
		return nil
	case kind == tree.Object:
		attrs := map[string]any{}
		for i := range served.Children {
			attrs[served.Children[i].Name] = madeUp(ctx, &served.Children[i], full)
		}
		return attrs
	case kind == tree.Map:
		return map[string]any{madeUpKey: madeUp(ctx, served.Elem(), full)}
	case kind.HasMembers():
		elems := []any{}
		for i := range served.Children {
			elems = append(elems, madeUp(ctx, &served.Children[i], full))
		}
		return elems
	case kind == tree.Bool:
		return true
	case kind == tree.Dynamic:
		return map[string]string{"type": "string", "value": "1"}
	case kind.IsNumber():
		return 1
	}
	return madeUpString(ctx, served)
}

// madeUpString tries for a string that the type of n accepts, since Get would
// stop at one that it refuses.
func madeUpString(ctx context.Context, n *tree.Node) string {
	candidates := []string{"1", "2000-01-01T00:00:00Z", "1m", "00000000-0000-4000-8000-000000000000", "192.0.2.1", "192.0.2.0/24", "2001:db8::1", "{}"}
	for _, s := range candidates {
		accepted, _ := safe.Get(func() bool {
			return !n.IsCustom() || validate(ctx, n.Type, tftypes.NewValue(tftypes.String, s), path.Empty()) == nil
		})
		if accepted {
			return s
		}
	}
	return candidates[0]
}

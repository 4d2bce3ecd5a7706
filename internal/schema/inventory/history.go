package inventory

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// History is how a resource reads state that other versions wrote.
type History struct {
	// Schemas holds the prior and move-source schemas.
	Schemas []Schema
	State   map[int64]resource.StateUpgrader
	// Identity tells, for each version with an upgrader, whether that has a function.
	Identity map[int64]bool
	Movers   []resource.StateMover
	// Incomplete is set if a method panicked. Schemas then holds the error.
	Incomplete bool
}

var historyParts = []func(context.Context, Type, *History){
	func(ctx context.Context, t Type, h *History) {
		h.State = ask(ctx, t, h, "UpgradeState", resource.ResourceWithUpgradeState.UpgradeState)
		for version, u := range h.State {
			if u.PriorSchema != nil {
				h.add(t, finding.Prior, version, "UpgradeState", *u.PriorSchema)
			}
		}
	},
	func(ctx context.Context, t Type, h *History) {
		h.Movers = ask(ctx, t, h, "MoveState", resource.ResourceWithMoveState.MoveState)
		for i, m := range h.Movers {
			if m.SourceSchema != nil {
				h.add(t, finding.Move, int64(i), "MoveState", *m.SourceSchema)
			}
		}
	},
}

// History asks a resource for its upgraders and movers. It runs none of them.
func (t Type) History(ctx context.Context) *History {
	h := &History{}
	if t.Kind == finding.Resource {
		h.Identity = map[int64]bool{}
		for _, part := range historyParts {
			part(ctx, t, h)
		}
	}
	slices.SortFunc(h.Schemas, func(a, b Schema) int { return strings.Compare(a.Schema, b.Schema) })
	return h
}

// Upgraders tells, for each version of the state or identity that has an
// upgrader, whether that has a function.
func (h *History) Upgraders(of finding.Owner) map[int64]bool {
	if of.Schema == finding.Identity {
		return h.Identity
	}
	runs := map[int64]bool{}
	for version, u := range h.State {
		runs[version] = u.StateUpgrader != nil
	}
	return runs
}

// ask calls an optional method of t, and records its panic in h.
func ask[R resource.Resource, T any](ctx context.Context, t Type, h *History, name string, method func(R, context.Context) T) (result T) {
	r, ok := t.Impl.(R)
	if !ok {
		return result
	}
	result, err := safe.Get(func() T { return method(r, ctx) })
	if err != nil {
		err = &Failure{error: fmt.Errorf("the %s method of %T ended in a %w", name, t.Impl, err), Culprit: name}
		h.Schemas, h.Incomplete = append(h.Schemas, Schema{Owner: finding.Owner{Kind: t.Kind, Name: t.Name}, Impl: t.Impl, Method: name, Err: err}), true
	}
	return result
}

func (h *History) add(t Type, label string, n int64, method string, value any) {
	h.Schemas = append(h.Schemas, Schema{Owner: finding.Owner{Kind: t.Kind, Name: t.Name, Schema: finding.Label(label, n)}, Impl: t.Impl, Method: method, Value: value})
}

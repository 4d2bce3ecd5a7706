package inventory

import (
	"context"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

// History is how a resource reads state that other versions wrote.
type History struct {
	// Schemas holds the prior and move-source schemas.
	Schemas []Schema
	// State and Identity hold the upgraders.
	State    map[int64]resource.StateUpgrader
	Identity map[int64]resource.IdentityUpgrader
	// Incomplete is set if a method panicked. Schemas then holds the error.
	Incomplete bool
}

// History asks a resource for its upgraders and movers. It runs none of them.
func (t Type) History(ctx context.Context) History {
	var h History
	if t.Kind != Resource {
		return h
	}
	ask := func(method string, f func()) {
		if s := t.schema("", method, func() (any, diag.Diagnostics) { f(); return nil, nil }); s.Err != nil {
			h.Schemas, h.Incomplete = append(h.Schemas, s), true
		}
	}
	add := func(label string, n int64, method string, value any) {
		h.Schemas = append(h.Schemas, Schema{Owner: Owner{t.Kind, t.Name, Label(label, n)}, Impl: t.Impl, Method: method, Value: value})
	}
	if r, ok := t.Impl.(resource.ResourceWithUpgradeState); ok {
		ask("UpgradeState", func() { h.State = r.UpgradeState(ctx) })
	}
	for version, u := range h.State {
		if u.PriorSchema != nil {
			add(Prior, version, "UpgradeState", *u.PriorSchema)
		}
	}
	if r, ok := t.Impl.(resource.ResourceWithUpgradeIdentity); ok {
		ask("UpgradeIdentity", func() { h.Identity = r.UpgradeIdentity(ctx) })
	}
	for version, u := range h.Identity {
		if u.PriorSchema != nil {
			add(IdentityPrior, version, "UpgradeIdentity", *u.PriorSchema)
		}
	}
	var movers []resource.StateMover
	if r, ok := t.Impl.(resource.ResourceWithMoveState); ok {
		ask("MoveState", func() { movers = r.MoveState(ctx) })
	}
	for i, m := range movers {
		if m.SourceSchema != nil {
			add(Move, int64(i), "MoveState", *m.SourceSchema)
		}
	}
	return h
}

// Label returns the label of a numbered schema.
func Label(label string, n int64) string { return label + ":" + strconv.FormatInt(n, 10) }

package rules_test

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

// upgrading returns a resource at version 1 whose prior schema has a custom type
// of the given members.
func upgrading(members fixture.Attrs) fixture.Resource {
	r, prior := Outer(PairObject(PairTypes(false))), Outer(PairObject(members)).Def
	r.Def.Version = 1
	r.Upgraders = map[int64]resource.StateUpgrader{0: {PriorSchema: &prior, StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
		resp.Diagnostics = CopyPair(ctx, req.State, &resp.State)
	}}}
	return r
}

func init() {
	prove([]verdict{
		{
			name: "state version has no upgrader", want: "warning missing-upgrader", fails: "Unable to Upgrade Resource State", use: drive.Upgrade(1, OldPair, OldPair),
			build: func(fault bool) any {
				r := upgrading(PairTypes(false))
				if r.Def.Version = 2; !fault {
					r.Upgraders[1] = r.Upgraders[0]
				}
				return r
			},
		},
		{
			name: "upgrader has no function", want: "error missing-upgrader", fails: "panic", use: drive.Upgrade(0, OldPair, OldPair),
			build: func(fault bool) any {
				r := upgrading(PairTypes(false))
				if fault {
					r.Upgraders[0] = resource.StateUpgrader{}
				}
				return r
			},
		},
		{
			name: "identity version has no upgrader", want: "warning missing-upgrader", fails: "Unable to Upgrade Resource Identity", use: drive.UpgradeIdentity(0, `{"id": "1"}`),
			build: func(fault bool) any {
				prior := identityschema.Schema{Attributes: map[string]identityschema.Attribute{"id": identityschema.StringAttribute{RequiredForImport: true}}}
				r := fixture.Identified{Resource: Outer(OptionalString), Identity: prior}
				if r.Identity.Version = 1; !fault {
					r.IdentityUpgraders = map[int64]resource.IdentityUpgrader{0: {PriorSchema: &prior, IdentityUpgrader: func(_ context.Context, req resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
						resp.Identity.Raw = req.Identity.Raw
					}}}
				}
				return r
			},
		},
	})
}

func init() {
	prove([]verdict{{
		name: "version was not raised with its upgrader", want: "warning missing-upgrader", fails: "Unable to Read Previously Saved State",
		use: drive.Upgrade(0, `{"outer": "a"}`, ""),
		build: func(fault bool) any {
			r := Outer(schema.ListAttribute{Optional: true, ElementType: types.StringType})
			r.Def.Version = Either[int64](fault, 0, 1)
			r.Upgraders = map[int64]resource.StateUpgrader{0: {StateUpgrader: func(ctx context.Context, _ resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
				resp.Diagnostics = resp.State.Set(ctx, One[[]string]{Outer: []string{"a"}})
			}}}
			return r
		},
	}})
}

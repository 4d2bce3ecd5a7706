package acctest_test

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/acctest/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

const oldPair = `{"outer": {"first": "1", "second": "2"}}`

type pairModel struct {
	First  types.String `tfsdk:"first"`
	Second types.String `tfsdk:"second"`
}

// copyPair copies what old state has of "outer".
func copyPair(ctx context.Context, old *tfsdk.State, to *tfsdk.State) diag.Diagnostics {
	var whole types.Object
	diags := old.Get(ctx, &whole)
	if diags.HasError() {
		return diags
	}
	members, _ := whole.Attributes()["outer"].(basetypes.ObjectValuable).ToObjectValue(ctx)
	first, _ := members.Attributes()["first"].(types.String)
	second, _ := members.Attributes()["second"].(types.String)
	return to.Set(ctx, struct {
		Outer pairModel `tfsdk:"outer"`
	}{pairModel{first, second}})
}

// upgrading returns a resource at version 1 whose prior schema has a custom type
// of the given members.
func upgrading(members fixture.Attrs) fixture.Resource {
	r, prior := outer(pairObject(pairTypes(false))), outer(pairObject(members)).Def
	r.Def.Version = 1
	r.Upgraders = map[int64]resource.StateUpgrader{0: {PriorSchema: &prior, StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
		resp.Diagnostics = copyPair(ctx, req.State, &resp.State)
	}}}
	return r
}

var historyVerdicts = []verdict{
	{
		name: "prior schema for the current version is never used", use: drive.Upgrade(1, oldPair, oldPair),
		build: func(fault bool) any {
			r := upgrading(pairTypes(false))
			if fault {
				r.Upgraders[1] = upgrading(pairTypes(true)).Upgraders[0]
			}
			return r
		},
	},
	{
		name: "prior schema's custom type lacks an attribute", want: "error missing-attribute outer.second", fails: "silently lost", use: drive.Upgrade(0, oldPair, oldPair),
		build: func(fault bool) any { return upgrading(pairTypes(fault)) },
	}, {
		name: "prior schema's custom type differs", want: "error type-mismatch outer.second", fails: "Unable to Read Previously Saved State", use: drive.Upgrade(0, oldPair, oldPair),
		build: func(fault bool) any {
			return upgrading(fixture.Attrs{"first": types.StringType, "second": either[attr.Type](fault, types.ListType{ElemType: types.StringType}, types.StringType)})
		},
	}, {
		name: "prior schema's custom type adds an attribute", want: "warning extra-attribute outer.third", use: drive.Upgrade(0, oldPair, oldPair),
		build: func(fault bool) any {
			return upgrading(either(fault, stringTypes("first", "second", "third"), pairTypes(false)))
		},
	}, {
		name: "prior object attribute's custom type lacks an attribute", want: "error missing-attribute outer.second", fails: "silently lost", use: drive.Upgrade(0, oldPair, oldPair),
		build: func(fault bool) any {
			r := upgrading(pairTypes(false))
			r.Upgraders[0].PriorSchema.Attributes["outer"] = schema.ObjectAttribute{Computed: true, AttributeTypes: pairTypes(false), CustomType: fixture.Object(pairTypes(fault))}
			return r
		},
	}, {
		name: "move source's custom type lacks an attribute", want: "error missing-attribute outer.second", fails: "silently lost", use: drive.Move(oldPair, oldPair),
		build: func(fault bool) any {
			r, source := outer(pairObject(pairTypes(false))), outer(pairObject(pairTypes(fault))).Def
			r.Movers = []resource.StateMover{{SourceSchema: &source, StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
				resp.Diagnostics = copyPair(ctx, req.SourceState, &resp.TargetState)
			}}}
			return r
		},
	}, {
		name: "state version has no upgrader", want: "warning missing-upgrader", fails: "Unable to Upgrade Resource State", use: drive.Upgrade(1, oldPair, oldPair),
		build: func(fault bool) any {
			r := upgrading(pairTypes(false))
			if r.Def.Version = 2; !fault {
				r.Upgraders[1] = r.Upgraders[0]
			}
			return r
		},
	}, {
		name: "upgrader has no function", want: "error missing-upgrader", fails: "panic", use: drive.Upgrade(0, oldPair, oldPair),
		build: func(fault bool) any {
			r := upgrading(pairTypes(false))
			if fault {
				r.Upgraders[0] = resource.StateUpgrader{}
			}
			return r
		},
	}, {
		name: "identity version has no upgrader", want: "warning missing-upgrader", fails: "Unable to Upgrade Resource Identity", use: drive.UpgradeIdentity(0, `{"id": "1"}`),
		build: func(fault bool) any {
			prior := identityschema.Schema{Attributes: map[string]identityschema.Attribute{"id": identityschema.StringAttribute{RequiredForImport: true}}}
			r := fixture.Identified{Resource: outer(optionalString), Identity: prior}
			if r.Identity.Version = 1; !fault {
				r.IdentityUpgraders = map[int64]resource.IdentityUpgrader{0: {PriorSchema: &prior, IdentityUpgrader: func(_ context.Context, req resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
					resp.Identity.Raw = req.Identity.Raw
				}}}
			}
			return r
		},
	},
}

type (
	firstModel struct {
		First types.String `tfsdk:"first"`
	}
	numberModel struct {
		First  types.String `tfsdk:"first"`
		Second types.Int64  `tfsdk:"second"`
	}
	plainModel struct {
		First  types.String `tfsdk:"first"`
		Second string       `tfsdk:"second"`
	}
)

// rewriting returns a resource at version 1 whose upgrader reads an Old, runs
// between if that is set, and writes a New. Both versions declare pair.
func rewriting[Old, New any](between func(Old) diag.Diagnostics) fixture.Resource {
	r, prior := resourceOf(pair()), resourceOf(pair()).Def
	r.Def.Version = 1
	r.Upgraders = map[int64]resource.StateUpgrader{0: {PriorSchema: &prior, StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
		var old Old
		if resp.Diagnostics = req.State.Get(ctx, &old); between != nil {
			resp.Diagnostics.Append(between(old)...)
		}
		if !resp.Diagnostics.HasError() {
			resp.Diagnostics = resp.State.Set(ctx, new(New))
		}
	}}}
	return r
}

func dryRun(name, want, fails string, faulty fixture.Resource) verdict {
	return verdict{
		name: name, want: want, fails: fails, use: drive.Upgrade(0, `{"first": "real", "second": null}`, ""),
		options: []schemacheck.Option{schemacheck.WithUpgradeDryRun()},
		build:   func(fault bool) any { return either(fault, faulty, rewriting[pairModel, pairModel](nil)) },
	}
}

// passingOn returns a resource at version 1 that declares pair, and whose upgrader
// hands on old state as it is.
func passingOn(old attrs) fixture.Resource {
	r := resourceOf(pair())
	r.Def.Version, r.Upgraders = 1, map[int64]resource.StateUpgrader{0: {PriorSchema: &schema.Schema{Attributes: old}, StateUpgrader: fixture.KeepState}}
	return r
}

var upgraderVerdicts = []verdict{
	dryRun("upgrader writes a surplus field", "error upgrader-result region", cannotConvertValue, rewriting[pairModel, surplusModel](nil)),
	dryRun("upgrader hands on state that lacks an attribute", "error upgrader-result second", "Unable to Convert State", passingOn(attrs{"first": optionalString})),
	dryRun("upgrader hands on state that fits", "", "", passingOn(pair())),
	dryRun("upgrader writes a stale struct", "error upgrader-result second", cannotConvertValue, rewriting[pairModel, firstModel](nil)),
	dryRun("upgrader reads a stale struct", "error upgrader-result second", cannotConvertValue, rewriting[firstModel, pairModel](nil)),
	dryRun("upgrader writes a field of another type", "error upgrader-result second", cannotConvertValue, rewriting[pairModel, numberModel](nil)),
	dryRun("upgrader reads a field of another type", "error upgrader-result second", cannotConvertValue, rewriting[numberModel, pairModel](nil)),
	dryRun("upgrader reads a null into a string", "error upgrader-result second", cannotConvertValue, rewriting[plainModel, pairModel](nil)),
	dryRun("upgrader dislikes made-up values", "", "", rewriting[pairModel, pairModel](func(old pairModel) (diags diag.Diagnostics) {
		if old.First.ValueString() != "real" {
			diags.AddAttributeError(path.Root("first"), "Invalid ID", "It has no region.")
		}
		return diags
	})),
	dryRun("upgrader needs a client", "", "", rewriting[pairModel, pairModel](func(old pairModel) diag.Diagnostics {
		if old.First.ValueString() != "real" {
			panic("the client is nil")
		}
		return nil
	})),
}

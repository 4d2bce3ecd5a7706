package rules_test

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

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
	r, prior := ResourceOf(Pair()), ResourceOf(Pair()).Def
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
		build:   func(fault bool) any { return Either(fault, faulty, rewriting[PairModel, PairModel](nil)) },
	}
}

// passingOn returns a resource at version 1 that declares pair, and whose upgrader
// hands on old state as it is.
func passingOn(old Attrs) fixture.Resource {
	r := ResourceOf(Pair())
	r.Def.Version, r.Upgraders = 1, map[int64]resource.StateUpgrader{0: {PriorSchema: &schema.Schema{Attributes: old}, StateUpgrader: fixture.KeepState}}
	return r
}

func init() {
	prove([]verdict{
		dryRun("upgrader writes a surplus field", "error upgrader-result region", cannotConvertValue, rewriting[PairModel, surplusModel](nil)),
		dryRun("upgrader hands on state that lacks an attribute", "error upgrader-result second", "Unable to Convert State", passingOn(Attrs{"first": OptionalString})),
		dryRun("upgrader hands on state that fits", "", "", passingOn(Pair())),
		dryRun("upgrader writes a stale struct", "error upgrader-result second", cannotConvertValue, rewriting[PairModel, firstModel](nil)),
		dryRun("upgrader reads a stale struct", "error upgrader-result second", cannotConvertValue, rewriting[firstModel, PairModel](nil)),
		dryRun("upgrader writes a field of another type", "error upgrader-result second", cannotConvertValue, rewriting[PairModel, numberModel](nil)),
		dryRun("upgrader reads a field of another type", "error upgrader-result second", cannotConvertValue, rewriting[numberModel, PairModel](nil)),
		dryRun("upgrader reads a null into a string", "error upgrader-result second", cannotConvertValue, rewriting[plainModel, PairModel](nil)),
		dryRun("upgrader dislikes made-up values", "", "", rewriting[PairModel, PairModel](func(old PairModel) (diags diag.Diagnostics) {
			if old.First.ValueString() != "real" {
				diags.AddAttributeError(path.Root("first"), "Invalid ID", "It has no region.")
			}
			return diags
		})),
		dryRun("upgrader needs a client", "", "", rewriting[PairModel, PairModel](func(old PairModel) diag.Diagnostics {
			if old.First.ValueString() != "real" {
				panic("the client is nil")
			}
			return nil
		})),
	})
}

func init() {
	prove([]verdict{
		dryRun("upgrader builds an object that lacks a value", "error upgrader-result", "Missing Object Attribute Value", rewriting[PairModel, PairModel](func(old PairModel) diag.Diagnostics {
			_, diags := types.ObjectValue(PairTypes(false), map[string]attr.Value{"first": old.First})
			return diags
		})),
		dryRun("upgrader builds an object with a surplus value", "error upgrader-result", "Extra Object Attribute Value", rewriting[PairModel, PairModel](func(old PairModel) diag.Diagnostics {
			_, diags := types.ObjectValue(PairTypes(true), map[string]attr.Value{"first": old.First, "second": old.Second})
			return diags
		})),
	})
}

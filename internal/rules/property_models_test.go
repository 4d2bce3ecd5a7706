package rules_test

import (
	"context"
	"reflect"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/gen"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

func TestModelVerdictsAgreeWithGetAndSet(t *testing.T) {
	outcomes := map[bool]int{}
	Seeded(t, 3000, func(t *rapid.T) {
		ctx, s := t.Context(), gen.Schema(gen.Tree(t), nil, gen.Plain)
		model := reflect.New(gen.Model(t, s.Type())).Interface()
		state := tfsdk.State{Schema: s, Raw: fixture.Renumber(fixture.Sample("", s.Type().TerraformType(ctx), 0), "", "")}
		var failure diag.Diagnostics
		crash := safe.Call(func() {
			if failure = state.Get(ctx, model); !failure.HasError() {
				failure = state.Set(ctx, model)
			}
		})

		found := slices.DeleteFunc(schemacheck.ValidateModel(ctx, s, model), func(d diag.Diagnostic) bool {
			return d.(schemacheck.Finding).Rule() == schemacheck.RuleModelNull
		})
		fails := crash != nil || failure.HasError()
		if outcomes[fails]++; fails != found.HasError() {
			t.Fatalf("we say %v\nthe framework says %v %v\n%T\n%v", found, crash, failure, model, s.Type())
		}
	})
	if t.Log("by whether the framework fails:", outcomes); outcomes[true] == 0 || outcomes[false] == 0 {
		t.Error("the models must both fit and fail")
	}
}

func TestDryRunAgreesWithTheModelRules(t *testing.T) {
	Seeded(t, 300, func(t *rapid.T) {
		prior := gen.Schema(gen.Tree(t), nil, gen.Plain)
		model, current := gen.Model(t, prior.Type()), prior
		current.Version = 1
		panicked := false
		p := fixture.Of(fixture.Resource{Def: current, Upgraders: map[int64]resource.StateUpgrader{0: {
			PriorSchema: &prior,
			StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
				err := safe.Call(func() {
					old := reflect.New(model).Interface()
					if resp.Diagnostics = req.State.Get(ctx, old); !resp.Diagnostics.HasError() {
						resp.Diagnostics = resp.State.Set(ctx, old)
					}
				})
				panicked = panicked || err != nil
			},
		}}})
		found := schemacheck.ValidateProvider(t.Context(), p, schemacheck.WithUpgradeDryRun())
		static := schemacheck.ValidateModel(t.Context(), prior, reflect.New(model).Interface())
		misfits := slices.ContainsFunc(static, func(d diag.Diagnostic) bool { return d.(schemacheck.Finding).Rule() != schemacheck.RuleModelNull })
		// A panic cannot be told from one for lack of a client.
		if len(found) > 0 && len(static) == 0 || len(found) == 0 && misfits && !panicked {
			t.Fatalf("the dry run says %v\nthe model rules say %v\n%v\n%v", found, static, model, prior.Type())
		}
	})
}

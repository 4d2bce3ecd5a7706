package acctest_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/acctest/gen"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

func TestModelVerdictsAgreeWithGetAndSet(t *testing.T) {
	outcomes := map[bool]int{}
	seeded(t, 3000, func(t *rapid.T) {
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

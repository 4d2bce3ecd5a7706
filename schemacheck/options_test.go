package schemacheck_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

func TestIgnore(t *testing.T) {
	const (
		rule   = schemacheck.RuleMissingAttribute
		inOne  = "Error missing-attribute resource one outer.second"
		inTwo  = "Error missing-attribute resource two outer.second"
		unused = "Warning unused-ignore"
	)
	p := fixture.Of(faultyResource("one"), faultyResource("two"))
	for _, c := range []struct {
		ignore schemacheck.Ignore
		want   []string
	}{
		{schemacheck.Ignore{Rule: rule, Reason: "known"}, nil},
		{schemacheck.Ignore{Rule: rule, Name: "one", Reason: "known"}, []string{inTwo}},
		{schemacheck.Ignore{Rule: rule, Kind: schemacheck.KindResource, Path: "outer", Reason: "known"}, nil},
		{schemacheck.Ignore{Rule: rule, Path: "outer.second", Reason: "known"}, nil},
		{schemacheck.Ignore{Rule: rule, Path: "out", Reason: "known"}, []string{unused + " out", inOne, inTwo}},
		{schemacheck.Ignore{Rule: rule, Kind: schemacheck.KindDataSource, Reason: "known"}, []string{unused + " data-source", inOne, inTwo}},
		{schemacheck.Ignore{Rule: rule, Schema: "prior:0", Reason: "known"}, []string{unused + " prior:0", inOne, inTwo}},
		{schemacheck.Ignore{Rule: schemacheck.RuleExtraAttribute, Reason: "known"}, []string{unused, inOne, inTwo}},
		{schemacheck.Ignore{Rule: rule, Reason: " "}, []string{unused}},
	} {
		t.Run(fmt.Sprint(c.ignore), func(t *testing.T) {
			diags := schemacheck.ValidateProvider(t.Context(), p, schemacheck.WithIgnore(c.ignore))
			expect(t, diags, c.want...)
			if got := served(t.Context(), p, schemacheck.WithIgnore(c.ignore)); len(got) != diags.ErrorsCount() {
				t.Errorf("served with %d errors, want %d", len(got), diags.ErrorsCount())
			}
		})
	}
}

func TestALoneSchemaSkipsOptionsThatCarryAName(t *testing.T) {
	named := schemacheck.WithIgnore(schemacheck.Ignore{Rule: schemacheck.RuleMissingAttribute, Name: "one", Reason: "known"})
	model := schemacheck.WithModel(schemacheck.KindResource, "one", struct{}{})
	expect(t, schemacheck.ValidateSchema(t.Context(), outer(pair(lacking)), named, model), "Error missing-attribute resource outer.second")
	expect(t, schemacheck.ValidateSchema(t.Context(), outer(pair(lacking)), schemacheck.WithIgnore(schemacheck.Ignore{Rule: schemacheck.RuleMissingAttribute, Reason: "known"})))
}

func TestWarningsAsErrors(t *testing.T) {
	p := fixture.Of(fixture.Resource{Def: schema.Schema{Version: 2}})
	expect(t, schemacheck.ValidateProvider(t.Context(), p), "Warning missing-upgrader resource examplecloud_thing")
	expect(t, schemacheck.ValidateProvider(t.Context(), p, schemacheck.WithWarningsAsErrors()), "Error missing-upgrader resource examplecloud_thing")
	if _, err := schemacheck.NewProtocol6WithError(p, schemacheck.WithWarningsAsErrors())(); err == nil || strings.Contains(err.Error(), "warning") {
		t.Errorf("the factory gives %v", err)
	}
}

type nameModel struct {
	Outer types.String `tfsdk:"outer"`
}

func TestWithModel(t *testing.T) {
	p := fixture.Of(fixture.Resource{Def: outer(optionalString)})
	check := func(kind schemacheck.Kind, name string, model any) diag.Diagnostics {
		return schemacheck.ValidateProvider(t.Context(), p, schemacheck.WithModel(kind, name, model))
	}
	expect(t, check(schemacheck.KindResource, fixture.Thing, &nameModel{}))
	expect(t, check(schemacheck.KindResource, fixture.Thing, struct{}{}), "Error model-field resource examplecloud_thing outer")
	expect(t, check(schemacheck.KindProvider, "", nameModel{}), "Error model-field provider examplecloud outer")

	for _, diags := range []diag.Diagnostics{check(schemacheck.KindResource, "examplecloud_thnig", nameModel{}), check(schemacheck.KindDataSource, fixture.Thing, nameModel{})} {
		if diags.ErrorsCount() != 1 {
			t.Fatalf("got %v", diags)
		}
		expectIn(t, diags[0].Detail(), `Did you mean the resource "examplecloud_thing"?`)
	}
}

func TestWhatIsNoModel(t *testing.T) {
	type endless *endless
	for _, model := range []any{nil, 1, "text", []nameModel{}, map[string]string{}, endless(nil)} {
		diags := schemacheck.ValidateModel(t.Context(), outer(optionalString), model)
		expect(t, diags, "Error model-type resource")
		expectIn(t, diags[0].Summary(), "Not a Struct")
	}
	expect(t, schemacheck.ValidateModel(t.Context(), outer(optionalString), (*nameModel)(nil)))

	type embedsItself struct{ *embedsItself }
	expect(t, schemacheck.ValidateModel(t.Context(), schema.Schema{}, embedsItself{}.embedsItself), "Error model-field resource")
	expect(t, schemacheck.ValidateModel(t.Context(), outer(optionalString), struct {
		Outer endless `tfsdk:"outer"`
	}{}), "Error model-type resource outer")
}

func TestUpgradersRunOnlyWhenAsked(t *testing.T) {
	prior, runs := outer(optionalString), 0
	p := fixture.Of(fixture.Resource{Def: schema.Schema{Version: 1, Attributes: prior.Attributes}, Upgraders: map[int64]resource.StateUpgrader{0: {
		PriorSchema: &prior,
		StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			runs++
			fixture.KeepState(ctx, req, resp)
		},
	}}})
	if expect(t, schemacheck.ValidateProvider(t.Context(), p)); runs != 0 {
		t.Errorf("it ran %d times unasked", runs)
	}
	if expect(t, schemacheck.ValidateProvider(t.Context(), p, schemacheck.WithUpgradeDryRun())); runs != 2 {
		t.Errorf("it ran %d times, want once full and once sparse", runs)
	}
}

package schema_test

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live/check"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/gen"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func throughJSON(p provider.Provider) (before, after *snapshot.Provider) {
	before, _ = check.Snapshot(context.Background(), p, check.Options{})
	if err := json.Unmarshal(Must(json.Marshal(before)), &after); err != nil {
		panic(err)
	}
	after.Link()
	return before, after
}

func TestTheModelRulesSayTheSameAfterJSON(t *testing.T) {
	faulty := 0
	Seeded(t, 500, func(t *rapid.T) {
		s := gen.Schema(gen.Tree(t), nil, gen.Plain)
		goType, owner := gotype.Reflected(gen.Model(t, s.Type())), finding.Owner{Kind: finding.Resource, Name: fixture.Thing}
		before, after := throughJSON(fixture.Of(fixture.Resource{Def: s}))
		want, got := model.Whole(before.Index()[owner], goType), model.Whole(after.Index()[owner], goType)
		if faulty += len(want); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
	if faulty == 0 {
		t.Error("no faulty model was drawn")
	}
}

func TestASnapshotHasEverySchemaOfEveryKind(t *testing.T) {
	_, s := throughJSON(fixture.Everywhere(fixture.Object(PairTypes(false)), types.StringType))
	index := s.Index()
	main, function := index[finding.Owner{Kind: finding.Resource, Name: fixture.Thing}], index[finding.Owner{Kind: finding.Function, Name: "thing"}]
	if len(index) != 13 || main.Version != 1 || !slices.Equal(main.Upgraders, []int64{0}) || function.Parameters[0].Name != "outer" || function.Variadic.Name != "rest" {
		t.Errorf("got %d schemas, with %+v and %+v", len(index), main, function)
	}
	if got := main.Root.Child("outer").Decoded().GoValue().Name; got != "fixture.ObjectValue[fixture.Sound]" {
		t.Errorf("the value's Go type is %s", got)
	}
}

func TestASnapshotNamesModifiersAndHoldsNoDefault(t *testing.T) {
	never := func(context.Context, planmodifier.StringRequest, *stringplanmodifier.RequiresReplaceIfFuncResponse) {}
	_, s := throughJSON(fixture.Of(Outer(schema.StringAttribute{
		Optional: true, Computed: true, Default: stringdefault.StaticString("hunter2"),
		PlanModifiers: []planmodifier.String{
			stringplanmodifier.RequiresReplace(), stringplanmodifier.RequiresReplaceIfConfigured(), stringplanmodifier.RequiresReplaceIf(never, "", ""),
			stringplanmodifier.UseStateForUnknown(), struct{ planmodifier.String }{},
		},
	})))
	facts := s.Index()[finding.Owner{Kind: finding.Resource, Name: fixture.Thing}].Root.Child("outer").Facts
	want := []string{stock.RequiresReplace, stock.RequiresReplaceIfConfigured, stock.RequiresReplaceIf, stock.UseStateForUnknown, stock.Own}
	if !slices.Equal(facts.Modifiers, want) || facts.Default.Digest == "" || bytes.Contains(Must(json.Marshal(s)), []byte("hunter2")) {
		t.Errorf("got %+v", facts)
	}
}

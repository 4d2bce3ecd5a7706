package rules_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

// attributeOf returns an optional attribute of a type.
func attributeOf(t attr.Type) schema.Attribute {
	switch t := t.(type) {
	case types.ListType:
		return schema.ListAttribute{Optional: true, ElementType: t.ElemType}
	case types.SetType:
		return schema.SetAttribute{Optional: true, ElementType: t.ElemType}
	case types.MapType:
		return schema.MapAttribute{Optional: true, ElementType: t.ElemType}
	case types.ObjectType:
		return schema.ObjectAttribute{Optional: true, AttributeTypes: t.AttrTypes}
	}
	return map[attr.Type]schema.Attribute{
		types.StringType: OptionalString, types.BoolType: schema.BoolAttribute{Optional: true}, types.DynamicType: schema.DynamicAttribute{Optional: true},
		types.Int32Type: schema.Int32Attribute{Optional: true}, types.Int64Type: schema.Int64Attribute{Optional: true}, types.NumberType: schema.NumberAttribute{Optional: true},
		types.Float32Type: schema.Float32Attribute{Optional: true}, types.Float64Type: schema.Float64Attribute{Optional: true},
	}[t]
}

// retyped returns the upgrade in which "outer" gets another type.
func retyped(old, now attr.Type, stored string, unreadable bool, want string) upgrade {
	u := changed(strings.ReplaceAll(fmt.Sprint(old, " to ", now, ", holding ", stored), "basetypes.", ""), attributeOf(old), attributeOf(now), want)
	u.stored, u.unreadable = stored, unreadable
	return u
}

// atVersion1 returns a resource that has an upgrader if it is given a prior schema.
func atVersion1(prior Attrs) any {
	r := Outer(OptionalString)
	if r.Def.Version = 1; prior != nil {
		r.Upgraders = map[int64]resource.StateUpgrader{0: {PriorSchema: &schema.Schema{Attributes: prior}, StateUpgrader: func(ctx context.Context, _ resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			resp.Diagnostics = resp.State.Set(ctx, One[*string]{})
		}}}
	}
	return r
}

func identityOf(version int64, all map[string]identityschema.Attribute) any {
	return fixture.Identified{Resource: Outer(OptionalString), Identity: identityschema.Schema{Version: version, Attributes: all}}
}

// identifiedInRead sets its whole identity in Read, as most resources do.
type identifiedInRead struct{ fixture.Identified }

func (r identifiedInRead) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Identity.Raw = fixture.Sample("", r.Identity.Type().TerraformType(ctx), 0)
}

func typeChanges() []upgrade {
	text, truth, whole, dynamic := types.StringType, types.BoolType, types.Int64Type, types.DynamicType
	list, set, dictionary, object := types.ListType{ElemType: text}, types.SetType{ElemType: text}, types.MapType{ElemType: text}, Object(StringTypes("x"))
	inObject := func(t attr.Type) attr.Type { return Object(fixture.Attrs{"x": t}) }
	pair, wrapped := inObject(types.TupleType{ElemTypes: []attr.Type{text, text}}), `{"value": "a", "type": "string"}`
	return []upgrade{
		retyped(text, whole, `"a"`, true, strands), retyped(text, whole, `"007"`, false, strands),
		retyped(text, truth, `"yes"`, true, strands), retyped(text, truth, `"1"`, false, strands),
		retyped(whole, text, `1`, false, "").planned("outer = 1", noChanges), retyped(truth, text, `true`, false, ""),
		retyped(whole, truth, `2`, true, strands), retyped(truth, whole, `true`, true, strands),
		retyped(whole, types.Float64Type, `1`, false, ""), retyped(types.Float64Type, types.NumberType, `1.5`, false, ""),
		retyped(types.Float64Type, whole, `1.5`, false, strands).planned("outer = 1.5", "is not an integer"),
		retyped(whole, types.Int32Type, `1`, false, strands).rewritten("outer = 5000000000", "outer = 1", "cannot be represented as a 32-bit"),
		retyped(types.Float64Type, types.Float32Type, `1`, false, strands).rewritten("outer = 1e300", "outer = 1", "cannot be represented as a 32-bit"),
		retyped(types.NumberType, types.Float64Type, `1`, false, "warning stranded-state"),
		retyped(text, dynamic, `"a"`, true, strands).planned(`outer = "a"`, strandedState), retyped(dictionary, dynamic, `{}`, true, strands),
		retyped(dynamic, text, wrapped, true, strands), retyped(dynamic, list, wrapped, true, strands),
		retyped(dynamic, object, wrapped, false, strands).planned(`outer = { x = "a" }`, "will be updated in-place"),
		retyped(list, set, `["b", "a"]`, false, "warning stranded-state"),
		retyped(set, list, `["a"]`, false, "warning unexpected-diff").planned(`outer = ["b", "a"]`, "will be updated in-place"),
		retyped(pair, inObject(list), `{"x": ["a", "b"]}`, false, ""), retyped(inObject(list), pair, `{"x": ["a"]}`, true, strands),
		retyped(pair, inObject(types.TupleType{ElemTypes: []attr.Type{text}}), `{"x": ["a", "b"]}`, true, strands),
		retyped(list, dictionary, `[]`, true, strands), retyped(object, set, `{"x": "a"}`, true, strands),
		retyped(object, dictionary, `{"x": "a"}`, false, ""), retyped(dictionary, object, `{"x": "a", "y": "b"}`, false, strands).planned(`outer = { x = "a", y = "b" }`, noChanges),
		retyped(text, list, `"a"`, true, strands), retyped(text, list, `null`, false, strands), retyped(list, text, `["a"]`, true, strands),
		retyped(list, types.ListType{ElemType: whole}, `["a"]`, true, strands),
	}
}

func identityChanges() (all []upgrade) {
	type members = map[string]identityschema.Attribute
	id := identityschema.StringAttribute{RequiredForImport: true}
	one, two := members{"id": id}, members{"id": id, "region": id}
	for _, u := range []upgrade{
		{name: "identity attribute added", old: identityOf(0, one), now: identifiedInRead{identityOf(0, two).(fixture.Identified)}, want: strands, shows: "Unexpected Identity Change"},
		{name: "identity attribute removed", old: identityOf(0, two), now: identityOf(0, one), want: strands, shows: "failed to decode identity"},
		{name: "identity attribute retyped", old: identityOf(0, one), now: identityOf(0, members{"id": identityschema.Int64Attribute{RequiredForImport: true}}), want: strands, shows: "failed to decode identity"},
		{name: "identity version raised alone", old: identityOf(0, one), now: identityOf(1, one), want: "error missing-upgrader", shows: "Unable to Upgrade Resource Identity"},
		{name: "identity version lowered", old: identityOf(1, one), now: identityOf(0, one), want: strands, shows: "managed by newer provider version"},
		{name: "identity of version 1 dropped", old: identityOf(1, one), now: Outer(OptionalString), want: strands, shows: "managed by newer provider version"},
		{name: "identity introduced", old: Outer(OptionalString), now: identityOf(0, one)},
		{name: "identity dropped", old: identityOf(0, one), now: Outer(OptionalString), shows: noChanges},
	} {
		u.hcl, u.onlyTerraform = Either(u.shows != "", thing(""), ""), true
		all = append(all, u)
	}
	return all
}

func init() {
	proveUpgrades(slices.Concat(typeChanges(), identityChanges(), []upgrade{
		changed("list nesting to set", listOfPairs, setOfPairs, "warning stranded-state"),
		changed("single nesting to list", singlePair, listOfPairs, strands).rewritten(`outer = { first = "a" }`, `outer = [{ first = "a" }]`, strandedState),
		changed("map nesting to single", schema.MapNestedAttribute{Optional: true, NestedObject: listOfPairs.NestedObject}, singlePair, strands).planned(`outer = { a = { first = "1" } }`, noChanges),
		upgrade{name: "list block to single", old: blockOf(listBlock), now: blockOf(singleBlock), want: strands}.planned("", strandedState),
		changed("made write-only", OptionalString, schema.StringAttribute{Optional: true, WriteOnly: true}, strands).planned(`outer = "a"`, "for the write-only attribute"),
		changed("new write-only attribute", nil, schema.StringAttribute{Optional: true, WriteOnly: true}, ""),
		upgrade{name: "version lowered", old: atVersion1(nil), now: Outer(OptionalString), want: strands}.planned("", "managed by newer provider version"),
		upgrade{name: "version raised alone", old: Outer(OptionalString), now: atVersion1(nil), want: "error missing-upgrader"}.planned("", "Unable to Upgrade Resource State"),
		{name: "version began above 0", old: atVersion1(nil), now: atVersion1(nil)},
		{name: "upgrader dropped", old: atVersion1(Attrs{}), now: atVersion1(nil), want: "error missing-upgrader", stored: `"a"`, unreadable: true, shows: "Unable to Upgrade Resource State"},
		upgrade{name: "version raised with its upgrader", old: Outer(OptionalString), now: atVersion1(Attrs{"outer": OptionalString, "surplus": requiredString})}.planned("", noChanges),
		{name: "prior schema has another type", old: Outer(OptionalString), now: atVersion1(Attrs{"outer": singlePair}), want: strands, stored: `"a"`, unreadable: true},
		upgrade{name: "prior schema omits an attribute", old: Outer(OptionalString), now: atVersion1(Attrs{}), want: strands}.planned(`outer = "a"`, updated),
	}))
}

// drawType returns a type, and the JSON of values that between them show all that it can hold.
func drawType(r *rand.Rand, depth int) (attr.Type, []string) {
	if choice := r.IntN(8); choice >= 4 && depth > 0 {
		elem, values := drawType(r, depth-1)
		for i, v := range values {
			values[i] = fmt.Sprintf(Either(choice < 6, "[%s]", `{"x": %s}`), v)
		}
		return []attr.Type{types.ListType{ElemType: elem}, types.SetType{ElemType: elem}, types.MapType{ElemType: elem}, Object(fixture.Attrs{"x": elem})}[choice-4], values
	}
	choice := r.IntN(3)
	return []attr.Type{types.StringType, types.BoolType, types.Int64Type}[choice], [][]string{{`"a"`, `"1"`}, {"true"}, {"1", "7"}}[choice]
}

// The one exception is a loss of data, which the framework reads without an error.
func TestStateIsStrandedExactlyWhenTheFrameworkCannotReadIt(t *testing.T) {
	r, counts := rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	for range 2000 {
		old, values := drawType(r, 3)
		now, _ := drawType(r, 3)
		fails := slices.ContainsFunc(values, func(v string) bool {
			return drive.Run(t.Context(), Bare(fixture.Of(Outer(attributeOf(now)))), drive.Config{}, drive.Upgrade(0, `{"outer": `+v+`}`, "")) != nil
		})
		found := compareReleases(t.Context(), Outer(attributeOf(old)), Outer(attributeOf(now)))
		if counts[fails]++; fails != slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Summary == "Stored State Can No Longer Be Read" }) {
			t.Fatalf("from %v to %v, the framework's failing is %t, and we say %v", old, now, fails, found)
		}
	}
	if counts[true] < 100 || counts[false] < 100 {
		t.Errorf("the property is idle: %v", counts)
	}
}

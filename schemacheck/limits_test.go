package schemacheck_test

import (
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/bench"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

// hiding embeds an interface, which has no method that tells of members.
type hiding struct{ basetypes.ObjectTypable }

func pastTheLimits() map[string]schema.Schema {
	endless := attrs{}
	endless["again"] = schema.SingleNestedAttribute{Optional: true, Attributes: endless}

	wide := attrs{}
	for i := range 10_000 {
		wide[strconv.Itoa(i)] = schema.SingleNestedAttribute{Optional: true, Attributes: wide}
	}

	endlessTypes := fixture.Attrs{}
	endlessTypes["again"] = fixture.Object(endlessTypes)

	hiddenTypes, wrapper := fixture.Attrs{}, &hiding{}
	hiddenTypes["again"], wrapper.ObjectTypable = hiding{fixture.Object(hiddenTypes)}, wrapper

	doubled, doubledTypes := attrs{"leaf": optionalString}, members("leaf")
	for range 40 {
		a, t := schema.SingleNestedAttribute{Optional: true, Attributes: doubled}, types.ObjectType{AttrTypes: doubledTypes}
		doubled, doubledTypes = attrs{"left": a, "right": a}, fixture.Attrs{"left": t, "right": t}
	}
	return map[string]schema.Schema{
		"attributes that contain themselves": {Attributes: endless},
		"wide map that contains itself":      {Attributes: wide},
		"type that contains itself":          outer(pair(fixture.Object(endlessTypes))),
		"element type that contains itself":  outer(schema.ListAttribute{Optional: true, ElementType: fixture.Object(endlessTypes)}),
		"hidden type that contains itself":   outer(pair(hiding{fixture.Object(hiddenTypes)})),
		"type that embeds itself":            outer(pair(wrapper)),
		"attributes shared at 40 levels":     {Attributes: doubled},
		"types shared at 40 levels":          outer(pair(fixture.Object(doubledTypes))),
		"1,001 levels":                       bench.Deep(1001, true),
	}
}

func TestPastTheLimits(t *testing.T) {
	for name, s := range pastTheLimits() {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			diags := schemacheck.ValidateProvider(t.Context(), fixture.Of(fixture.Resource{Def: s}))
			runtime.ReadMemStats(&after)
			expect(t, diags, "Error uncheckable resource examplecloud_thing")
			expectIn(t, diags[0].Detail(), "more than")
			if used := after.TotalAlloc - before.TotalAlloc; used > 25e6 && !strings.Contains(name, "shared") || after.Sys-before.Sys > 1<<30 {
				t.Errorf("%d bytes were allocated", used)
			}
		})
	}
	s := pastTheLimits()["attributes that contain themselves"]
	expect(t, schemacheck.ValidateSchema(t.Context(), s), "Error uncheckable resource")
	expect(t, schemacheck.ValidateModel(t.Context(), s, struct{}{}), "Error uncheckable resource")
	if _, err := schemacheck.NewProtocol6WithError(fixture.Of(fixture.Resource{Def: s}))(); err == nil || !strings.Contains(err.Error(), "1,000 levels") {
		t.Errorf("the guard gives %v", err)
	}
}

func BenchmarkPastTheLimits(b *testing.B) {
	all := pastTheLimits()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				schemacheck.ValidateSchema(b.Context(), all[name])
			}
		})
	}
}

func TestWithinTheLimits(t *testing.T) {
	expect(t, schemacheck.ValidateSchema(t.Context(), bench.Deep(1000, true)))
	large := bench.Wide(150_000, true)
	delete(large.Attributes["wide"].(schema.SingleNestedAttribute).Attributes, "attribute_7")
	expect(t, schemacheck.ValidateSchema(t.Context(), large), "Error extra-attribute resource wide.attribute_7")
}

func TestMessagesStayShort(t *testing.T) {
	s := bench.Wide(10_000, true)
	wide := s.Attributes["wide"].(schema.SingleNestedAttribute)
	wide.Attributes["one_more"] = optionalString
	wide.CustomType.(fixture.ObjectType[fixture.Sound]).AttrTypes[strings.Repeat("long", 10_000)] = fixture.Object(members("a"))
	diags := schemacheck.ValidateSchema(t.Context(), s)
	if len(diags) != 2 {
		t.Fatalf("got %d findings", len(diags))
	}
	for _, d := range diags {
		if len(d.Detail()) > 2000 {
			t.Errorf("%s has %d bytes", d.Summary(), len(d.Detail()))
		}
	}
}

package rules_test

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func taking(variadic function.Parameter, parameters ...function.Parameter) any {
	return fixture.Of(fixture.Resource{}, fixture.Function{Result: "a", Def: function.Definition{Parameters: parameters, VariadicParameter: variadic, Return: function.StringReturn{}}})
}

func signatureChanges() []upgrade {
	text, whole := function.StringParameter{Name: "id"}, function.Int64Parameter{Name: "id"}
	more, call := function.StringParameter{Name: "more", AllowNullValue: true}, thing("")+`output "a" { value = provider::examplecloud::thing("a") }`
	object := func(lacksSecond bool) function.Parameter {
		return function.ObjectParameter{Name: "id", AttributeTypes: PairTypes(lacksSecond)}
	}
	return []upgrade{
		{name: "parameter added", old: taking(nil, text), now: taking(nil, text, more), want: breaks, hcl: call, shows: "Not enough function arguments"},
		{name: "parameter removed", old: taking(nil, text), now: taking(nil), want: breaks, hcl: call, shows: "Too many function arguments"},
		{name: "variadic parameter added", old: taking(nil, text), now: taking(more, text)},
		{name: "parameter made a string", old: taking(nil, whole), now: taking(nil, text)},
		{name: "parameter made a number", old: taking(nil, text), now: taking(nil, whole), want: "warning breaking-change", hcl: call, shows: "Invalid function argument"},
		{name: "function removed", old: taking(nil, text), now: fixture.Resource{}, want: breaks, hcl: call, shows: "Unknown provider function", onlyTerraform: true},
		{
			name: "parameter no longer takes null", old: taking(nil, more), now: taking(nil, text), want: breaks,
			hcl: strings.Replace(call, `thing("a")`, "thing(null)", 1), shows: "Invalid function argument",
			// OpenTofu 1.11 sends a null argument in a form that the framework cannot decode.
			onlyTerraform: true,
		},
		{
			name: "member added to a parameter", old: taking(nil, object(true)), now: taking(nil, object(false)), want: breaks,
			hcl: strings.Replace(call, `thing("a")`, `thing({ first = "a" })`, 1), shows: "Invalid function argument",
		},
	}
}

func init() {
	withID, replacingText := ResourceOf(Attrs{"id": computedString}), schema.StringAttribute{Optional: true, PlanModifiers: modifiers(replace)}
	replacingPair := func(child schema.Attribute) schema.Attribute {
		return schema.SingleNestedAttribute{Optional: true, Attributes: Attrs{"first": child, "second": OptionalString}, PlanModifiers: []planmodifier.Object{objectplanmodifier.RequiresReplace()}}
	}
	computedList, computedSet := schema.ListAttribute{Computed: true, ElementType: types.StringType}, schema.SetAttribute{Computed: true, ElementType: types.StringType}
	proveUpgrades(append(signatureChanges(), []upgrade{
		upgrade{name: "resource removed", old: fixture.Resource{}, now: fixture.Resource{Name: "examplecloud_other"}, want: breaks}.planned("", "Invalid resource type"),
		upgrade{name: "block to attribute", old: blockOf(listBlock), now: Outer(listOfPairs), want: breaks}.planned("outer {}", "Unsupported block type"),
		upgrade{name: "attribute to block", old: Outer(listOfPairs), now: blockOf(listBlock), want: breaks}.planned("outer = []", "Unsupported argument"),
		upgrade{name: "single block to attribute", old: blockOf(singleBlock), now: Outer(singlePair), want: breaks}.planned("outer {}", "Unsupported block type"),
		upgrade{name: "block removed", old: blockOf(listBlock), now: fixture.Resource{}, want: breaks}.planned("outer {}", "Unsupported block type"),
		{
			name: "computed attribute removed", old: Outer(computedString), now: fixture.Resource{}, want: breaks,
			hcl: thing("") + `output "a" { value = examplecloud_thing.a.outer }`, shows: "Unsupported attribute",
		},
		{
			name: "data source's argument has another type", old: fixture.Of(DataOf(Outer(OptionalString))), now: fixture.Of(DataOf(Outer(numbers))), want: breaks,
			hcl: `data "examplecloud_thing" "a" { outer = "a" }`, shows: "Incorrect attribute value type",
		},
		{
			name: "computed list made a set", old: Outer(computedList), now: Outer(computedSet), want: breaks,
			hcl: thing("") + `output "a" { value = examplecloud_thing.a.outer[0] }`, shows: "Invalid index",
		},
		{
			name: "computed set made a list", old: Outer(computedSet), now: Outer(computedList), want: breaks, hcl: thing(""),
			next: thing("") + `resource "terraform_data" "each" { for_each = examplecloud_thing.a.outer }`, shows: "Invalid for_each argument",
		},
		changed("object to nested attribute", attributeOf(Object(PairTypes(false))), singlePair, ""),
		changed("nested attribute to object", singlePair, attributeOf(Object(PairTypes(false))), breaks+"; "+breaks).planned(`outer = { first = "a" }`, "Incorrect attribute value type"),
		changed("attribute removed", OptionalString, nil, breaks).planned(`outer = "a"`, "Unsupported argument"),
		changed("deprecated attribute removed", schema.StringAttribute{Optional: true, DeprecationMessage: "Do not use it."}, nil, "warning breaking-change"),
		changed("nested attribute removed", singlePair, schema.SingleNestedAttribute{Optional: true, Attributes: Attrs{"first": OptionalString}}, breaks).planned(`outer = { second = "a" }`, noChanges),
		upgrade{name: "attribute renamed", old: Outer(OptionalString), now: ResourceOf(Attrs{"outer_name": OptionalString}), want: breaks}.planned(`outer = "a"`, "Unsupported argument"),
		changed("required nested attribute renamed", schema.SingleNestedAttribute{Optional: true, Attributes: Attrs{"label": requiredString}},
			schema.SingleNestedAttribute{Optional: true, Attributes: Attrs{"name": requiredString}}, breaks).planned(`outer = { label = "a" }`, `attribute "name" is required`),
		changed("required attribute added", nil, requiredString, breaks).planned("", "Missing required argument"),
		upgrade{name: "single block with a required attribute added", old: fixture.Resource{}, now: blockOf(schema.SingleNestedBlock{Attributes: Attrs{"first": requiredString}}), want: breaks}.
			planned("", "Missing Configuration for Required Attribute"),
		changed("member added to an object", attributeOf(Object(PairTypes(true))), attributeOf(Object(PairTypes(false))), breaks).planned(`outer = { first = "a" }`, "Incorrect attribute value type"),
		changed("required child added, as its parent becomes optional", schema.SingleNestedAttribute{Computed: true, Attributes: Attrs{"first": computedString}},
			schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: Attrs{"first": computedString, "second": requiredString}}, "").planned("", noChanges),
		changed("optional attribute added", nil, schema.StringAttribute{Optional: true, PlanModifiers: modifiers(replace)}, "").planned("", noChanges),
		{name: "optional block added", old: fixture.Resource{}, now: blockOf(listBlock)},
		changed("RequiresReplace added", OptionalString, replacingText, breaks).rewritten(`outer = "a"`, `outer = "b"`, replaced),
		changed("RequiresReplace added to a parent", singlePair, replacingPair(OptionalString), breaks).rewritten(`outer = { first = "a" }`, `outer = { first = "b" }`, replaced),
		changed("RequiresReplace moved to the parent", schema.SingleNestedAttribute{Optional: true, Attributes: Attrs{"first": replacingText, "second": replacingText}}, replacingPair(OptionalString), ""),
		changed("RequiresReplace repeated in a child", replacingPair(OptionalString), replacingPair(replacingText), ""),
		changed("RequiresReplace dropped", replacingText, OptionalString, ""),
		{
			name: "import removed", old: fixture.Importable{Resource: withID}, now: withID, want: breaks, hcl: "# Nothing yet.",
			next: thing("") + "import {\nto = examplecloud_thing.a\nid = \"one\"\n}", shows: "Resource Import Not Implemented",
		},
		{name: "import added", old: withID, now: fixture.Importable{Resource: withID}},
		changed("made required", OptionalString, requiredString, breaks).planned("", "Missing required argument"),
		changed("made read-only", OptionalString, schema.StringAttribute{Computed: true}, breaks).planned(`outer = "a"`, "Invalid Configuration for Read-Only Attribute"),
		{
			name: "made sensitive", old: Outer(OptionalString), now: Outer(schema.StringAttribute{Optional: true, Sensitive: true}), want: breaks,
			hcl: thing(`outer = "a"`) + `output "a" { value = examplecloud_thing.a.outer }`, shows: "Output refers to sensitive values",
		},
	}...))
}

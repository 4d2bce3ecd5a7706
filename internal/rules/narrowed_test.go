package rules_test

import (
	"regexp"

	"github.com/hashicorp/terraform-plugin-framework-validators/float64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/int64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/mapvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/resourcevalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func checkedString(all ...validator.String) schema.Attribute {
	return schema.StringAttribute{Optional: true, Validators: all}
}

// ownCheck is a validator of the provider's own.
type ownCheck struct{ validator.String }

func init() {
	const invalid = "Invalid Attribute Value"
	oneOf, between := stringvalidator.OneOf, stringvalidator.LengthBetween
	matching := func(pattern string) validator.String {
		return stringvalidator.RegexMatches(regexp.MustCompile(pattern), "")
	}
	whole := func(all ...validator.Int64) schema.Attribute {
		return schema.Int64Attribute{Optional: true, Validators: all}
	}
	ratio := func(all ...validator.Float64) schema.Attribute {
		return schema.Float64Attribute{Optional: true, Validators: all}
	}
	list := func(all ...validator.List) schema.Attribute {
		return schema.ListAttribute{Optional: true, ElementType: types.StringType, Validators: all}
	}
	tags := func(all ...validator.Map) schema.Attribute {
		return schema.MapAttribute{Optional: true, ElementType: types.StringType, Validators: all}
	}
	blocks := func(all ...validator.List) any {
		return blockOf(schema.ListNestedBlock{NestedObject: listBlock.NestedObject, Validators: all})
	}
	proveUpgrades([]upgrade{
		changed("OneOf narrowed", checkedString(oneOf("a", "b")), checkedString(oneOf("a")), breaks).planned(`outer = "b"`, invalid),
		changed("OneOf added", OptionalString, checkedString(oneOf("a")), breaks).planned(`outer = "aa"`, invalid),
		changed("OneOf made to mind the case", checkedString(stringvalidator.OneOfCaseInsensitive("a")), checkedString(oneOf("a")), breaks).planned(`outer = "A"`, invalid),
		changed("NoneOf added", OptionalString, checkedString(stringvalidator.NoneOf("root")), breaks).planned(`outer = "root"`, invalid),
		changed("length narrowed", checkedString(between(1, 5)), checkedString(between(1, 3)), breaks).planned(`outer = "aaaa"`, invalid),
		changed("length counted in bytes", checkedString(stringvalidator.UTF8LengthAtMost(2)), checkedString(stringvalidator.LengthAtMost(2)), breaks).planned(`outer = "éé"`, invalid),
		changed("empty string refused", OptionalString, checkedString(stringvalidator.LengthAtLeast(1)), breaks).planned(`outer = ""`, invalid),
		changed("pattern added", OptionalString, checkedString(matching("^[a-z]+$")), breaks).planned(`outer = "Other"`, invalid),
		changed("range narrowed", whole(int64validator.Between(0, 10)), whole(int64validator.AtLeast(1)), breaks).planned("outer = 0", invalid),
		changed("range of a float narrowed", ratio(float64validator.AtMost(0.9)), ratio(float64validator.AtMost(0.5)), breaks).planned("outer = 0.9", invalid),
		changed("size narrowed", list(listvalidator.SizeAtMost(3)), list(listvalidator.SizeAtMost(1)), breaks).planned(`outer = ["a", "b"]`, invalid),
		changed("elements narrowed", list(), list(listvalidator.ValueStringsAre(oneOf("a"))), breaks).planned(`outer = ["aa"]`, invalid),
		upgrade{name: "number of blocks narrowed", old: blocks(), now: blocks(listvalidator.SizeAtMost(1)), want: breaks}.planned("outer {}\nouter {}", invalid),
		{name: "validator added beside ValidateConfig", old: fixture.Validating{Resource: Outer(OptionalString)}, now: Outer(checkedString(oneOf("a"))), want: "warning breaking-change"},

		upgrade{name: "least number of blocks added", old: blocks(), now: blocks(listvalidator.SizeAtLeast(1))}.planned("", noChanges),
		changed("OneOf widened", checkedString(oneOf("a")), checkedString(oneOf("b", "a")), "").planned(`outer = "a"`, noChanges),
		changed("OneOf dropped", checkedString(oneOf("a")), OptionalString, ""),
		changed("length added, that OneOf implied", checkedString(oneOf("a", "bb")), checkedString(oneOf("a", "bb"), between(1, 2)), ""),
		changed("range spelled as two bounds", whole(int64validator.Between(1, 5)), whole(int64validator.All(int64validator.AtLeast(1), int64validator.AtMost(5))), ""),
		changed("range spelled as its values", whole(int64validator.Between(1, 2)), whole(int64validator.OneOf(1, 2)), ""),
		changed("pattern changed", checkedString(matching("^[a-z]*$")), checkedString(matching("^[a-b]+$")), ""),
		changed("own validator replaced", checkedString(ownCheck{oneOf("a")}), checkedString(oneOf("a")), ""),
		changed("alternative added", checkedString(oneOf("a")), checkedString(stringvalidator.Any(oneOf("a"), oneOf("b"))), ""),
		changed("alternatives merged", checkedString(stringvalidator.Any(oneOf("a"), oneOf("b"))), checkedString(oneOf("a", "b")), ""),
		changed("limit of the keys kept, as the values get none", tags(mapvalidator.KeysAre(between(1, 3))), tags(mapvalidator.KeysAre(between(1, 3)), mapvalidator.SizeAtLeast(0)), ""),
		changed("validator on a new attribute", nil, checkedString(oneOf("a")), ""),
	})
}

func init() {
	const invalid, both = "Invalid Attribute Combination", "name = \"a\"\nouter = \"b\""
	name, outer, extra := path.MatchRoot("name"), path.MatchRoot("outer"), path.MatchRoot("extra")
	with := func(first, second schema.Attribute, all ...resource.ConfigValidator) any {
		r := ResourceOf(Attrs{"name": first, "outer": second})
		r.Validators = all
		return r
	}
	withExtra := func(first schema.Attribute, all ...validator.String) any {
		return ResourceOf(Attrs{"name": first, "outer": checkedString(all...), "extra": OptionalString})
	}
	plain, conflicts := with(OptionalString, OptionalString), with(OptionalString, checkedString(stringvalidator.ConflictsWith(name)))
	inElements := func(all ...validator.String) schema.Attribute {
		return schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: Attrs{"first": OptionalString, "second": checkedString(all...)}}}
	}
	proveUpgrades([]upgrade{
		upgrade{name: "ConflictsWith added", old: plain, now: conflicts, want: breaks}.planned(both, invalid),
		upgrade{name: "ConflictsWith added on both sides", old: plain, want: breaks,
			now: with(checkedString(stringvalidator.ConflictsWith(outer)), checkedString(stringvalidator.ConflictsWith(name)))}.planned(both, invalid),
		upgrade{name: "conflict made ExactlyOneOf", old: conflicts, now: with(OptionalString, checkedString(stringvalidator.ExactlyOneOf(name))), want: breaks}.planned("", invalid),
		upgrade{name: "RequiredTogether added", old: plain, now: with(OptionalString, OptionalString, resourcevalidator.RequiredTogether(name, outer)), want: breaks}.planned(`name = "a"`, invalid),
		upgrade{name: "new attribute is also required", old: plain, now: withExtra(OptionalString, stringvalidator.AlsoRequires(extra)), want: breaks}.planned(`outer = "b"`, invalid),
		changed("conflict added in each element", inElements(), inElements(stringvalidator.ConflictsWith(path.MatchRelative().AtParent().AtName("first"))), breaks).
			planned(`outer = [{ first = "a", second = "b" }]`, invalid),
		upgrade{name: "block made required", old: blockOf(listBlock), want: breaks,
			now: blockOf(schema.ListNestedBlock{NestedObject: listBlock.NestedObject, Validators: []validator.List{listvalidator.IsRequired()}})}.planned("", "Invalid Block"),

		upgrade{name: "conflict with a new attribute", old: plain, now: withExtra(OptionalString, stringvalidator.ConflictsWith(extra))}.planned(both, noChanges),
		upgrade{name: "required attribute gets an alternative", old: with(OptionalString, requiredString), now: withExtra(OptionalString, stringvalidator.ExactlyOneOf(extra))}.planned(both, noChanges),
		{name: "conflict moved to the resource", old: conflicts, now: with(OptionalString, OptionalString, resourcevalidator.Conflicting(name, outer))},
		{name: "conflict dropped", old: conflicts, now: plain},
		{name: "required attribute is also required", old: with(requiredString, OptionalString), now: with(requiredString, checkedString(stringvalidator.AlsoRequires(name)))},
	})
}

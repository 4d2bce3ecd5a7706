package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"

	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

const drifts, updated = "warning unexpected-diff", "will be updated in-place"

var givenPair = schema.SingleNestedAttribute{Computed: true, Attributes: Attrs{"first": computedString}}

func openPair(first schema.Attribute, modifiers ...planmodifier.Object) schema.Attribute {
	return schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: Attrs{"first": first}, PlanModifiers: modifiers}
}

func init() {
	proveUpgrades([]upgrade{
		changed("new attribute with a default", nil, defaulting("a"), drifts).planned("", updated),
		changed("new default that replaces only if configured", nil, defaulting("a", stringplanmodifier.RequiresReplaceIfConfigured()), drifts).planned("", updated),
		changed("default changed", defaulting("a"), defaulting("b"), drifts),
		changed("default added", OptionalString, defaulting("b"), drifts),
		changed("default and Computed removed", defaulting("a"), OptionalString, drifts),
		changed("Computed removed", openString, OptionalString, drifts).planned("", updated),
		changed("Sensitive removed", schema.StringAttribute{Optional: true, Sensitive: true}, OptionalString, drifts).planned(`outer = "a"`, updated),
		changed("WriteOnly removed", schema.StringAttribute{Optional: true, WriteOnly: true}, OptionalString, drifts).planned(`outer = "a"`, updated),
		changed("computed nested attribute made optional, with a required child", givenPair, openPair(requiredString), drifts).planned("", updated),
		changed("computed nested attribute made optional, with computed children", givenPair, openPair(openString), "").planned("", noChanges),
		changed("computed object made a nested attribute", schema.ObjectAttribute{Optional: true, Computed: true, AttributeTypes: StringTypes("first")}, openPair(requiredString), drifts).planned("", updated),
		changed("default removed", defaulting("a"), openString, "").planned("", noChanges),
		changed("Computed added", OptionalString, openString, ""),
	})
}

package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"

	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func defaulting(text string, all ...planmodifier.String) schema.Attribute {
	return schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString(text), PlanModifiers: all}
}

const replaces, replaced = "error forced-replacement", "must be replaced"

func init() {
	proveUpgrades([]upgrade{
		changed("new attribute with a default that replaces", nil, defaulting("a", replace), replaces).planned("", replaced),
		changed("changed default that replaces", defaulting("a", replace), defaulting("b", replace), replaces).planned("", replaced),
		changed("dropped Computed that replaces", openString, schema.StringAttribute{Optional: true, PlanModifiers: modifiers(replace)}, replaces).planned("", replaced),
		upgrade{
			name: "new default beside an attribute that any update replaces", want: replaces, old: zoned(OptionalString, replace),
			now: ResourceOf(Attrs{"name": OptionalString, "outer": defaulting("a"), "zone": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: modifiers(replace)}}),
		}.planned("", replaced),
		changed("dropped WriteOnly that replaces", schema.StringAttribute{Optional: true, WriteOnly: true}, schema.StringAttribute{Optional: true, PlanModifiers: modifiers(replace)}, replaces).
			planned(`outer = "a"`, replaced),
		changed("computed nested attribute made optional, and replaces", givenPair, openPair(requiredString, objectplanmodifier.RequiresReplace()), replaces).planned("", replaced),
	})
}

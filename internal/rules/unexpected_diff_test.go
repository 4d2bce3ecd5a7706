package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"

	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

const drifts, updated = "warning unexpected-diff", "will be updated in-place"

func init() {
	proveUpgrades([]upgrade{
		changed("new attribute with a default", nil, defaulting("a"), drifts).planned("", updated),
		changed("new default that replaces only if configured", nil, defaulting("a", stringplanmodifier.RequiresReplaceIfConfigured()), drifts).planned("", updated),
		changed("default changed", defaulting("a"), defaulting("b"), drifts),
		changed("default added", OptionalString, defaulting("b"), drifts),
		changed("default and Computed removed", defaulting("a"), OptionalString, drifts),
		changed("Computed removed", openString, OptionalString, drifts).planned("", updated),
		changed("Sensitive removed", schema.StringAttribute{Optional: true, Sensitive: true}, OptionalString, drifts).planned(`outer = "a"`, updated),
		changed("default removed", defaulting("a"), openString, "").planned("", noChanges),
		changed("Computed added", OptionalString, openString, ""),
	})
}

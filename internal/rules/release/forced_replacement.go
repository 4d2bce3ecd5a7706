package release

import (
	"fmt"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// ForcedReplacement is the rule's ID.
const ForcedReplacement finding.Rule = "forced-replacement"

var forcedReplacementRule = rule.Rule{
	ID: ForcedReplacement, Runs: rule.Releases,
	Finds: "an upgrade that replaces a resource whose configuration did not change",
	Cases: driftCases,
	Doc: `
~~~go
// New since the release, at the same version:
"strict": schema.BoolAttribute{
	Optional: true, Computed: true, Default: booldefault.StaticBool(false),
	PlanModifiers: {boolplanmodifier.RequiresReplace()},
}
~~~

Old state holds null there, and the plan holds the default. That is a change, so the plan says ~must be replaced~. To fix it, raise the version and have the upgrader fill in the default.

The same comes of a default that is changed or added, and of each other change that gives an [unexpected-diff](#unexpected-diff). The ~RequiresReplace~ may be on the attribute, on one around it, or on any other computed attribute that [any update replaces](#plan-modifier).

It is a warning where the stored value may already be the planned one, where ~Read~ is seen to assign a new attribute, and where your own plan modifier or ~ModifyPlan~ may make up for it. A plan with ~-refresh=false~ skips ~Read~, and replaces the resource all the same.
`,
}

func (c *Comparison) forcedReplacements() {
	for _, ch := range c.changes {
		d := c.driftOf(ch)
		by := replacedBy(ch)
		if d.does == "" || by == nil {
			continue
		}
		severity := finding.ErrorUnless(d.unsure || c.Code.MayReplan(ch.after, ch.now) || slices.Contains(by.Facts.Modifiers, stock.Own))
		c.report(ch, ForcedReplacement, severity, finding.Message{
			Case:    d.form,
			Summary: "Upgrade Replaces the Resource",
			Problem: fmt.Sprintf("%s %s, and %s has RequiresReplace.", say.Subject(ch.after.Owner), d.does, say.At(by)),
			Effect:  d.who + ` get a plan that says "must be replaced", with no change to their configuration.`,
			Fix:     d.fix,
		}, d.was, d.is)
	}
}

// replacedBy returns the attribute that replaces the resource when the value at ch
// changes without being configured, or nil.
func replacedBy(ch change) *tree.Node {
	if ch.now == nil || ch.old != nil && ch.old.Flags().Sensitive && !ch.now.Flags().Sensitive && say.Shape(ch.old.Served()) == say.Shape(ch.now.Served()) {
		// A change of marks alone changes no value.
		return nil
	}
	for at := range ch.now.Lineage() {
		modifiers := at.Place().Facts.Modifiers
		if slices.Contains(modifiers, stock.RequiresReplace) || at != ch.now && slices.Contains(modifiers, stock.RequiresReplaceIfConfigured) {
			return at.Place()
		}
	}
	for i := range ch.after.Root.Children {
		if other := &ch.after.Root.Children[i]; live.ReplacesNeedlessly(ch.after, other) {
			return other
		}
	}
	return nil
}

package release

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// UnexpectedDiff is the rule's ID.
const UnexpectedDiff finding.Rule = "unexpected-diff"

var unexpectedDiffRule = rule.Rule{
	ID: UnexpectedDiff, Runs: rule.Releases,
	Finds: "an upgrade that plans an update",
	Cases: driftCases,
	Doc: `
~~~go
Default: int64default.StaticInt64(30) // released
Default: int64default.StaticInt64(60) // each resource that leaves it unset is updated
~~~

Users who changed nothing see ~will be updated in-place~. That comes of a default that is new or changed, of dropping ~Computed~, ~Sensitive~ or ~WriteOnly~, and of making a set a list. So it does of making a computed value an optional nested attribute, with a child that is not computed: Terraform takes the stored child for one that the user has removed. It is a warning, and for a new attribute that ~Read~ is seen to assign, a note. With ~RequiresReplace~ it is a [forced-replacement](#forced-replacement).
`,
}

// driftCases holds the cases of this rule and of forced-replacement.
var driftCases = []string{"new-with-default", "default-added", "default-changed", "computed-dropped", "sensitive-dropped", "set-to-list", "write-only-dropped", "no-longer-kept"}

// drift is how the plan comes to differ from old state, for a configuration that
// has not changed. The zero drift is none.
type drift struct {
	// form is the Case of its finding.
	form string
	// does completes a sentence about the resource, and who names the users that meet it.
	does, who, was, is, fix string
	// unsure is set if the stored or refreshed value may be the planned one.
	unsure bool
}

func (c *Comparison) driftOf(ch change) drift {
	if ch.now == nil || ch.in == nil || ch.renamed() || !ch.readsOldState() || ch.after.Owner.Schema != "" || c.stranded[ch.now] || !ch.in.Configurable() {
		return drift{}
	}
	const unset = "Users who leave it unset"
	now, name := ch.now.Facts, say.At(ch.now)
	hasDefault := now.Default != nil && !now.Default.Null
	upgrade := fmt.Sprintf("Raise the schema's Version, and have the upgrader for version %d fill in the default.", ch.before.Version)
	if ch.old == nil {
		if !hasDefault {
			return drift{}
		}
		return drift{"new-with-default", "adds " + name + " with a default, where state from " + c.name() + " holds null", unset, "absent", describe(ch.now), upgrade, c.Code != nil && c.Code.Refreshed[ch.now]}
	}
	old := ch.old.Facts
	d := drift{who: unset, was: describe(ch.old), is: describe(ch.now)}
	switch {
	case ch.old.Served().Kind == tree.Set && ch.now.Served().Kind == tree.List && ch.now.Configurable():
		d.form = "set-to-list"
		d.does, d.who, d.fix, d.unsure = "makes the set "+name+" a list, which reads the stored elements in sorted order", "Users who wrote them in another order", "Keep it a set.", true
	case old.WriteOnly && !now.WriteOnly && !ch.wasIn.Flags().WriteOnly:
		d.form, d.who = "write-only-dropped", "Users who set it"
		d.does, d.fix = "drops WriteOnly from "+name+", so its value differs from the null that "+c.name()+" stored", "Keep it WriteOnly, and add a new attribute beside it."
	case takenForRemoved(ch) != nil:
		d.form, d.unsure = "no-longer-kept", len(now.Modifiers) > 0 && !slices.Equal(now.Modifiers, []string{stock.RequiresReplace})
		d.does = "makes " + name + " an optional nested attribute in which " + say.At(takenForRemoved(ch)) + " is not computed, so Terraform no longer keeps the value that " + c.name() + " computed"
		d.fix = "Make each attribute in it Computed, and Optional in place of Required."
	case old.Required || old.ComputedOnly() && !hasDefault && !now.Optional:
	case old.Computed && !now.Computed && now.Optional && (old.Default == nil || !old.Default.Null):
		d.form = "computed-dropped"
		d.does, d.fix = "drops Computed from "+name+", so the value that "+c.name()+" stored is planned as null", "Keep it Computed."
	case !hasDefault || c.Partial:
	case old.Default == nil || old.Default.Null:
		d.form = "default-added"
		d.does, d.fix, d.unsure = "gives "+name+" a default, which it lacked in "+c.name(), upgrade, old.Computed && old.Default == nil || c.Code != nil && c.Code.Refreshed[ch.now]
	case old.Default.Digest != now.Default.Digest && old.Default.Digest != "" && now.Default.Digest != "":
		d.form = "default-changed"
		d.does, d.is, d.fix = "changes the default of "+name, strings.Replace(d.is, "a default", "another default", 1), "Keep the old default, or keep the change for a major release."
	}
	if d.does == "" && old.Sensitive && !now.Sensitive {
		d.form = "sensitive-dropped"
		d.does, d.who, d.fix = "no longer marks "+name+" as sensitive", "All users", "Keep it Sensitive, or tell users to expect the update."
	}
	return d
}

// takenForRemoved returns an attribute, in an optional and computed nested one, that is not computed
// now and that the release could compute. Terraform keeps no unset value that has such a one set.
func takenForRemoved(ch change) (found *tree.Node) {
	old, now := ch.old, ch.now
	if now.Role != tree.Nested || !now.Flags().Optional || !now.Flags().Computed || now.Facts.Default != nil || !old.Flags().Computed {
		return nil
	}
	for _, inner := range changesBetween(&snapshot.Schema{Root: old}, &snapshot.Schema{Root: now}) {
		if !inner.kept() || inner.now == now || inner.now.IsType() || !inner.now.IsNamed() || inner.now.Flags().Computed {
			continue
		}
		if old.Role != tree.Nested || !old.Flags().Optional || inner.old.Flags().Computed && inner.now.Flags().Required {
			found = cmp.Or(found, inner.now)
		}
	}
	return found
}

func (c *Comparison) unexpectedDiffs() {
	for _, ch := range c.changes {
		d := c.driftOf(ch)
		if d.does == "" || replacedBy(ch) != nil {
			continue
		}
		severity := finding.Warning
		if d.unsure && ch.old == nil {
			severity = finding.Note
		}
		c.report(ch, UnexpectedDiff, severity, finding.Message{
			Case:    d.form,
			Summary: "Upgrade Plans an Update",
			Problem: say.Subject(ch.after.Owner) + " " + d.does + ".",
			Effect:  d.who + ` may get a plan that says "will be updated in-place", with no change to their configuration.`,
			Fix:     d.fix,
		}, d.was, d.is)
	}
}

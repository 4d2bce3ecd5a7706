package release

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// removedImport finds a resource that can no longer be imported.
func (c *Comparison) removedImport(root change) {
	if !root.before.Importable || root.after.Importable {
		return
	}
	c.report(root, BreakingChange, finding.ErrorUnless(root.before.Deprecated), finding.Message{
		Case:    "import-removed",
		Summary: "Import Is Removed",
		Problem: fmt.Sprintf("%s has no ImportState method, which it had in %s.", say.Subject(root.after.Owner), c.name()),
		Effect:  `An import block, or terraform import, fails with "Resource Import Not Implemented".`,
		Fix:     "Keep the method, with the signature of resource.ResourceWithImportState." + inMajor,
	}, "importable", "not importable")
}

// addedReplacement finds an attribute whose change was made in place, and now replaces the resource.
func (c *Comparison) addedReplacement(ch change) {
	i := slices.IndexFunc(ch.now.Facts.Modifiers, func(name string) bool {
		return name == stock.RequiresReplace || name == stock.RequiresReplaceIfConfigured
	})
	if i < 0 || ch.after.Owner.Kind != finding.Resource || slices.ContainsFunc(c.found, func(f finding.Finding) bool {
		// The upgrade itself replaces it, which is worse.
		return f.Rule == ForcedReplacement && f.Owner == ch.after.Owner && slices.Equal(f.Path, ch.now.Path())
	}) {
		return
	}
	// What an own modifier or a condition decided cannot be compared.
	inPlace := slices.DeleteFunc(ch.before.Changeable(func(n *tree.Node) bool {
		return ch.before.HasOneValue(n) || slices.ContainsFunc(n.Facts.Modifiers, func(name string) bool { return name == stock.Own || strings.HasPrefix(name, stock.RequiresReplace) })
	}), func(n *tree.Node) bool { return !slices.Contains(slices.Collect(n.Lineage()), ch.old) })
	if len(inPlace) == 0 {
		return
	}
	m := finding.Message{
		Case:    "replaces",
		Summary: "A Change Now Replaces the Resource",
		Problem: fmt.Sprintf("%s gives %s the %s plan modifier, which it lacked in %s.", say.Subject(ch.after.Owner), say.At(ch.now), ch.now.Facts.Modifiers[i], c.name()),
		Effect:  `A change of it was planned in place. Now the resource "must be replaced", and so is destroyed.`,
		Fix:     "Make the change in Update, or tell users of the replacement and accept this finding.",
	}
	severity := finding.Error
	if c.OldCode != nil && c.OldCode(ch.before).NeverChanges(ch.old) {
		severity, m.Effect = finding.Warning, m.Effect+" The release's Update refused that change or never sent the value, so this is likely a fix."
	}
	c.report(ch, BreakingChange, severity, m, "changes in place", "replaces")
}

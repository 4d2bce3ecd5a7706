package release

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/code"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// nullInRelease is the case of a null that only state from the release holds.
const nullInRelease = "null-in-release"

// nullsInOldState finds the reads of state that meet an attribute which the
// release did not have.
func (c *Comparison) nullsInOldState() {
	added := map[*tree.Node]bool{}
	for _, ch := range c.changes {
		if (ch.old == nil || ch.renamed()) && ch.readsOldState() {
			added[ch.now] = true
		}
	}
	if c.Code == nil || len(added) == 0 {
		return
	}
	for _, call := range c.Code.StateReads {
		for _, f := range code.Conversion(c.Code.Framework, call.Conversion, func(n *tree.Node) []model.Need {
			if !added[n] || call.AllowsNull || call.NotNull[n] {
				return nil
			}
			return []model.Need{{When: "in state from " + c.name() + ", which did not have it", Severity: finding.Error}}
		}) {
			if f.Rule == model.ModelNull {
				f.Case = nullInRelease
				c.found = append(c.found, f)
			}
		}
	}
}

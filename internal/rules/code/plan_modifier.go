package code

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// needlessReplacements finds what the provider's own planning leaves unknown under RequiresReplace.
func needlessReplacements(e trace.Plan) (found []finding.Finding) {
	e.Schema.Root.Each(func(n *tree.Node) {
		if !live.ReplacesIfUnknown(e.Schema, n) {
			return
		}
		if v := e.Judge(e.Unknown(n)); v.Certainty != interp.Never {
			m := live.NeedlessReplacement(e.Schema.Owner, n)
			v.Witness = slices.DeleteFunc(v.Witness, func(c trace.Choice) bool { return c.Node == n })
			severity := explain(&m, v, finding.Note)
			f := m.Finding(e.Schema.Owner, live.PlanModifier, n.Path(), severity)
			f.Hint = finding.Hint{Field: "PlanModifiers", Entry: slices.Index(n.Facts.Modifiers, stock.RequiresReplace) + 1}
			found = append(found, f)
		}
	})
	return found
}

// Beside returns the findings on the code with those on the schemas, corrected by what the
// code shows of the plan modifiers.
func (s *Seen) Beside(onSchemas []finding.Finding, facts *usage.Code) []finding.Finding {
	found := slices.DeleteFunc(slices.Clone(onSchemas), func(f finding.Finding) bool {
		return f.Rule == live.PlanModifier && f.Case == live.NeedlessReplace && slices.Contains(s.planned, f.Owner)
	})
	found = append(found, s.findings()...)
	for i := range found {
		switch f, replanned := &found[i], facts.Replanned[found[i].Owner]; {
		case f.Rule != live.PlanModifier:
		case f.Case == live.NeedlessReplace && facts.NeverUpdates[f.Owner]:
			f.Severity = finding.Note
			f.Effect += " Its Update makes no change, so that may be meant."
		case f.Case == live.PlansNull && replanned != nil && !replanned[""] && !replanned[f.Path[0]]:
			f.Severity = finding.Warning
		}
	}
	return found
}

package code

import (
	"fmt"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// UnknownAfterApply is the rule's ID.
const UnknownAfterApply finding.Rule = "unknown-after-apply"

var unknownAfterApplyRule = rule.Rule{
	ID: UnknownAfterApply, Runs: rule.Source,
	Finds: "a computed attribute that Create or Update leaves unknown",
	Cases: []string{"create", "update"},
	Doc: `
~~~go
req.Plan.Get(ctx, &plan)
plan.ID = types.StringValue(created.ID) // the fix
resp.State.Set(ctx, plan)
~~~

The plan holds an unknown for each computed attribute that is not configured and has no default. If it reaches the state, users see ~Provider returned invalid result object after apply~, once the work is done. In ~Update~, an attribute with ~UseStateForUnknown~ is known.

It is an error if that happens on every path, or if the configuration alone decides it, and otherwise a note. The rule is silent where your own plan modifier or ~ModifyPlan~ may set the attribute, and for an ~Update~ that can never run.
`,
}

func unknownsAfterApply(seen *usage.Code) (found []finding.Finding) {
	for _, u := range seen.Unknowns {
		when := ""
		if u.Place.Flags().Optional {
			when = ", when a user leaves it unset"
		}
		m := finding.Message{
			Case:    strings.ToLower(string(u.Operation)),
			Summary: "Computed Attribute Is Left Unknown",
			Problem: fmt.Sprintf("%s saves %s as the plan had it, in %s. It is computed, so it is still unknown there%s.", say.Subject(u.Owner), say.At(u.Place), u.Operation, when),
			Effect:  `The apply fails with "Provider returned invalid result object after apply", after the work is done.`,
			Fix:     "Assign it on every path before the state is set, as a null if there is no value.",
		}
		if u.Operation == usage.Update {
			m.Fix += " If an update never changes it, give it the UseStateForUnknown plan modifier."
		}
		severity := finding.Error
		if !u.Certain {
			severity, m.Effect = finding.Note, m.Effect+onSomeBranch
		}
		f := m.Finding(u.Owner, UnknownAfterApply, u.Place.Path(), severity)
		f.Hint.Declared = u.Place.Path()
		f.Cause = fmt.Sprint(u.Position, u.Operation, u.Place.Path())
		if u.Position.File == "" {
			f.Cause = fmt.Sprint(u.Owner, u.Operation, u.Place.Path())
		}
		u.Dropped = false
		found = append(found, atCall(f, u.Site, ""))
	}
	return found
}

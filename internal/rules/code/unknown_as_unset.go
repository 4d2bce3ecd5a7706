package code

import (
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// UnknownAsUnset is the rule's ID.
const UnknownAsUnset finding.Rule = "unknown-as-unset"

var unknownAsUnsetRule = rule.Rule{
	ID: UnknownAsUnset, Runs: rule.Source,
	Finds: "an unknown that is taken for an unset or empty value",
	Cases: []string{"refused", "sent"},
	Doc: `
~~~go
if config.Region.ValueString() == "" { // faulty
if !config.Region.IsUnknown() && config.Region.ValueString() == "" { // fixed
	resp.Diagnostics.AddError("A region is needed", "")
}
~~~

A variable is unknown during ~terraform validate~, and so is what another resource computes. Its ~ValueString~ or the like is the zero value, and its ~Elements~ is empty. So a valid configuration is refused.

| Fault | Verdict |
|---|---|
| Your own validator or ~ValidateConfig~ gives an error for an unknown, and none for some value that it may get | error |
| Your own plan modifier or ~ModifyPlan~ does so | warning |
| ~Update~ gives the client a computed attribute from the plan, such as ~id~, that is always unknown there. The API then says that ~there is no such object~, or the like | error |

An error that only an unknown gets is meant to refuse that, and is silent.
`,
}

// refusedUnknowns finds the errors that an unknown gets only because it looks unset or empty.
func refusedUnknowns(e trace.Verdicts) (found []finding.Finding) {
	for _, c := range e.Complaints {
		unknowns := e.Unknowns(c)
		if len(unknowns) == 0 || e.NeedsAnUnknown(c) {
			continue
		}
		for _, n := range unknowns {
			if v := e.IsAvertedByKnowing(c, n); v.Certainty == interp.Certain {
				found = append(found, refusedUnknown(e, c, n, v))
			}
		}
	}
	return found
}

func refusedUnknown(e trace.Verdicts, c trace.Complaint, n *tree.Node, v trace.Verdict) finding.Finding {
	m := finding.Message{
		Case:    "refused",
		Summary: "Unknown Is Taken for Unset",
		Problem: fmt.Sprintf("%s gives this error while %s is not known yet, though its value may turn out to be right.", say.Subject(e.Schema.Owner), say.Place(n)),
		Effect:  "Users who set it from a variable or another resource get it, already in terraform validate.",
		Fix:     "Skip the check if IsUnknown() holds for it. Terraform validates again once it is known.",
	}
	if e.Operation == lifecycle.Plan {
		m.Effect = "Users who set it from a resource that is not applied yet get it in the plan."
		m.Fix = "Skip the check if IsUnknown() holds for it. Terraform plans again once it is known."
	}
	v.Witness = withoutLineage(v.Witness, n)
	severity := explain(&m, v, finding.Note).AtMost(finding.ErrorUnless(e.Operation == lifecycle.Plan))
	f := m.Finding(e.Schema.Owner, UnknownAsUnset, n.Path(), severity)
	f.Position, f.Cause, f.Hint.Declared = c.Position, c.Position.String(), n.Path()
	return f
}

// sentUnknowns finds a computed attribute that Update takes from the plan, and gives to the API.
func sentUnknowns(e trace.Content) []finding.Finding {
	if !e.Updates || e.Node.Parent.Parent != nil || e.Node.Kind.HasMembers() || e.OnSomeBranch || !e.Succeeds() ||
		e.Judge(interp.Negate(e.Unknown)).Certainty != interp.Never {
		return nil
	}
	sink := e.Sink()
	if sink.Kind != trace.Request {
		return nil
	}
	f := finding.Message{
		Case:    "sent",
		Summary: "Update Sends an Unknown",
		Problem: fmt.Sprintf("%s takes %s from the plan in Update, and gives it to a call. It is computed, so it is unknown there.", say.Subject(e.Owner), say.At(e.Node)),
		Effect:  "The call gets the zero value in its place.",
		Fix:     "Take it from req.State, or give it the UseStateForUnknown plan modifier.",
	}.Finding(e.Owner, UnknownAsUnset, e.Node.Path(), finding.Error)
	f.Position, f.Cause, f.Hint.Declared = e.Position, fmt.Sprint(e.Owner, e.Node.Name), e.Node.Path()
	if at := e.Locate(sink.Pos); at.Line != f.Position.Line {
		f.Related = []finding.Place{{Position: at, Note: "it is sent here"}}
	}
	return []finding.Finding{f}
}

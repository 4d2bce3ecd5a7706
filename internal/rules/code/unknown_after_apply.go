package code

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// UnknownAfterApply is the rule's ID.
const UnknownAfterApply finding.Rule = "unknown-after-apply"

var unknownAfterApplyRule = rule.Rule{
	ID: UnknownAfterApply, Runs: rule.Source,
	Finds: "an unknown that an operation saves",
	Cases: []string{"create", "update", "written", "failed"},
	Doc: `
~~~go
req.Plan.Get(ctx, &plan)
plan.ID = types.StringValue(created.ID) // the fix
resp.State.Set(ctx, plan)
~~~

An unknown that the code makes itself, such as ~types.StringUnknown()~, may not be saved either. From ~Read~, Terraform says ~Provider produced invalid object~. That is a warning where it takes some answer from the API.

The plan holds an unknown for each computed attribute that is not configured and has no default. If it reaches the state, users see ~Provider returned invalid result object after apply~, once the work is done. In ~Update~, an attribute with ~UseStateForUnknown~ is known.

It is an error if that happens on every path, or if the configuration alone decides it. It is a warning if it takes a call that fails, after which the code carries on, and otherwise a note. So is a plan that is saved early, with its unknowns, before a step that can fail: users get this error beside yours.

Your own plan modifiers and ~ModifyPlan~ are interpreted first, so what they plan counts. The rule is silent for an ~Update~ that may never run.
`,
}

const applyFails = `The apply fails with "Provider returned invalid result object after apply", after the work is done.`

// leftUnknown finds the outermost unknowns in what an operation saves.
func leftUnknown(e trace.Return) (found []finding.Finding) {
	var visit func(p trace.Part)
	visit = func(p trace.Part) {
		if !slices.ContainsFunc(p.All(), func(h trace.Held) bool {
			return h.Input == nil || h.Input.Source == lifecycle.Planned && !h.From.IsType()
		}) {
			return
		}
		if f, ok := savedOnPurpose(e, p); ok {
			if found = append(found, f); f.Severity == finding.Error {
				return
			}
		}
		unknown, site := p.Where(unknownAsPlanned)
		v := e.Judge(unknown)
		if e.Operation == lifecycle.Update && len(e.Changeable) == 1 && e.Changeable[0] == p.Node {
			// To leave it unset is no change, and there is nothing else to change.
			return
		}
		if v.Certainty == interp.Certain || v.AfterFailure || v.Certainty > interp.Never && p.Node.Parent == e.Schema.Root {
			found = append(found, savedAsPlanned(e, p.Node, site, v))
		}
		if v.Certainty == interp.Certain || v.AfterFailure {
			return
		}
		for i := range p.Node.Children {
			if child := &p.Node.Children[i]; child.Kind != tree.Missing {
				visit(p.Child(child))
			}
		}
	}
	visit(e.State)
	return found
}

// unknownAsPlanned returns the condition that h is one of the plan's own unknowns.
func unknownAsPlanned(h trace.Held) interp.Value {
	if h.Input == nil || h.Input.Unknown(h.From) != lifecycle.Unset {
		return interp.Bool(false)
	}
	return h.Unknown
}

func savedAsPlanned(e trace.Return, n *tree.Node, site usage.Site, v trace.Verdict) finding.Finding {
	when := ""
	if n.Flags().Optional {
		when = ", when a user leaves it unset"
	}
	m := finding.Message{
		Case:    strings.ToLower(e.Method),
		Summary: "Computed Attribute Is Left Unknown",
		Problem: fmt.Sprintf("%s saves %s as the plan had it, in %s. It is computed, so it is still unknown there%s.", say.Subject(site.Owner), say.At(n), e.Method, when),
		Effect:  applyFails,
		Fix:     "Assign it on every path before the state is set, as a null if there is no value.",
	}
	if e.Operation == lifecycle.Update && len(e.Changeable) > 0 && !e.Schema.CanUpdate() {
		m.Rows = []finding.Row{{Label: "updated for", Text: "a change of " + say.QuotePath(e.Changeable[0].Path()[:1])}}
	}
	if e.Operation == lifecycle.Update {
		m.Fix += " If an update never changes it, give it the UseStateForUnknown plan modifier."
	}
	v.Witness = slices.DeleteFunc(v.Witness, func(c trace.Choice) bool { return c.Node == n })
	severity := explain(&m, v, finding.Note)
	f := m.Finding(site.Owner, UnknownAfterApply, n.Path(), severity)
	f.Hint.Declared = n.Path()
	f.Cause = fmt.Sprint(site.Position, e.Method, n.Path())
	if v.AfterFailure {
		// To stop after that call would cure them all.
		f.Cause = fmt.Sprint(site.Owner, e.Method)
	} else if site.Position.File == "" {
		f.Cause = fmt.Sprint(site.Owner, e.Method, n.Path())
	}
	// The verdict has weighed the path, and it is not the call that fails.
	site.Dropped, site.OnSomeBranch = false, false
	return atCall(f, site, "")
}

// savedOnPurpose finds an unknown that the code makes itself.
func savedOnPurpose(e trace.Return, p trace.Part) (_ finding.Finding, ok bool) {
	for _, made := range p.All() {
		if made.Input != nil || !made.Made.IsValid() || made.Unknown != interp.Bool(true) {
			continue
		}
		unknown, site := p.Where(func(h trace.Held) interp.Value { return interp.Bool(h == made) })
		v := e.Judge(unknown)
		// Code that makes an unknown on purpose expects to get there.
		if v.Certainty < interp.Likely && e.JudgeWhere(unknown, interp.Bool(true)).Certainty != interp.Certain {
			continue
		}
		m := finding.Message{
			Case:    "written",
			Summary: "Unknown Value Is Saved",
			Problem: fmt.Sprintf("%s saves an unknown for %s, in %s. Only a plan may hold one.", say.Subject(site.Owner), say.At(p.Node), e.Method),
			Effect:  applyFails,
			Fix:     "Use " + nullOf(p.Node) + " where there is no value.",
		}
		if e.Method == "Read" {
			m.Effect = `Terraform fails with "Provider produced invalid object".`
		}
		severity := explain(&m, v, finding.Warning)
		f := m.Finding(site.Owner, UnknownAfterApply, p.Node.Path(), severity)
		f.Position, f.Hint.Declared = e.Locate(made.Made), p.Node.Path()
		site.Dropped, site.OnSomeBranch = false, false
		return atCall(f, site, "it is saved here"), true
	}
	return finding.Finding{}, false
}

// savedBeforeFailing finds the unknowns that an early save leaves behind, when a later step fails.
func savedBeforeFailing(e trace.Failure) []finding.Finding {
	var left []*tree.Node
	var site usage.Site
	for i := range e.Schema.Root.Children {
		n := &e.Schema.Root.Children[i]
		if unknown, by := e.State.Child(n).Where(unknownAsPlanned); e.Judge(unknown).Certainty == interp.Certain {
			left, site = append(left, n), by
		}
	}
	if left == nil {
		return nil
	}
	f := finding.Message{
		Case:    "failed",
		Summary: "Unknowns Are Saved Before a Step That Can Fail",
		Problem: fmt.Sprintf("%s saves its plan early in %s, with some attributes still unknown.", say.Subject(site.Owner), e.Method),
		Rows:    []finding.Row{{Label: "unknown", Text: say.Enumerate(len(left), func(i int) string { return say.At(left[i]) })}},
		Effect:  `If a later step fails, users get "Provider returned invalid result object after apply" beside your error, and are told to report a bug.`,
		Fix:     "Set those to null before this call, or save only the ID here, with SetAttribute.",
	}.Finding(site.Owner, UnknownAfterApply, nil, finding.Warning)
	f.Cause = fmt.Sprint(site.Owner, e.Method)
	f.Variant, f.Related = e.Method, []finding.Place{{Position: e.At, Note: "a later step fails here"}}
	site.Dropped, site.OnSomeBranch = false, false
	return []finding.Finding{atCall(f, site, "")}
}

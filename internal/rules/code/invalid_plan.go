package code

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// InvalidPlan is the rule's ID.
const InvalidPlan finding.Rule = "invalid-plan"

var invalidPlanRule = rule.Rule{
	ID: InvalidPlan, Runs: rule.Source,
	Finds: "a plan modifier or ModifyPlan that plans what Terraform refuses",
	Cases: []string{"unset", "configured", "unknown", "changing"},
	Doc: `
~~~go
resp.PlanValue = types.StringValue(strings.ToLower(req.PlanValue.ValueString())) // faulty

if strings.EqualFold(req.PlanValue.ValueString(), req.StateValue.ValueString()) { // fixed
	resp.PlanValue = req.StateValue
}
~~~

A configured attribute must be planned as it is written, or as the state has it. One that is unset must stay null, unless it is computed. Otherwise users see ~Provider produced invalid plan~.

| Planned | Verdict |
|---|---|
| a value for an unset attribute that is not computed | error |
| a constant, a null or an unknown for a configured attribute | error; a warning for a constant on a branch that the source does not decide |
| a constant or a null for an attribute that is set from something unknown | error |
| a configured string, through ~strings.ToLower~, a trim or the like | warning |
| the clock, or a random value. Terraform plans again in the apply, and says ~Provider produced inconsistent final plan~. | warning |

It is silent inside a nested set, which Terraform does not check, and where a validator may leave a rewrite nothing to change.
`,
}

// replanning is what the provider's own code plans for one attribute or block.
type replanning struct {
	trace.Replan
	trace.Setting
	part trace.Part
}

func invalidPlans(e trace.Replan) (found []finding.Finding) {
	if e.Schema.Owner.Kind != finding.Resource || !e.Succeeds() {
		return nil
	}
	var visit func(p trace.Part)
	visit = func(p trace.Part) {
		n := p.Node
		if !slices.ContainsFunc(p.All(), func(h trace.Held) bool { return h.From != n || h.Input.Source == lifecycle.State }) {
			return
		}
		if n.IsNamed() {
			r := replanning{e, e.Setting(n), p}
			for _, check := range []func() []finding.Finding{r.valueForUnset, r.otherForConfigured, r.valueForUnknown, r.changingValue} {
				if own := check(); own != nil {
					found = append(found, own...)
					return
				}
			}
		}
		for i := 0; i < len(n.Children) && !n.IsPlain(); i++ {
			visit(p.Child(&n.Children[i]))
		}
	}
	visit(e.Planned)
	return found
}

func (r replanning) isChecked() bool {
	n := r.part.Node
	return n.Configurable() && !n.Flags().WriteOnly && !slices.ContainsFunc(slices.Collect(n.Holder().Lineage()), func(at *tree.Node) bool { return at.Kind == tree.Set })
}

const planRefused = `The plan fails with "Provider produced invalid plan".`

func (r replanning) finding(m finding.Message, severity finding.Severity, where interp.Value, test func(trace.Held) interp.Value) []finding.Finding {
	n := r.part.Node
	f := m.Finding(r.Schema.Owner, InvalidPlan, n.Path(), severity)
	_, site := r.part.Where(test)
	if f.Position = cmp.Or(assignment(r.Scene, r.part, where, test), site.Position); f.Position.File == "" {
		f.Hint.Field = "PlanModifiers"
	} else {
		f.Hint.Declared, f.Cause = n.Path(), f.Position.String()
	}
	return []finding.Finding{f}
}

func (r replanning) valueForUnset() []finding.Finding {
	n := r.part.Node
	if !r.isChecked() || !lifecycle.CanBeUnset(n) || n.Flags().Computed || isListOfBlocks(n) {
		return nil
	}
	isValue := func(h trace.Held) interp.Value {
		return interp.And(interp.Bool(h.Input == nil || h.Input.Source == lifecycle.State), interp.Negate(h.Null))
	}
	v := r.JudgeWhere(r.Within, interp.And(r.Unset, always(r.part, isValue)))
	if v.Certainty != interp.Certain {
		return nil
	}
	m := finding.Message{
		Case:    "unset",
		Summary: "Plan Has a Value for an Unset Attribute",
		Problem: fmt.Sprintf("%s plans a value for %s when it is unset, though it is not computed.", say.Subject(r.Schema.Owner), say.At(n)),
		Effect:  planRefused,
		Fix:     "Make it Computed too, or leave it null in the plan.",
	}
	v.Witness = withoutLineage(v.Witness, n)
	severity := explain(&m, v, finding.Note)
	return r.finding(m, severity, r.Unset, isValue)
}

func (r replanning) otherForConfigured() []finding.Finding {
	n, what := r.part.Node, ""
	if !r.isChecked() || isListOfBlocks(n) {
		return nil
	}
	isOther := func(h trace.Held) interp.Value {
		switch {
		case h.Input != nil:
			return interp.Bool(false)
		case h.Null == interp.Bool(true):
			what = cmp.Or(what, "null")
			return interp.Bool(true)
		case h.Unknown == interp.Bool(true):
			what = cmp.Or(what, "an unknown")
			return interp.Bool(true)
		}
		return interp.Mapped(h.Content(), func(content interp.Value) interp.Value {
			if !isConstant(content) {
				return interp.Bool(false)
			}
			what = cmp.Or(what, "a constant")
			return interp.Negate(r.HasContent(r.Setting, content))
		})
	}
	other, configured := always(r.part, isOther), interp.And(r.Within, r.Known)
	v, severity := r.JudgeWhere(interp.And(configured, other), interp.Bool(true)), finding.Warning
	if v.Certainty == interp.Certain && r.CanUserCause(interp.And(configured, other)) && !r.MayBeRuledOut() {
		severity = finding.Error
	} else if what != "a constant" || !takesAnyText(n) {
		v = trace.Verdict{}
	}
	if v.Certainty != interp.Certain && takesAnyText(n) {
		what, isOther = "", func(h trace.Held) interp.Value {
			name := rewriter(r.Scene, h, r.Content)
			what = cmp.Or(what, map[bool]string{true: "the result of " + name}[name != ""])
			return interp.Bool(name != "")
		}
		v = r.JudgeWhere(interp.And(configured, always(r.part, isOther)), interp.Bool(true))
	}
	if v.Certainty != interp.Certain {
		return nil
	}
	m := finding.Message{
		Case:    "configured",
		Summary: "Plan Differs from the Configuration",
		Problem: fmt.Sprintf("%s can plan %s for %s, in place of what a user has written.", say.Subject(r.Schema.Owner), what, say.At(n)),
		Effect:  planRefused,
		Fix:     "Change the plan only where the configuration is null. To hide a difference, plan the state's value.",
	}
	v.Witness = withoutLineage(v.Witness, n)
	severity = explain(&m, v, finding.Note).AtMost(severity)
	return r.finding(m, severity, configured, isOther)
}

// valueForUnknown finds a default, or the null of a state that is yet to be, that takes an unknown for unset.
func (r replanning) valueForUnknown() []finding.Finding {
	n := r.part.Node
	isFixed := func(h trace.Held) interp.Value {
		if h.Input != nil {
			return interp.And(interp.Bool(h.Input.Source == lifecycle.State), h.Null)
		}
		return interp.Or(h.Null, interp.And(interp.Bool(isConstant(h.Content())), isKnown(h)))
	}
	where := interp.And(r.Within, r.Variable)
	if !r.isChecked() || n.Role == tree.Block {
		return nil
	}
	v := r.JudgeWhere(where, always(r.part, isFixed))
	if v.Certainty != interp.Certain {
		return nil
	}
	m := finding.Message{
		Case:    "unknown",
		Summary: "Plan Replaces an Unknown That Is Configured",
		Problem: fmt.Sprintf("%s plans a known value for %s, when a user sets it from something that is not known yet.", say.Subject(r.Schema.Owner), say.At(n)),
		Effect:  planRefused,
		Fix:     "Change the plan only where the configuration is null.",
	}
	v.Witness = withoutLineage(v.Witness, n)
	severity := explain(&m, v, finding.Note)
	return r.finding(m, severity, where, isFixed)
}

func isConstant(v interp.Value) bool {
	switch v.(type) {
	case interp.Str, interp.Int, interp.Bool:
		return true
	}
	return false
}

func (r replanning) changingValue() []finding.Finding {
	n, source := r.part.Node, ""
	isChanging := func(h trace.Held) interp.Value {
		own := changingSource(r.Scene, h)
		source = cmp.Or(source, own)
		return interp.Bool(own != "")
	}
	if where, _ := r.part.Where(isChanging); r.JudgeWhere(interp.And(r.Within, where), interp.Bool(true)).Certainty != interp.Certain {
		return nil
	}
	return r.finding(finding.Message{
		Case:    "changing",
		Summary: "Plan Changes Each Time",
		Problem: fmt.Sprintf("%s plans %s from %s. Terraform plans again in the apply, and expects the same.", say.Subject(r.Schema.Owner), say.At(n), source),
		Effect:  `The apply fails with "Provider produced inconsistent final plan".`,
		Fix:     "Plan an unknown, and work the value out in Create or Update.",
	}, finding.Warning, r.Within, isChanging)
}

package rules_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/code"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// The parts of a drawn resource. Each list has sound ones and faulty ones.
var (
	drawnFlags = []string{"Required: true", "Optional: true", "Optional: true", "Optional: true, Computed: true", `Optional: true, Computed: true, Default: stringdefault.StaticString("d")`}
	drawnSends = []string{
		sendText, sendText, "in.Text = *m.Outer.ValueStringPointer()", "if p := m.Outer.ValueStringPointer(); p != nil { in.Text = *p }",
	}
	drawnSaves = []string{
		saveText, saveIfSet, "m.Outer = types.StringNull()", "if m.Outer.IsUnknown() { " + saveText + " }", "m.Outer = types.StringValue(m.Outer.String())",
		`if m.Outer = types.StringNull(); out.Text != "" { ` + saveText + " }", "if m.Outer.IsNull() { return }\n" + saveText, "*m = model${ID: m.ID, Name: m.Name}",
	}
	drawnUpdates = []string{
		getPlan + putIt + saveIt, getPlan + putIt + saveIt, getState + putIt + saveIt, getPlan + putIt + "_ = out",
		getBoth + "old.Name, old.Outer = m.Name, m.Outer\nm = old\n" + putIt + saveIt, strings.Replace(getPlan, "Plan", "Config", 1) + putIt + saveIt,
	}
	drawnModifiers = []string{
		"", "", "", "resp.RequiresReplace = !req.PlanValue.Equal(req.StateValue)", `if req.ConfigValue.IsNull() { resp.PlanValue = types.StringValue("d") }`,
		`if req.PlanValue.IsUnknown() { resp.PlanValue = types.StringValue("d") }`, "if req.PlanValue.IsUnknown() && !req.StateValue.IsNull() { resp.PlanValue = req.StateValue }",
	}
	drawnChecks = []string{
		"false", "false", "m.Outer.IsNull()", `m.Outer.ValueString() == ""`, `!m.Outer.IsUnknown() && m.Outer.ValueString() == ""`, `!m.Outer.IsNull() && m.Outer.ValueString() == ""`,
	}
)

func drawLife(r *rand.Rand) trial.Code {
	pick := func(all []string) string { return all[r.IntN(len(all))] }
	l := life{attribute: "schema.StringAttribute{" + pick(drawnFlags) + "}"}
	if body := pick(drawnModifiers); body != "" {
		l = ownModifier(pick(drawnFlags), body)
	}
	l.send, l.save = pick(drawnSends), pick(drawnSaves)
	l.methods = methods{
		"Update":         pick(drawnUpdates),
		"ValidateConfig": strings.Replace(getPlan, "Plan", "Config", 1) + "if " + pick(drawnChecks) + ` { d.AddError("It is refused", "") }`,
	}
	return l.code()
}

// failuresOf holds what each rule's errors promise that users see.
var failuresOf = map[finding.Rule]string{
	code.InconsistentResult: inconsistent, code.QuotedValue: inconsistent, code.InvalidPlan: invalidPlan, code.NilDereference: nilPanic,
	code.UnknownAsUnset: "It is refused", code.UnknownAfterApply: stillUnknown,
}

// One fault may hide another, so it is enough that users meet one of a resource's errors.
func TestAnErrorInTheLifeCycleIsAFailureUnderCLI(t *testing.T) {
	tfcli.All(t)
	r, all := rand.New(rand.NewPCG(2, 2)), make([]trial.Code, 40)
	for i := range all {
		all[i] = drawLife(r)
	}
	outcomes, program := trial.Try(t, all), trial.Build(t, all)
	if faulty := len(slices.DeleteFunc(slices.Clone(outcomes), func(o trial.Outcome) bool { return len(finding.Errors(o.Findings)) == 0 })); faulty == 0 || faulty == len(all) {
		t.Fatalf("%d of %d get an error, so the property is idle", faulty, len(all))
	}
	changed := `name = "z"` + "\n"
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		for i, o := range outcomes {
			errors := finding.Errors(o.Findings)
			if len(errors) == 0 {
				continue
			}
			t.Run(strconv.Itoa(i), func(t *testing.T) {
				t.Parallel()
				for _, bodies := range [][]string{{withOuter, changed + `outer = "c"`, named}, {withOuter, changed + `outer = "b"`}, {named, changed}, {named + "outer = " + later}} {
					failure := follow(t, cli, program, i, applying(bodies...)[:len(bodies)])
					if slices.ContainsFunc(errors, func(f finding.Finding) bool {
						// A check may well refuse an attribute that is unset.
						return strings.Contains(failure, cmp.Or(failuresOf[f.Rule], "no such text")) && (f.Rule != code.UnknownAsUnset || len(bodies) == 1)
					}) {
						return
					}
				}
				t.Errorf("no use fails as we say in %v, for\n%+v", errors, all[i])
			})
		}
	})
}

package code

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

const (
	onSomeBranch  = " That happens only on a branch that the source does not decide, such as one on the API's answer."
	unlessRefused = " That is unless your own checks refuse such a configuration, which we cannot tell."
)

// explain says in m when a fault happens, and returns its severity. One that is not certain
// gets the given one.
func explain(m *finding.Message, v trace.Verdict, ifUncertain finding.Severity) finding.Severity {
	if v.AfterFailure {
		m.Effect += " That happens when a call fails, and the code carries on."
		return finding.Warning
	} else if v.Certainty != interp.Certain {
		m.Effect += onSomeBranch
		return ifUncertain
	}
	if text := witnessText(v.Witness); text != "" {
		m.Rows = append(m.Rows, finding.Row{Label: "when", Text: text})
	}
	if v.MayBeRefused {
		m.Effect += unlessRefused
	}
	return finding.ErrorUnless(v.MayBeRefused)
}

// witnessText words what a user does. That nothing unusual is done goes without saying.
func witnessText(witness []trace.Choice) string {
	witness = slices.DeleteFunc(slices.Clone(witness), func(c trace.Choice) bool {
		return !c.Holds && c.Does != trace.LeavesUnset && c.Does != trace.SetsTrue
	})
	// What is left out matters most, so it must not be cut off.
	slices.SortStableFunc(witness, func(a, b trace.Choice) int { return rank[b.Holds] - rank[a.Holds] })
	return say.Enumerate(len(witness), func(i int) string { return choiceText(witness[i]) })
}

var rank = map[bool]int{true: 1}

func choiceText(c trace.Choice) string {
	if c.Node == nil {
		return map[trace.Doing]string{trace.Imports: "it has just been imported", trace.Creates: "the plan is to create it", trace.Destroys: "the plan is to destroy it"}[c.Does]
	}
	is := " is "
	if c.Earlier {
		is = " was "
	}
	words := map[trace.Doing][2]string{trace.LeavesUnset: {"set", "unset"}, trace.SetsTrue: {"false", "true"}, trace.SetsFromVariable: {"known", "not known yet"}}
	return say.At(c.Node) + is + words[c.Does][rank[c.Holds]]
}

// withoutLineage leaves out of a witness what it says of n, and of all around n.
func withoutLineage(witness []trace.Choice, n *tree.Node) []trace.Choice {
	return slices.DeleteFunc(slices.Clone(witness), func(c trace.Choice) bool { return c.Node != nil && isWithin(n, c.Node) })
}

// isWithin reports whether n is outer, or is in it.
func isWithin(n, outer *tree.Node) bool { return slices.Contains(slices.Collect(n.Lineage()), outer) }

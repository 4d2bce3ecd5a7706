package code

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// InconsistentResult is the rule's ID.
const InconsistentResult finding.Rule = "inconsistent-result"

var inconsistentResultRule = rule.Rule{
	ID: InconsistentResult, Runs: rule.Source,
	Finds: "a saved value that differs from the plan",
	Cases: []string{"unset", "null", "prior", "request", "empty", "kept", "rewritten", "default"},
	Doc: `
~~~go
plan.Description = types.StringValue(answer.Description) // faulty: it is optional

if !plan.Description.IsNull() { // fixed
	plan.Description = types.StringValue(answer.Description)
}
~~~

Whatever is known in the plan, null included, must be saved as it is. Otherwise users see ~Provider produced inconsistent result after apply~, and a new resource is tainted.

| Fault | Verdict |
|---|---|
| An optional attribute is unset, and what is saved cannot be null | error; a warning in ~Read~, where each plan says that the resource ~will be updated in-place~ |
| An attribute is set, and a null is saved | error |
| ~0~, ~false~, ~[]~ or ~{}~ is valid for an optional attribute, and is saved as null. So is ~""~, by a helper or for free text such as a description. | warning, once for the line that does it |
| A configured string is saved through ~strings.ToLower~, a trim or the like | warning |
| ~Create~ or ~Update~ reads ~req.Config~, which has no defaults | error if the null is saved; else a warning |
| ~Update~ saves nothing, or the prior value of an attribute that can change in place | error |
| ~UseStateForUnknown~ keeps an attribute, and ~Update~ fills it from the clock, or as it fills one that can change | warning |
| ~Set~ is called on the request's state, and not on the response's | error; a warning on a branch that the source does not decide |

It is silent where the API's answer decides, as with ~StringPointerValue~, and for write-only attributes, data sources, and what lies inside a value with semantic equality.
`,
}

const inconsistent = `The apply fails with "Provider produced inconsistent result after apply".`

// saving is what an operation saves for one attribute or block, beside what the user has written.
type saving struct {
	trace.Return
	trace.Setting
	part, holder trace.Part
	// there is the condition that what holds it is written, and is not saved as null.
	there interp.Value
}

// savingFaults lists the ways in which a saving can be wrong. Only the first that fits is told.
var savingFaults = []func(saving) []finding.Finding{saving.valueForUnset, saving.nullForSet, saving.priorForChanged, saving.nullForEmpty, saving.changeOfKept, saving.rewritten, saving.savedWithQuotes}

// inconsistencies compares what an operation saves with what Terraform expects.
func inconsistencies(e trace.Return) (found []finding.Finding) {
	if e.Schema.Owner.Kind != finding.Resource || !e.Succeeds() || e.Operation == lifecycle.Update && len(e.Changes) == 0 {
		return nil
	}
	if found = setOnTheRequest(e); found != nil {
		return found
	}
	found = lostDefaults(e)
	var visit func(holder trace.Part)
	visit = func(holder trace.Part) {
		present := interp.Negate(holder.Every(isNull))
		for i := range holder.Node.Children {
			n := &holder.Node.Children[i]
			if n.Kind == tree.Missing || n.Facts.Faulty || n.Flags().WriteOnly {
				continue
			}
			p := holder.Child(n)
			if !slices.ContainsFunc(p.All(), func(h trace.Held) bool { return !isAsExpected(e, h, n) }) {
				continue
			}
			var own []finding.Finding
			if n.Role != tree.Element {
				s := saving{Return: e, Setting: e.Setting(n), part: p, holder: holder}
				s.there = interp.And(s.Within, present)
				for i := 0; i < len(savingFaults) && own == nil; i++ {
					own = savingFaults[i](s)
				}
			}
			found = append(found, own...)
			if (own == nil || own[0].Case != "prior") && !n.IsPlain() && n.Configurable() && !n.Decoded().Facts.Semantic {
				visit(p)
			}
		}
	}
	visit(e.State)
	return found
}

// isAsExpected reports whether h is the very value that Terraform expects for n.
func isAsExpected(e trace.Return, h trace.Held, n *tree.Node) bool {
	return h.From == n && (h.Input.Source == lifecycle.Planned || e.Operation == lifecycle.Read)
}

// judge tells whether a condition holds for some configuration, whatever the API answers. If
// isSure is false, that is only on the branch which takes a required attribute from the answer.
func (s saving) judge(c interp.Value) (v trace.Verdict, isSure bool) {
	if v, isSure = s.Witness(s.there, c); isSure || c == interp.Bool(false) {
		return v, true
	}
	for i := range s.holder.Node.Children {
		if sibling := &s.holder.Node.Children[i]; sibling.Flags().Required && sibling != s.part.Node {
			if answered := always(s.holder.Child(sibling), isMade(isKnown)); answered != interp.Bool(false) {
				// An answer with no elements, for a collection that has some, is no success.
				v, _ = s.Witness(interp.And(s.there, answered), c)
				return v, s.holder.Node.Role == tree.Element
			}
		}
	}
	return v, true
}

// finding returns m as a finding at the line that gives the first value to pass a test.
func (s saving) finding(m finding.Message, severity finding.Severity, where interp.Value, test func(trace.Held) interp.Value) []finding.Finding {
	n := s.part.Node
	m.Variant = s.Method
	f := m.Finding(s.Schema.Owner, InconsistentResult, n.Path(), severity)
	f.Hint.Declared = n.Path()
	f.Position = assignment(s.Scene, s.part, where, test)
	_, site := s.part.Where(test)
	f.Cause = fmt.Sprint(cmp.Or(f.Position, site.Position), n.Name)
	site.Dropped, site.OnSomeBranch = false, false
	return []finding.Finding{atCall(f, site, "it is saved here")}
}

// valueForUnset finds an optional attribute for which no null can be saved.
func (s saving) valueForUnset() []finding.Finding {
	n := s.part.Node
	if !lifecycle.CanBeUnset(n) || n.Flags().Computed || isListOfBlocks(n) {
		return nil
	}
	v, isSure := s.judge(interp.And(s.Unset, always(s.part, isMade(isKnown))))
	if v.Certainty != interp.Certain {
		return nil
	}
	m := finding.Message{
		Case:    "unset",
		Summary: "Unset Attribute Is Saved with a Value",
		Problem: fmt.Sprintf("%s saves a value for %s in %s, even if it is unset. The plan has null for it then.", say.Subject(s.Schema.Owner), say.At(n), s.Method),
		Effect:  inconsistent,
		Fix:     "Leave it null where it was null and the API has nothing for it. If the API fills it in, make it Computed too. If the API needs it, make it Required.",
	}
	if s.Operation == lifecycle.Read {
		m.Problem = fmt.Sprintf("%s saves a value for %s in Read, even if it is unset.", say.Subject(s.Schema.Owner), say.At(n))
		m.Effect, isSure = `Each plan then says that the resource "will be updated in-place", to make it null.`, false
	}
	severity := s.explain(&m, v, isSure)
	return s.finding(m, severity, s.Unset, isMade(isKnown))
}

// nullForSet finds an attribute whose configured value is saved as null.
func (s saving) nullForSet() []finding.Finding {
	n, set := s.part.Node, s.Known
	if !n.Configurable() || s.Operation == lifecycle.Read {
		return nil
	} else if n.Kind.IsCollection() {
		set = interp.And(set, interp.Negate(s.Empty))
	}
	isLost := isMade(isNull)
	v, isSure := s.judge(interp.And(s.Known, always(s.part, isLost)))
	if v.Certainty != interp.Certain || s.Never(s.there, interp.And(set, always(s.part, isLost))) {
		return nil
	}
	m := finding.Message{
		Case:    "null",
		Summary: "Configured Attribute Is Saved as Null",
		Problem: fmt.Sprintf("%s saves null for %s in %s, even if a user has set it.", say.Subject(s.Schema.Owner), say.At(n), s.Method),
		Effect:  inconsistent,
		Fix:     "Copy it from the plan, or from the API's answer. If users should not set it, make it only Computed.",
	}
	severity := s.explain(&m, v, isSure)
	return s.finding(m, severity, s.Known, isLost)
}

// emptyValues holds, for each kind that has one, the empty value as users write it.
var emptyValues = map[tree.Kind]string{tree.String: `""`, tree.Bool: "false", tree.Int32: "0", tree.Int64: "0", tree.List: "[]", tree.Set: "[]", tree.Map: "{}"}

// freeText matches the names of strings that users do leave empty, as they do no ID or choice.
var freeText = regexp.MustCompile(`(^|_)(description|comment|notes?|label|title|summary|message|text|prefix|suffix|value)$`)

// nullForEmpty finds an attribute whose empty value is valid, and is never saved.
func (s saving) nullForEmpty() []finding.Finding {
	n := s.part.Node
	empty := emptyValues[n.Kind]
	if empty == "" || !n.Flags().Optional || s.Operation == lifecycle.Read || isListOfBlocks(n) || !takesAnyText(n) {
		return nil
	}
	where := interp.And(s.there, interp.And(s.Known, s.Empty))
	isOther := func(h trace.Held) interp.Value { return interp.Or(h.Null, interp.Negate(s.IsEmpty(h, n.Kind))) }
	null, _ := s.part.Where(isMade(isNull))
	if s.Never(where, null) || !s.Never(where, interp.Negate(always(s.part, isOther))) {
		return nil
	}
	v := s.JudgeWhere(where, interp.Bool(true))
	if v.Certainty != interp.Certain || v.MayBeRefused {
		return nil
	}
	found := s.finding(finding.Message{
		Case:    "empty",
		Summary: "Empty Value Is Saved as Null",
		Problem: fmt.Sprintf("%s saves null for %s in %s, if a user sets it to %s.", say.Subject(s.Schema.Owner), say.At(n), s.Method, empty),
		Effect:  inconsistent,
		Fix:     "Save null only if the plan has null, or refuse " + empty + " with a validator.",
	}, finding.Warning, where, isMade(isNull))
	f, isHelper := &found[0], false
	if n.Kind.IsCollection() {
		f.Fix += " A nil slice or map counts as null."
	}
	for _, h := range s.part.All() {
		if h.Made.IsValid() && isMade(isNull)(h) != interp.Bool(false) {
			f.Position, isHelper = s.Locate(h.Made), h.Made != h.Assigned
			f.Cause = f.Position.String()
		}
	}
	if n.Kind == tree.String && !isHelper && !freeText.MatchString(n.Name) {
		return nil
	}
	return found
}

// rewritten finds a configured string that is saved through a function which changes some.
func (s saving) rewritten() []finding.Finding {
	n, by := s.part.Node, ""
	if n.Kind != tree.String || !n.Configurable() || s.Operation == lifecycle.Read || !takesAnyText(n) {
		return nil
	}
	isRewritten := func(h trace.Held) interp.Value {
		name := rewriter(s.Scene, h, s.Content)
		by = cmp.Or(by, name)
		return interp.Bool(name != "")
	}
	if v := s.JudgeWhere(s.there, interp.And(s.Known, always(s.part, isRewritten))); v.Certainty != interp.Certain || v.MayBeRefused {
		return nil
	}
	return s.finding(finding.Message{
		Case:    "rewritten",
		Summary: "Configured Value Is Rewritten",
		Problem: fmt.Sprintf("%s saves %s through %s in %s, which changes some values that users may write.", say.Subject(s.Schema.Owner), say.At(n), by, s.Method),
		Effect:  inconsistent,
		Fix:     "Save the plan's value, and rewrite only what is sent. Or refuse the other spellings with a validator.",
	}, finding.Warning, s.Known, isRewritten)
}

// explain adds to m what the witness holds beside the attribute itself, and returns the severity.
func (s saving) explain(m *finding.Message, v trace.Verdict, isSure bool) finding.Severity {
	v.Witness = withoutLineage(v.Witness, s.part.Node)
	return explain(m, v, finding.Note).AtMost(finding.ErrorUnless(!isSure))
}

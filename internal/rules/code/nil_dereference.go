package code

import (
	"fmt"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// NilDereference is the rule's ID.
const NilDereference finding.Rule = "nil-dereference"

var nilDereferenceRule = rule.Rule{
	ID: NilDereference, Runs: rule.Source,
	Finds: "a crash on a nil that comes from Terraform",
	Cases: []string{"unset", "member", "unconfigured", "no-return"},
	Doc: `
~~~go
if plan.Backup.Enabled.ValueBool() { // faulty: Backup is a pointer, and the block is optional
if plan.Backup != nil && plan.Backup.Enabled.ValueBool() { // fixed
~~~

The provider crashes with ~invalid memory address or nil pointer dereference~, ~index out of range~ or ~interface conversion~, and Terraform says only that the plugin did not respond. Other nils than these are not looked for.

| Fault | Verdict |
|---|---|
| A pointer is nil, or a slice is empty, because something is unset or has just been imported | error; after an import, a warning if it also takes some answer from the API |
| A constant name that ~Attributes()~ lacks is asserted to a type | error |
| ~ProviderData~ is used in ~Configure~, or the client in ~ValidateConfig~ or a state mover. Both are nil then. | error; a warning for a method of another module, which may allow a nil |
| The client stays nil, since the provider's ~Configure~ never sets ~DataSourceData~ or its like | warning |
| A call's result is used after ~AddError~ for its error, with no ~return~ | error if that function is yours, and gives a nil with each error; else a warning |

What a validator makes compulsory is never unset.
`,
}

// panics holds what each mishap is, and Go's words for it.
var panics = map[interp.Mishap]struct{ does, text, fix string }{
	interp.Dereference: {"uses a nil here", "nil pointer dereference", "Check it for nil first."},
	interp.Assertion:   {"asserts the type of a nil here", "interface conversion", "Check it for nil first, or use the assertion's second result."},
	interp.Index:       {"indexes an empty slice here", "index out of range", "Check its length first."},
	interp.NilReceiver: {"calls a method on a nil here", "nil pointer dereference", "Check it for nil first."},
}

func crashMessage(e trace.Crash, form string) finding.Message {
	return finding.Message{
		Case:    form,
		Summary: "Provider Crashes on a Nil",
		Problem: say.Subject(e.Owner) + " " + panics[e.How].does + ".",
		Effect:  fmt.Sprintf("The provider crashes with %q.", panics[e.How].text),
		Fix:     panics[e.How].fix,
	}
}

// missingMember finds a name that an object never has.
func missingMember(e trace.Crash, name string) []finding.Finding {
	v := e.Judge(e.When)
	if v.Certainty != interp.Certain || !e.IsUpToUser() {
		return nil
	}
	m := crashMessage(e, "member")
	m.Variant = name
	m.Problem = fmt.Sprintf("%s asserts the type of the attribute %s of an object, which has no such attribute here.", say.Subject(e.Owner), say.Quote(name))
	m.Fix = "Correct the name. A null or unknown object has no attributes at all."
	severity := explain(&m, v, finding.Note)
	f := m.Finding(e.Owner, NilDereference, nil, severity)
	f.Position, f.Cause = e.Position, e.Position.String()
	return []finding.Finding{f}
}

// withoutClient finds a use of the provider's data where there is none.
func withoutClient(e trace.Crash, unconfigured interp.Value, why trace.Doing) []finding.Finding {
	v := e.JudgeWhere(unconfigured, e.When)
	if v.Certainty != interp.Certain || !e.IsUpToUser() {
		return nil
	}
	m := crashMessage(e, "unconfigured")
	switch why {
	case trace.Moves:
		m.Problem += " Configure is not called before a state is moved."
		m.Fix = "Move the state without the client, and let Read fill in the rest."
	case trace.GetsNoData:
		m.Problem += " The provider's Configure never sets " + trace.DataField(e.Owner.Kind) + "."
		m.Fix = "Set resp." + trace.DataField(e.Owner.Kind) + " there."
	default:
		m.Problem += " The provider is not configured yet when a configuration is validated, so req.ProviderData is nil."
		m.Fix = "Return early if it is nil."
	}
	v.Witness = slices.DeleteFunc(v.Witness, func(c trace.Choice) bool { return c.Node == nil })
	severity := explain(&m, v, finding.Note).AtMost(finding.ErrorUnless(why == trace.GetsNoData || e.How == interp.NilReceiver))
	f := m.Finding(e.Owner, NilDereference, nil, severity)
	f.Position, f.TieBreak, f.Cause = e.Position, e.At.Parent().Name(), e.Locate(e.At.Parent().Pos()).String()
	switch why {
	case trace.GetsNoData:
		f.Cause = string(e.Owner.Kind)
	case trace.Validates:
		f.Repair = &finding.Repair{Kind: finding.GuardConfigure}
	}
	return []finding.Finding{f}
}

// crashes finds a nil that a user causes.
func crashes(e trace.Crash) []finding.Finding {
	if name, ok := e.Member(); ok && e.Judge(interp.Negate(e.When)).Certainty == interp.Never {
		return missingMember(e, name)
	} else if e.When == interp.Bool(true) {
		return nil
	}
	if unconfigured, why := e.Unconfigured(); unconfigured != interp.Bool(false) && e.JudgeWhere(interp.Negate(unconfigured), e.When).Certainty < interp.Certain {
		return withoutClient(e, unconfigured, why)
	}
	v := e.Judge(e.When)
	causes := slices.DeleteFunc(slices.Clone(v.Witness), func(c trace.Choice) bool {
		return !c.Holds || c.Does == trace.SetsTrue
	})
	if v.Certainty != interp.Certain || len(causes) == 0 || count(causes, trace.LeavesUnset) > 1 || e.How == interp.NilReceiver || e.MayBeRuledOut() {
		return nil
	}
	cause, m := causes[0], crashMessage(e, "unset")
	severity := explain(&m, v, finding.Note)
	if refill := e.Refill(cause.Node); cause.Earlier && refill == interp.Certain {
		return nil
	} else if cause.Earlier && refill != interp.Never {
		severity, m.Effect = finding.Warning, m.Effect+" That is unless Read has filled it in from the API."
	}
	if !e.IsUpToUser() {
		if e.JudgeWhere(e.Imported(), e.When).Certainty != interp.Certain || !e.Never(e.Imported(), interp.Negate(e.When)) {
			return nil
		}
		m.Rows, severity, cause.Node = []finding.Row{{Label: "when", Text: "it has just been imported, and the API's answer leads here"}}, finding.Warning, nil
	}
	var path []string
	if cause.Node != nil {
		path = cause.Node.Path()
	}
	f := m.Finding(e.Owner, NilDereference, path, severity)
	f.Position, f.TieBreak, f.Hint.Declared = e.Position, e.At.Parent().Name(), path
	// One check at the top of the function would cure them all.
	f.Cause = fmt.Sprint(e.Locate(e.At.Parent().Pos()), path[max(0, len(path)-1):])
	return []finding.Finding{f}
}

func count(witness []trace.Choice, does trace.Doing) int {
	return len(slices.DeleteFunc(slices.Clone(witness), func(c trace.Choice) bool { return c.Does != does }))
}

// missingReturns finds an error that is reported, after which the code uses the result that it does not have.
func missingReturns(e trace.UseAfterError) []finding.Finding {
	f := finding.Message{
		Case:    "no-return",
		Summary: "Result Is Used After Its Error",
		Problem: say.Subject(e.Owner) + " reports a call's error here, and goes on to use the call's result.",
		Effect:  `If that is nil, the provider crashes with "nil pointer dereference", and users never see your error.`,
		Fix:     "Return after this call.",
	}.Finding(e.Owner, NilDereference, nil, finding.ErrorUnless(!e.IsNil || e.Owner == finding.Owner{}))
	f.Position, f.Cause, f.Related = e.Reported, e.Reported.String(), []finding.Place{{Position: e.Use, Note: "it is used here"}}
	f.Repair = &finding.Repair{Kind: finding.ReturnAfterError}
	return []finding.Finding{f}
}

// withoutWhatCrashesFirst leaves out a value that is saved for an unset attribute, if leaving that unset crashes.
func withoutWhatCrashesFirst(found []finding.Finding) []finding.Finding {
	crashing := map[string]bool{}
	for _, f := range found {
		if f.Rule == NilDereference && f.Severity == finding.Error {
			crashing[fmt.Sprint(f.Owner, f.Path)] = true
		}
	}
	return slices.DeleteFunc(found, func(f finding.Finding) bool {
		return f.Rule == InconsistentResult && f.Case == "unset" && crashing[fmt.Sprint(f.Owner, f.Path)]
	})
}

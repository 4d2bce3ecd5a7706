package code

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// ValueType is the rule's ID.
const ValueType finding.Rule = "value-type"

var valueTypeRule = rule.Rule{
	ID: ValueType, Runs: rule.Source,
	Finds: "a hand-built value whose types disagree with each other or with the schema",
	Cases: []string{"members", "wrong-type"},
	Doc: `
~~~go
attrTypes := map[string]attr.Type{"hue": types.Int64Type, "width": types.Int64Type}
types.ObjectValue(attrTypes, map[string]attr.Value{"width": width})             // faulty
types.ObjectValue(attrTypes, map[string]attr.Value{"width": width, "hue": hue}) // fixed
~~~

| What disagrees | What users see |
|---|---|
| a map of values and its map of types, also in a generated constructor | ~Missing Object Attribute Value~, ~Extra Object Attribute Value~ or ~Invalid Object Attribute Type~ |
| an element and its element type | ~Invalid List Element Type~, or the same for a set or a map |
| a value, null ones too, and the place in the schema where it ends | ~Value Conversion Error~ |

A constructor needs types that are ~Equal~, so ~Int32~ does not pass for ~Int64~, nor a plain string or object for a custom type that refuses it. ~Set~ needs only the same Terraform type.

It is an error if it fails whenever the place is there, as it does in each element of a list. It is not if the value comes only on a branch that the source does not decide. A wrong type on such a branch is a warning, and a missing key a note. So is any fault in a constructor whose types such a branch chooses.
`,
}

// wrongMembers finds the names in which a map of values differs from its types: those that
// are sure to, and apart from them those that may.
func wrongMembers(e trace.Object) (found []finding.Finding) {
	var sure, possible []string
	for _, name := range slices.Sorted(maps.Keys(e.Unmatched)) {
		switch e.Judge(e.Unmatched[name]).Certainty {
		case interp.Never:
		case interp.Certain:
			sure = append(sure, name)
		default:
			possible = append(possible, name)
		}
	}
	if sure != nil {
		found = append(found, wrongNames(e, sure, true))
	}
	if possible != nil {
		found = append(found, wrongNames(e, possible, false))
	}
	return found
}

func wrongNames(e trace.Object, names []string, certain bool) finding.Finding {
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return e.Want.Child(name) == nil })
	extra := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return e.Want.Child(name) != nil })
	list := func(names []string) string {
		return say.Enumerate(len(names), func(i int) string { return say.Quote(names[i]) })
	}
	m := finding.Message{Case: "members", Summary: "Values Do Not Match Their Attribute Types", Rows: []finding.Row{{Label: "types", Text: say.ChildNames(e.Want)}}}
	has, fails := "no value for "+list(missing)+", which its attribute types have", "Missing Object Attribute Value"
	switch {
	case len(extra) == 0:
		m.Fix = "Add " + list(missing) + " to the values, as a null if there is none, or remove that from the types."
	case len(missing) == 0:
		has, fails = "a value for "+list(extra)+", which its attribute types lack", "Extra Object Attribute Value"
		m.Fix = "Add " + list(extra) + " to the types, or remove that from the values."
	default:
		has += ", and a value for " + list(extra) + ", which they lack"
		if m.Fix = "Give the types and the values the same names."; spell.Near(extra[0], missing) != "" {
			m.Fix = "Did you mean " + say.Quote(spell.Near(extra[0], missing)) + "? Spell it alike in the types and the values."
		}
	}
	m.Problem, m.Effect = fmt.Sprintf("%s builds an object with %s.", say.Subject(e.Owner), has), constructorFails(e.Call, fails)
	severity := finding.Error
	if !certain {
		severity, m.Effect = finding.Note, m.Effect+onSomeBranch
	}
	f := m.Finding(e.Owner, ValueType, nil, severity)
	f.Variant = strings.Join(append(missing, extra...), ",")
	if len(missing) == 0 && len(extra) == 1 {
		f.Repair = &finding.Repair{Kind: finding.AddKey, Name: extra[0], Beside: e.Want.Names()}
	}
	return atCall(f, e.Site, "")
}

func constructorFails(call, text string) string {
	if strings.HasSuffix(call, "Must") {
		return call + ` panics with "` + text + `".`
	}
	return call + ` fails with "` + text + `".`
}

// wrongValues finds the values whose types are not the one that their place wants.
func wrongValues(e trace.Put) (found []finding.Finding) {
	isWrong := func(c trace.Candidate) bool {
		// The model rules report a field of the wrong kind.
		isOthers := isUntyped(e, c) || !e.Exact && e.Typed && c.Kind != tree.Missing && c.Kind != e.Want.Kind
		return c.Type != nil && c.Type != e.Want && !isOthers && differences(e.Want, c.Type, e.Exact) != nil
	}
	for _, c := range e.Candidates {
		if isWrong(c) && e.Judge(c.When).Certainty != interp.Never {
			found = append(found, wrongValue(e, c, e.JudgeWhere(e.Present, whereAny(e, isWrong))))
		}
	}
	return found
}

func wrongValue(e trace.Put, c trace.Candidate, v trace.Verdict) finding.Finding {
	differences := differences(e.Want, c.Type, e.Exact)
	where, wanted := say.PlaceIn(e.Place, e.Built), "schema"
	if e.Built {
		wanted = "wanted"
	}
	m := finding.Message{
		Case:    "wrong-type",
		Summary: "Value Has the Wrong Type",
		Problem: fmt.Sprintf("%s gives %s a value of another type than the schema has there.", say.Subject(e.Owner), where),
		Effect:  e.Call + ` fails with "Value Conversion Error".`,
		Fix:     "Build the value with the schema's types, or change the schema.",
	}
	if e.Built {
		m.Problem = fmt.Sprintf("%s gives %s a value for %s whose type is not the one that it names there.", say.Subject(e.Owner), e.Call, where)
		m.Fix = "Use one type for both."
	}
	if e.Exact {
		text := "Invalid Object Attribute Type"
		if holder := e.Place.Holder(); holder != nil && holder.Kind.IsCollection() {
			text = "Invalid " + holder.Kind.String() + " Element Type"
		}
		m.Effect = constructorFails(e.Call, text)
	}
	const most = 3
	for _, d := range differences[:min(most, len(differences))] {
		var inside string
		if len(d.Path()) > 0 {
			inside = " for " + say.QuotePath(d.Path())
		}
		switch {
		case d.Got == nil || d.Want == nil || d.Misspelt():
			m.Rows = append(m.Rows, say.DifferenceRows(d, wanted, "value")...)
		case d.Want.Kind == d.Got.Kind:
			m.Rows = append(m.Rows, finding.Row{Label: wanted, Text: say.TypeExpr(d.Want) + inside}, finding.Row{Label: "value", Text: say.TypeExpr(d.Got)})
		default:
			m.Rows = append(m.Rows, finding.Row{Label: wanted, Text: say.A(say.Shape(d.Want)) + inside}, finding.Row{Label: "value", Text: say.A(say.Shape(d.Got))})
		}
	}
	if len(differences) > most {
		m.Rows = append(m.Rows, finding.Row{Label: "and", Text: finding.Plural(len(differences)-most, "more difference")})
	}
	severity := explain(&m, v, finding.Warning)
	var path []string
	if !e.Built {
		path = e.Place.Path()
	}
	f := m.Finding(e.Owner, ValueType, path, severity)
	f.Position, f.Variant, f.Hint.Declared = e.Locate(c.Origin), strings.Join(append(e.Place.Path(), differences[0].Path()...), "."), path
	if d := differences[0]; len(differences) == 1 && d.Got == nil && !e.Built {
		f.Repair = say.KeyFor(d.Want, d.GotIn)
	}
	return atCall(f, e.Site, "it is given to "+e.Call+" here")
}

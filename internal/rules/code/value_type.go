package code

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/compare"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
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

A constructor needs types that are ~Equal~, so ~Int32~ does not pass for ~Int64~. ~Set~ needs only the same Terraform type.

It is an error unless the value comes only on a branch that the source does not decide. A wrong type on such a branch is a warning, and a missing key a note. So is any fault in a constructor whose types such a branch chooses.
`,
}

func valueTypes(seen *usage.Code) (found []finding.Finding) {
	for _, fit := range seen.Fits {
		if fit.Members {
			found = append(found, wrongMembers(fit))
		} else if differences := fit.Differences(); differences != nil {
			found = append(found, wrongValue(fit, differences))
		}
	}
	return found
}

// wrongMembers words the names in which a map of values differs from its types.
func wrongMembers(fit usage.Fit) finding.Finding {
	missing := slices.DeleteFunc(fit.Want.Names(), func(name string) bool { return fit.Got.Child(name) != nil })
	extra := slices.DeleteFunc(fit.Got.Names(), func(name string) bool { return fit.Want.Child(name) != nil })
	list := func(names []string) string {
		return say.Enumerate(len(names), func(i int) string { return say.Quote(names[i]) })
	}
	m := finding.Message{Case: "members", Summary: "Values Do Not Match Their Attribute Types", Rows: []finding.Row{{Label: "types", Text: say.ChildNames(fit.Want)}}}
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
	m.Problem, m.Effect = fmt.Sprintf("%s builds an object with %s.", say.Subject(fit.Owner), has), constructorFails(fit.Call, fails)
	severity := finding.Error
	if !fit.Certain {
		severity, m.Effect = finding.Note, m.Effect+onSomeBranch
	}
	f := m.Finding(fit.Owner, ValueType, nil, severity)
	f.Variant = strings.Join(append(missing, extra...), ",")
	return atCall(f, fit.Site, "")
}

func constructorFails(call, text string) string {
	if strings.HasSuffix(call, "Must") {
		return call + ` panics with "` + text + `".`
	}
	return call + ` fails with "` + text + `".`
}

// wrongValue words a value whose type is not the one that is wanted.
func wrongValue(fit usage.Fit, differences []compare.Difference) finding.Finding {
	where, wanted := say.PlaceIn(fit.Place, fit.Built), "schema"
	if fit.Built {
		wanted = "wanted"
	}
	m := finding.Message{
		Case:    "wrong-type",
		Summary: "Value Has the Wrong Type",
		Problem: fmt.Sprintf("%s gives %s a value of another type than the schema has there.", say.Subject(fit.Owner), where),
		Effect:  fit.Call + ` fails with "Value Conversion Error".`,
		Fix:     "Build the value with the schema's types, or change the schema.",
	}
	if fit.Built {
		m.Problem = fmt.Sprintf("%s gives %s a value for %s whose type is not the one that it names there.", say.Subject(fit.Owner), fit.Call, where)
		m.Fix = "Use one type for both."
	}
	if fit.Exact {
		text := "Invalid Object Attribute Type"
		if holder := fit.Place.Holder(); holder != nil && holder.Kind.IsCollection() {
			text = "Invalid " + holder.Kind.String() + " Element Type"
		}
		m.Effect = constructorFails(fit.Call, text)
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
	severity := finding.Error
	if !fit.Certain {
		severity, m.Effect = finding.Warning, m.Effect+onSomeBranch
	}
	var path []string
	if !fit.Built {
		path = fit.Place.Path()
	}
	f := m.Finding(fit.Owner, ValueType, path, severity)
	f.Position, f.Variant, f.Hint.Declared = fit.Origin, strings.Join(append(fit.Place.Path(), differences[0].Path()...), "."), path
	return atCall(f, fit.Site, "it is given to "+fit.Call+" here")
}

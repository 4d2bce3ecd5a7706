package result

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/compare"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// ResponseGuard is the rule's ID.
const ResponseGuard finding.Rule = "response-guard"

// Rule describes it.
var Rule = rule.Rule{
	ID: ResponseGuard, Runs: rule.Results,
	Finds: "a result that Terraform would crash on, or fail to decode or save",
	Doc: `
~~~go
items := []attr.Value{object(types.DynamicValue(name)), object(types.DynamicNull())}                    // faulty
items := []attr.Value{object(types.DynamicValue(name)), object(types.DynamicValue(types.StringNull()))} // fixed
~~~

This rule sees results and not schemas, and runs under [~WithResponseGuard~](modes.md#response-guard) and in the acceptance test guard. It cannot be ignored, since the call fails either way.

| The result holds | What users would see |
|---|---|
| a list, set or map whose elements differ in type | a crash with ~inconsistent list element types~ |
| an attribute name that is not in Unicode NFC form | ~unsupported attribute~, and a lost resource |
| an infinite number | ~cannot serialize infinity as JSON~, and a lost resource |
| a value of another type than Terraform was told | an error that names no attribute |
`,
}

// Finding words a part of a result that Terraform cannot decode. Its path
// holds the names that lead there.
func (f Fault) Finding(o finding.Owner) finding.Finding {
	where, names, secret := valuePath(f.Path)
	m := finding.Message{
		Case:    "wrong-type",
		Summary: "Provider Returned a Value of the Wrong Type",
		Problem: fmt.Sprintf("%s returned a value for %s that is not of the type which Terraform was told.", say.Subject(o), where),
		Rows:    []finding.Row{{Label: "schema", Text: say.A(say.Shape(f.Node))}},
		Effect:  "Terraform cannot decode it, so the value was withheld.",
		Fix:     "Return a value of the schema's type.",
	}
	switch f.Kind {
	case DecomposedName:
		m = finding.Message{
			Case:    "decomposed-name",
			Summary: "Provider Returned a Name That Is Not Normalized",
			Problem: fmt.Sprintf("%s returned an object for %s with an attribute name that is not in Unicode NFC form.", say.Subject(o), where),
			Effect:  `Terraform would fail with "unsupported attribute" and save nothing, so the value was withheld.`,
			Fix:     "Normalize the names with norm.NFC.String, from golang.org/x/text/unicode/norm.",
		}
	case Infinity:
		m = finding.Message{
			Case:    "infinity",
			Summary: "Provider Returned an Infinite Number",
			Problem: fmt.Sprintf("%s returned an infinite number for %s.", say.Subject(o), where),
			Effect:  `Terraform would fail with "cannot serialize infinity as JSON" and save nothing, so the value was withheld.`,
			Fix:     "Return null or a finite number.",
		}
	case MixedElements:
		kind := strings.ToLower(f.Node.Kind.String())
		m = finding.Message{
			Case:    "mixed-elements",
			Summary: "Provider Returned Elements of Different Types",
			Problem: fmt.Sprintf("%s returned a %s for %s whose elements differ in type.", say.Subject(o), kind, where),
			Rows:    elementRows(f, secret),
			Effect:  `Terraform would crash with "inconsistent ` + kind + ` element types", so the value was withheld.`,
			Fix:     "Give the dynamic parts one type in all elements, nulls too, as in types.DynamicValue(types.StringNull()). In a dynamic value, a tuple or an object can hold different types.",
		}
	}
	return m.Finding(o, ResponseGuard, names, finding.Error)
}

// valuePath quotes the path of a value. It ends at a sensitive attribute, whose
// keys may be secret too.
func valuePath(steps []Step) (quoted string, names []string, secret bool) {
	var text string
	for _, step := range steps {
		switch n := step.Node; {
		case n.IsNamed():
			text, names = text+"."+n.Name, append(names, n.Name)
		case n.Holder().Kind == tree.Map:
			text += "[" + strconv.Quote(step.Key) + "]"
		default:
			text += "[" + strconv.Itoa(step.Index) + "]"
		}
		if flags := step.Node.Flags(); flags.Sensitive || flags.WriteOnly {
			return "a part of the sensitive " + say.Quote(text[1:]), names, true
		}
	}
	if text == "" {
		return "its result", nil, false
	}
	return say.Quote(strings.TrimPrefix(text, ".")), names, false
}

// elementRows shows the first place at which the two elements differ.
func elementRows(f Fault, secret bool) []finding.Row {
	var trees [2]*tree.Node
	for i, t := range f.Types {
		trees[i], _ = tree.TerraformTree(t, new(tree.Node))
	}
	var differences []compare.Difference
	compare.Trees(trees[0], trees[1], func(d compare.Difference) { differences = append(differences, d) })
	d := append(differences, compare.Difference{Want: trees[0], Got: trees[1]})[0]

	var names []string
	if !secret {
		names = untilSensitive(f.Elements[0].Node, d.Path())
	}

	var rows []finding.Row
	for i, n := range []*tree.Node{d.Want, d.Got} {
		label, is := "element "+strconv.Itoa(f.Elements[i].Index), "absent"
		if f.Node.Kind == tree.Map && secret {
			label = [2]string{"one element", "another"}[i]
		} else if f.Node.Kind == tree.Map {
			label = "element " + say.Quote(f.Elements[i].Key)
		}
		switch {
		case n == nil || i == 1 && d.Misspelt():
		case n.Kind == tree.Dynamic:
			is = "dynamic, with no type: null, unknown or empty"
		default:
			is = say.A(say.Shape(n))
		}
		switch {
		case len(names) < len(d.Path()) && len(names) > 0:
			is = "a part of " + say.QuotePath(names) + " is " + is
		case len(names) < len(d.Path()):
			is = "a part is " + is
		case n != nil && n != trees[i] && !n.IsNamed() && len(names) == 0:
			is = "each of its elements is " + is
		case n != nil && !n.IsNamed() && len(names) > 0:
			is = "each element of " + say.QuotePath(names) + " is " + is
		case len(names) > 0:
			is = say.QuotePath(names) + " is " + is
		}
		rows = append(rows, finding.Row{Label: label, Text: is})
	}
	return rows
}

// untilSensitive cuts a path from n at its first sensitive attribute, since the
// names below one may be secret as well.
func untilSensitive(n *tree.Node, names []string) []string {
	steps := route.OfNames(names).Steps
	for i := range steps {
		if at, rest := route.Follow(n, steps[:i+1], (*tree.Node).Served); len(rest) == 0 && at.Flags().Sensitive {
			return names[:i+1]
		}
	}
	return names
}

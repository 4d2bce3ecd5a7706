package code

import (
	"fmt"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// IncompleteState is the rule's ID.
const IncompleteState finding.Rule = "incomplete-state"

var incompleteStateRule = rule.Rule{
	ID: IncompleteState, Runs: rule.Source,
	Finds: "an import, an upgrade or an identity that leaves something out",
	Cases: []string{"import-replaces"},
	Doc: `
~~~go
state.Name = types.StringValue(answer.Name)
state.Region = types.StringValue(answer.Region) // the fix, in Read
~~~

| Fault | What users see | Verdict |
|---|---|---|
| Neither ~ImportState~ nor ~Read~ sets a required attribute that has ~RequiresReplace~ | what they have imported ~must be replaced~ | warning |

A sensitive or write-only attribute is silent, since no API gives that back.
`,
}

// replacedAfterImport finds the required attributes that replace, and are still null after an import.
func replacedAfterImport(e trace.Return) (found []finding.Finding) {
	if e.Operation != lifecycle.Read || !e.Succeeds() {
		return nil
	}
	saved := interp.And(e.Imported(), interp.Negate(e.State.Every(isNull)))
	for i := range e.Schema.Root.Children {
		n := &e.Schema.Root.Children[i]
		flags := n.Flags()
		if !flags.Required || flags.Sensitive || flags.WriteOnly || !e.IsNullAfterImport(n) || !slices.Contains(n.Facts.Modifiers, stock.RequiresReplace) || slices.Contains(n.Facts.Modifiers, "") {
			continue
		}
		if e.JudgeWhere(saved, interp.Negate(e.State.Child(n).Every(isNull))).Certainty != interp.Never || e.JudgeWhere(saved, interp.Bool(true)).Certainty == interp.Never {
			continue
		}
		f := finding.Message{
			Case:    "import-replaces",
			Summary: "Import Leaves Out an Attribute That Replaces",
			Problem: fmt.Sprintf("%s sets %s in neither ImportState nor Read. It is required, and has RequiresReplace.", say.Subject(e.Schema.Owner), say.At(n)),
			Effect:  `After an import it is null, so the plan says that the object "must be replaced".`,
			Fix:     "Set it in Read from the API's answer, or take it from the import's ID.",
		}.Finding(e.Schema.Owner, IncompleteState, n.Path(), finding.Warning)
		f.Position, f.Hint.Declared = e.Position, n.Path()
		found = append(found, f)
	}
	return found
}

package code

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// IncompleteState is the rule's ID.
const IncompleteState finding.Rule = "incomplete-state"

var incompleteStateRule = rule.Rule{
	ID: IncompleteState, Runs: rule.Source,
	Finds: "an import, an upgrade or an identity that leaves something out",
	Cases: []string{"import-replaces", "import-fails", "upgrade-drops", "identity"},
	Doc: `
~~~go
state.Name = types.StringValue(answer.Name)
state.Region = types.StringValue(answer.Region) // the fix, in Read
~~~

| Fault | What users see | Verdict |
|---|---|---|
| Neither ~ImportState~ nor ~Read~ sets a required attribute that has ~RequiresReplace~ | what they have imported ~must be replaced~ | warning |
| ~ImportState~ sets none of the attributes that ~Read~ gives to the client | the import fails: the API says that ~there is no such object~, or the like | warning |
| An upgrader never assigns an attribute that both schemas have, and ~Read~ does not fill it | the ~value is silently lost~ | warning |
| There is an identity schema, and ~Create~ or ~Read~ sets no identity | ~Missing Resource Identity~, from framework 1.16.1 | error; a warning in ~Read~, which is given the stored one |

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
		if !e.Never(saved, interp.Negate(e.State.Child(n).Every(isNull))) || e.Never(saved, interp.Bool(true)) {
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

// failingImport finds a Read that asks the API by attributes which an import leaves null, and by no other.
func failingImport(e trace.Summary) []finding.Finding {
	read := e.Methods["Read"]
	if e.Imported == nil || read == nil || !read.Whole || read.UsesIdentity() {
		return nil
	}
	var needed []*tree.Node
	for i := range e.Schema.Root.Children {
		n := &e.Schema.Root.Children[i]
		switch use := read.Of(n, lifecycle.State); {
		case e.Imported[n.Name] && use != 0:
			return nil
		case use&trace.Requests != 0:
			needed = append(needed, n)
		}
	}
	if needed == nil {
		return nil
	}
	set := slices.Sorted(maps.Keys(e.Imported))
	f := finding.Message{
		Case:    "import-fails",
		Summary: "Import Sets Nothing That Read Needs",
		Problem: say.Subject(e.Schema.Owner) + " sets, in ImportState, none of the attributes by which Read asks the API.",
		Rows: []finding.Row{
			{Label: "ImportState sets", Text: say.Enumerate(len(set), func(i int) string { return say.Quote(set[i]) })},
			{Label: "Read asks by", Text: say.Enumerate(len(needed), func(i int) string { return say.At(needed[i]) })},
		},
		Effect: "Those are null after an import, so it fails.",
		Fix:    "Set them from the import's ID.",
	}.Finding(e.Schema.Owner, IncompleteState, nil, finding.Warning)
	f.Position, f.Related = e.Methods["ImportState"].Position, []finding.Place{{Position: read.FirstRead(needed[0], lifecycle.State), Note: "Read needs it here"}}
	return []finding.Finding{f}
}

// droppedByUpgrade finds the attributes of both schemas that an upgrader never assigns.
func droppedByUpgrade(e trace.Upgrade) (found []finding.Finding) {
	isUnassigned := func(h trace.Held) interp.Value {
		return interp.And(interp.Bool(h.Input == nil && !h.Made.IsValid()), h.Null)
	}
	for i := range e.Schema.Root.Children {
		n := &e.Schema.Root.Children[i]
		old, p := e.Prior.Root.Child(n.Name), e.State.Child(n)
		if old == nil || old.Kind != n.Kind || n.Flags().WriteOnly || n.Facts.Deprecated || e.Read == nil || e.Fills[n] && e.Read.Of(n, lifecycle.State)&trace.Requests == 0 {
			continue
		}
		if !e.Succeeds() || e.Judge(interp.Negate(always(p, isUnassigned))).Certainty != interp.Never {
			continue
		}
		_, version := e.Prior.Owner.Numbered()
		_, site := p.Where(isUnassigned)
		f := finding.Message{
			Case: "upgrade-drops", Variant: fmt.Sprint(version),
			Summary: "Upgrader Drops an Attribute",
			Problem: fmt.Sprintf("%s never assigns %s in its upgrader from version %d, though both schemas have it.", say.Subject(e.Schema.Owner), say.At(n), version),
			Effect:  "The stored value is silently lost.",
			Fix:     "Copy it from the prior state.",
		}.Finding(e.Schema.Owner, IncompleteState, n.Path(), finding.Warning)
		f.Position, f.Hint.Declared = cmp.Or(assignment(e.Scene, p, interp.Bool(true), isUnassigned), site.Position), n.Path()
		f.Cause = fmt.Sprint(f.Position, n.Name)
		found = append(found, f)
	}
	return found
}

// missingIdentity finds a Create or Read that saves a state, and no identity.
func missingIdentity(e trace.Identity) []finding.Finding {
	// A Read may set it only where none is stored.
	if e.Operation != lifecycle.Create && (e.Operation != lifecycle.Read || e.Uses.SetsIdentity) {
		return nil
	}
	saved, site := e.State.Where(isMade(isKnown))
	v := e.JudgeWhere(saved, e.Unset)
	if v.Certainty != interp.Certain || site.Position.File == "" {
		return nil
	}
	m := finding.Message{
		Case: "identity", Variant: e.Method,
		Summary: "Identity Is Never Set",
		Problem: fmt.Sprintf("%s has an identity schema, and returns from %s with no identity set.", say.Subject(e.Schema.Owner), e.Method),
		Effect:  `The apply fails with "Missing Resource Identity", after the work is done.`,
		Fix:     "Call resp.Identity.Set beside resp.State.Set.",
	}
	if e.Operation == lifecycle.Read {
		m.Effect = `An import by ID, and a state from before the schema, fail with "Missing Resource Identity".`
	}
	severity := explain(&m, v, finding.Note).AtMost(finding.ErrorUnless(e.Operation == lifecycle.Read || !e.Framework().AtLeast(16, 1)))
	f := m.Finding(e.Schema.Owner, IncompleteState, nil, severity)
	f.Position, f.Cause = e.Position, e.Position.String()
	return []finding.Finding{f}
}

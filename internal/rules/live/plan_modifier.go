package live

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// PlanModifier is the rule's ID.
const PlanModifier finding.Rule = "plan-modifier"

// PlanModifierRule describes it.
var PlanModifierRule = rule.Rule{
	ID: PlanModifier, Runs: rule.Tests | rule.Source,
	Finds: "a stock plan modifier that replaces needlessly, plans a wrong value or never fires",
	Cases: []string{"needless-replace", "plans-null", "never-fires"},
	Doc: `
~~~go
Optional: true, Computed: true,
PlanModifiers: {stringplanmodifier.RequiresReplace()},                                          // faulty
PlanModifiers: {stringplanmodifier.UseStateForUnknown(), stringplanmodifier.RequiresReplace()}, // fixed
~~~

| Fault | What users see | Verdict |
|---|---|---|
| computed with ~RequiresReplace~, and no default or ~UseStateForUnknown~ | ~must be replaced~, on any update that leaves it unset | error; a note if the command sees that ~Update~ always gives an error, or saves nothing |
| ~UseStateForUnknown~ below a list, set, map or optional parent, from framework 1.15.1 on | ~Provider produced inconsistent result after apply~, when an element or the parent is added | warning, since it works if the value stays null |
| ~RequiresReplace~ on a write-only attribute | ~No changes~, when the value changes | warning |

The rule is silent in a resource that can only ever be replaced. The command interprets your own plan modifiers and ~ModifyPlan~, to see whether they make up for the fault. A test cannot, so there it is silent beside a plan modifier of your own, and one level lower beside ~ModifyPlan~.
`,
}

func (s *Subject) planModifiers(ctx context.Context) {
	if !s.Owner.Planned() {
		return
	}
	s.Root.Each(func(n *tree.Node) {
		names := stock.Names(n.PlanModifiers())
		if names == nil || s.faulty[n] || ownModifierAround(n) {
			return
		}
		report := func(modifier string, m finding.Message, severity finding.Severity) {
			f := m.Finding(s.Owner, PlanModifier, n.Path(), severity)
			f.Hint = finding.Hint{Field: "PlanModifiers", Entry: slices.Index(names, modifier) + 1}
			s.report(f)
		}
		replaces, flags := slices.Contains(names, stock.RequiresReplace), n.Flags()
		unknownIfUnset := flags.Computed && n.Default() == nil && n.Holder().Configurable()
		switch {
		case replaces && flags.WriteOnly:
			report(stock.RequiresReplace, neverFires(s.Owner, n), finding.Warning)
		case !unknownIfUnset:
		case replaces && ReplacesNeedlessly(s.Snapshot(ctx), n):
			report(stock.RequiresReplace, NeedlessReplacement(s.Owner, n), finding.ErrorUnless(s.Snapshot(ctx).ModifiesPlan))
		case slices.Contains(names, stock.UseStateForUnknown) && s.Framework.AtLeast(15, 1):
			if parent := addableParent(s.Snapshot(ctx), n); parent != nil {
				report(stock.UseStateForUnknown, plansNull(s.Owner, n, parent, s.Framework), map[bool]finding.Severity{false: finding.Warning, true: finding.Note}[s.Snapshot(ctx).ModifiesPlan])
			}
		}
	})
}

// ownModifierAround reports whether the provider wrote a plan modifier for the live
// node n or for something that holds it.
func ownModifierAround(n *tree.Node) bool {
	for at := range n.Lineage() {
		if slices.Contains(stock.Names(at.PlanModifiers()), stock.Own) {
			return true
		}
	}
	return false
}

// ReplacesNeedlessly reports whether an update of another attribute makes n
// unknown, which RequiresReplace takes for a change.
func ReplacesNeedlessly(s *snapshot.Schema, n *tree.Node) bool {
	return ReplacesIfUnknown(s, n) && !slices.Contains(n.Facts.Modifiers, stock.Own)
}

// ReplacesIfUnknown is ReplacesNeedlessly where the provider's own code leaves n unknown.
func ReplacesIfUnknown(s *snapshot.Schema, n *tree.Node) bool {
	facts := n.Facts
	if !facts.Computed || facts.Default != nil || !n.Holder().Configurable() || !slices.Contains(facts.Modifiers, stock.RequiresReplace) ||
		slices.ContainsFunc(facts.Modifiers, func(name string) bool { return strings.HasPrefix(name, "Use") }) {
		return false
	}
	// Terraform cannot follow a path into a set, so it ignores the request.
	inSet := slices.ContainsFunc(slices.Collect(n.Holder().Lineage()), func(at *tree.Node) bool { return at.Kind == tree.Set })
	return !inSet && s.CanUpdateBeside(n)
}

// addableParent returns the innermost thing around n that an update can add, or nil.
func addableParent(s *snapshot.Schema, n *tree.Node) (parent *tree.Node) {
	for at := range n.Holder().Lineage() {
		if slices.ContainsFunc(at.Facts.Modifiers, func(name string) bool { return strings.HasPrefix(name, stock.RequiresReplace) }) {
			return nil
		}
		optional := at.Flags().Optional && !at.Flags().Computed || at.Role == tree.Block && lifecycle.CanBeUnset(at)
		if parent == nil && (at.Kind.IsCollection() || optional) {
			parent = at
		}
	}
	// A new parent brings its required attributes, and one of those may replace the resource.
	replacesWhenAdded := slices.ContainsFunc(n.Holder().Children, func(c tree.Node) bool {
		return c.Facts.Required && slices.Contains(c.Facts.Modifiers, stock.RequiresReplace)
	})
	if replacesWhenAdded || !s.CanUpdate() {
		return nil
	}
	return parent
}

// The cases of an attribute that makes any update a replacement, and of one that is planned as null.
const (
	NeedlessReplace = "needless-replace"
	PlansNull       = "plans-null"
)

// NeedlessReplacement words that case.
func NeedlessReplacement(o finding.Owner, n *tree.Node) finding.Message {
	return finding.Message{
		Case:    NeedlessReplace,
		Summary: "Any Update Replaces the Resource",
		Problem: fmt.Sprintf("%s gives the computed %s RequiresReplace, with no default and no UseStateForUnknown.", say.Subject(o), say.At(n)),
		Effect:  `Where it is not configured, an update of any other attribute makes it unknown. That counts as a change, so the plan says "must be replaced".`,
		Fix:     "Add UseStateForUnknown to its plan modifiers, or use RequiresReplaceIfConfigured.",
	}
}

func plansNull(o finding.Owner, n, parent *tree.Node, framework snapshot.Framework) finding.Message {
	added := "adds " + say.At(parent)
	if parent.Kind.IsCollection() {
		added = "adds an element to " + say.At(parent)
	}
	m := finding.Message{
		Case:    PlansNull,
		Summary: "UseStateForUnknown Plans a Null",
		Problem: fmt.Sprintf("%s gives %s UseStateForUnknown, but it has no state when an update %s.", say.Subject(o), say.At(n), added),
		Effect:  `It is then planned as null. If the provider gives it a value, users get "Provider produced inconsistent result after apply".`,
		Fix:     "Use UseNonNullStateForUnknown in its place.",
	}
	if !framework.AtLeast(17, 0) {
		m.Fix = "Use UseNonNullStateForUnknown in its place, which needs framework 1.17, or remove the modifier."
	}
	return m
}

func neverFires(o finding.Owner, n *tree.Node) finding.Message {
	return finding.Message{
		Case:    "never-fires",
		Summary: "RequiresReplace Never Fires",
		Problem: fmt.Sprintf("%s gives the write-only %s RequiresReplace.", say.Subject(o), say.At(n)),
		Effect:  `A write-only value is null in every plan and state, so changing it gives "No changes".`,
		Fix:     "Move RequiresReplace to an ordinary attribute that users change with it, such as a version number.",
	}
}

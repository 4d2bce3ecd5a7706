package live

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// NilEntry is the rule's ID.
const NilEntry finding.Rule = "nil-entry"

var nilEntryRule = rule.Rule{
	ID: NilEntry, Runs: rule.Tests,
	Finds: "a nil validator, plan modifier or state mover",
	Cases: []string{"validator", "plan-modifier", "state-mover"},
	Doc: `
~~~go
Validators: []validator.String{nameValidator(strict)}, // faulty, if that returns nil unless strict
Validators: nameValidators(strict),                    // fixed: the list is empty
~~~

Users see ~Plugin did not respond~, and a panic with ~invalid memory address or nil pointer dereference~. The rule looks at validators, also inside ~All~, ~Any~ and the ~Value…Are~ validators, and at plan modifiers, config validators and state movers. A validator below a computed-only attribute never runs, so a nil there is a warning.
`,
}

func (s *Subject) nilEntries(ctx context.Context) {
	if s.Owner.Schema != "" || s.Owner.Kind == finding.ProviderMeta {
		return
	}
	report := func(n *tree.Node, field string, index int, what, when string, runs bool) {
		where := "in its " + field
		if n != s.Root {
			where = "in the " + field + " of " + say.Place(n)
		}
		f := finding.Message{
			Case:    strings.ReplaceAll(what, " ", "-"),
			Summary: say.Capital(what) + " Is Nil",
			Problem: fmt.Sprintf("%s has a nil %s at index %d %s.", say.Subject(s.Owner), what, index, where),
			Effect:  `The provider panics with "invalid memory address or nil pointer dereference" ` + when + ".",
			Fix:     "Set it, or leave it out of the list.",
		}.Finding(s.Owner, NilEntry, n.Path(), finding.ErrorUnless(!runs))
		f.TieBreak = strconv.Itoa(index)
		s.report(f)
	}
	s.Root.Each(func(n *tree.Node) {
		field := "Validators"
		if n == s.Root {
			field = "ConfigValidators"
		}
		for i, v := range s.validatorsOf(ctx, n) {
			for inner := range stock.Unwrapped(v) {
				if inner.Validator == nil {
					report(n, field, i, "validator", "when it is validated", n == s.Root || n.Holder().Configurable())
				}
			}
		}
		for i, m := range n.PlanModifiers() {
			if m == nil && s.Owner.Planned() {
				report(n, "PlanModifiers", i, "plan modifier", "when it is planned", true)
			}
		}
	})
	for i := 0; s.History != nil && i < len(s.History.Movers); i++ {
		if s.History.Movers[i].StateMover == nil {
			report(s.Root, "MoveState", i, "state mover", "at a moved block", true)
		}
	}
}

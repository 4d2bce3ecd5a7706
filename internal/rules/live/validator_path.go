package live

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// ValidatorPath is the rule's ID.
const ValidatorPath finding.Rule = "validator-path"

var validatorPathRule = rule.Rule{
	ID: ValidatorPath, Runs: rule.Tests,
	Finds: "a validator's path expression that matches nothing, or an attribute that can never pass",
	Cases: []string{"no-match", "blind-in-set", "never-passes"},
	Doc: `
~~~go
stringvalidator.ConflictsWith(path.MatchRelative().AtName("name"))            // faulty
stringvalidator.ConflictsWith(path.MatchRelative().AtParent().AtName("name")) // fixed
~~~

Users see ~Invalid Path Expression for Schema~, often only when they set that attribute. The finding suggests the nearest name. It is a warning where no valid configuration makes the validator look at its path: on a computed-only attribute, and for ~AtLeastOneOf~ on a required attribute or a ~NestedObject~.

A relative path inside a set also gets a warning if the set's custom type and its ~NestedObject~ decode an element to different Go types. The validator then never fires.

The rule also judges what a path names. ~ConflictsWith~ or ~ExactlyOneOf~ a required attribute, and ~AlsoRequires~ a computed-only one, give ~Invalid Attribute Combination~ whenever the attribute is set. A sum or product over another kind of number gives ~Value Conversion Error~.

It reads the validators of terraform-plugin-framework-validators on attributes, blocks, nested objects and in ~ConfigValidators~, also inside ~All~, ~Any~ and the ~Value…Are~ validators. It cannot see:

- the paths in your own validators, ~ValidateConfig~ and ~ModifyPlan~, which the command checks as [attribute-path](#attribute-path);
- whether a fixed index, key or set value will exist;
- validators hidden by an attribute that embeds an interface, which the framework does not run either.
`,
}

// validatorPaths finds path expressions in validators that match nothing.
func (s *Subject) validatorPaths(ctx context.Context) {
	if !s.Owner.Served() {
		return
	}
	s.Root.Each(func(n *tree.Node) {
		for i, v := range s.validatorsOf(ctx, n) {
			for _, ref := range stock.References(v) {
				if f, ok := s.checkReference(n, ref); ok {
					f.Hint = finding.Hint{Field: "Validators", Entry: i + 1}
					f.Variant, f.TieBreak = strings.Join(ref.Route.Names(), "."), ref.Name+" "+say.Expression(ref.Route)
					s.report(f)
				}
			}
		}
	})
}

func (s *Subject) checkReference(carrier *tree.Node, ref stock.Reference) (_ finding.Finding, faulty bool) {
	from := carrier
	for range ref.Depth {
		from = cmp.Or(from.Served().Elem(), from)
	}
	// This one validator takes its expression as it stands.
	if ref.Name == "PreferWriteOnlyAttribute" {
		from = s.Root
	}
	steps := route.To(from).Then(ref.Route).Resolved().Steps
	stop, rest := route.Follow(s.Root, steps, (*tree.Node).Decoded)
	if len(steps) > 0 && len(rest) == 0 {
		if set := blindSet(s.Root, steps); set != nil {
			return blindValidator(s.Owner, carrier, ref, set), true
		}
		target, _ := route.Follow(s.Root, steps, (*tree.Node).Served)
		return s.checkTarget(carrier, from, target, ref)
	}
	stop = stop.Decoded()
	if _, unserved := route.Follow(s.Root, steps, (*tree.Node).Served); stop.Kind == tree.Missing || len(steps) > 0 && len(unserved) == 0 && s.faulty[stop] {
		return finding.Finding{}, false
	}
	return deadPath(s.Owner, carrier, ref, say.DeadEnd{From: from, Stop: stop, Rest: rest, Guess: len(s.found) < 20}, !followsPath(carrier, ref)), true
}

// blindSet returns the set, if any, whose own element the steps can never match:
//
//	SetNestedAttribute{CustomType: SetOf(RuleType), NestedObject: {/* no CustomType */}}
//
// The framework holds the element as a RuleValue, and compares it with types.Object values.
func blindSet(root *tree.Node, steps []route.Step) *tree.Node {
	for i, step := range steps {
		if !step.Own {
			continue
		}
		set, rest := route.Follow(root, steps[:i], (*tree.Node).Served)
		if set = set.Served(); len(rest) == 0 && set.Custom != nil && set.Custom.Elem() != nil && set.Elem() != nil && !sameGoTypes(set.Elem(), set.Custom.Elem()) {
			return set
		}
	}
	return nil
}

// followsPath reports whether some valid configuration makes a validator look up
// its path. Most do so only when their own attribute is set.
func followsPath(carrier *tree.Node, ref stock.Reference) bool {
	if carrier.Parent == nil {
		return true
	}
	canBeNull := ref.Depth == 0 && carrier.Role != tree.Element && !carrier.Flags().Required && carrier.Parent.Configurable()
	switch ref.Name {
	case "AtLeastOneOf":
		return canBeNull
	case "ExactlyOneOf", "PreferWriteOnlyAttribute":
		return canBeNull || carrier.Configurable()
	}
	return carrier.Configurable()
}

// sameGoTypes reports whether declared and t decode to the same Go types.
func sameGoTypes(declared, t *tree.Node) bool {
	declared = declared.Decoded()
	if declared.IsCustom() != t.IsCustom() || t.IsCustom() && reflect.TypeOf(declared.Type) != reflect.TypeOf(t.Type) {
		return false
	}
	for i := range declared.Children {
		if member := t.Counterpart(&declared.Children[i]); member != nil && !sameGoTypes(&declared.Children[i], member) {
			return false
		}
	}
	return true
}

// deadPath words a path expression that matches nothing.
func deadPath(o finding.Owner, carrier *tree.Node, ref stock.Reference, end say.DeadEnd, neverRuns bool) finding.Finding {
	m := finding.Message{
		Case:    "no-match",
		Summary: "Validator Path Matches Nothing",
		Problem: fmt.Sprintf("%s has %s, whose path expression matches no attribute.", say.Subject(o), validatorOn(carrier, ref)),
		Rows:    []finding.Row{{Label: "expression", Text: say.Expression(ref.Route)}},
		Effect:  `When the validator runs, it fails with "Invalid Path Expression for Schema".`,
		Fix:     end.Fix(ref.Route),
	}
	if neverRuns {
		m.Effect = "Users cannot set the attribute, so the validator checks nothing."
		if carrier.Configurable() {
			m.Effect = "It looks at its path only when its own value is null, which this one never is. So it checks nothing: move it to an optional attribute."
		}
	}
	m.Rows = append(m.Rows, end.Reaches())
	f := m.Finding(o, ValidatorPath, carrier.Path(), finding.ErrorUnless(neverRuns))
	if !neverRuns {
		f.Repair = end.Respelling()
	}
	return f
}

// blindValidator words a relative expression that cannot match inside a set.
func blindValidator(o finding.Owner, carrier *tree.Node, ref stock.Reference, set *tree.Node) finding.Finding {
	return finding.Message{
		Case:    "blind-in-set",
		Summary: "Validator Is Blind Inside a Set",
		Problem: fmt.Sprintf("%s has %s, whose relative path can match nothing inside the set %s.", say.Subject(o), validatorOn(carrier, ref), say.At(set)),
		Rows: []finding.Row{
			{Label: "expression", Text: say.Expression(ref.Route)},
			{Label: "set's element", Text: say.TypeExpr(set.Custom.Elem())},
			{Label: "NestedObject", Text: say.TypeExpr(set.Elem())},
		},
		Effect: "The two decode an element to different Go types, so the validator silently never sees the other attribute.",
		Fix:    "Set the NestedObject.CustomType of " + say.At(set) + " to the element type of its CustomType.",
	}.Finding(o, ValidatorPath, carrier.Path(), finding.Warning)
}

func validatorOn(carrier *tree.Node, ref stock.Reference) string {
	if carrier.Holder() == nil {
		return "the config validator " + ref.Name
	}
	return "the validator " + ref.Name + " on " + say.Place(carrier)
}

// checkTarget judges the attribute that a validator's path names. The validator
// runs on from, which is the carrier or one of its elements.
func (s *Subject) checkTarget(carrier, from, target *tree.Node, ref stock.Reference) (_ finding.Finding, faulty bool) {
	if carrier == s.Root || target == from || !carrier.Configurable() || ref.Alternative || s.faulty[target] {
		return finding.Finding{}, false
	}
	const never = `Setting it always fails with "Invalid Attribute Combination".`
	// Wherever the carrier is set, so is all that holds it.
	beside := slices.Contains(slices.Collect(from.Lineage()), target.Holder())
	m := finding.Message{Case: "never-passes", Summary: "Validator Can Never Pass", Rows: []finding.Row{{Label: "expression", Text: say.Expression(ref.Route)}}}
	var is string
	switch kind := target.Served().Kind; {
	case (ref.Name == "ConflictsWith" || ref.Name == "ExactlyOneOf") && target.Flags().Required && beside:
		is, m.Effect, m.Fix = "required", never, "Make "+say.At(target)+" optional, or remove the validator."
	case ref.Name == "AlsoRequires" && target.Flags().ComputedOnly() && beside:
		is, m.Effect, m.Fix = "computed, so that users cannot set it", never, "Make "+say.At(target)+" optional, or remove the validator."
	case strings.HasSuffix(ref.Name, "SumOf") || strings.HasSuffix(ref.Name, "ProductOf"):
		if own := from.Served().Kind; kind == own || kind == tree.AnyNumber || own == tree.AnyNumber || !target.Configurable() {
			return finding.Finding{}, false
		}
		is, m.Effect, m.Fix = say.A(say.Shape(target.Served())), `Setting both fails with "Value Conversion Error".`, "Give both the same kind of number."
	default:
		return finding.Finding{}, false
	}
	m.Problem = fmt.Sprintf("%s has %s, whose path names %s, which is %s.", say.Subject(s.Owner), validatorOn(carrier, ref), say.Place(target), is)
	return m.Finding(s.Owner, ValidatorPath, carrier.Path(), finding.Error), true
}

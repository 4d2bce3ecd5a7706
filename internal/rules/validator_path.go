package rules

import (
	"cmp"
	"context"
	"reflect"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// validatorPaths finds path expressions in validators that match nothing.
func (s *Subject) validatorPaths(ctx context.Context) {
	if !s.Served() {
		return
	}
	s.Root.Each(func(n *walk.Node) {
		validators := n.Validators()
		if n == s.Root {
			var err error
			if validators, err = s.ConfigValidators(ctx); err != nil {
				s.report(finding.NotChecked(s.Owner, err))
			}
		}
		for _, v := range validators {
			for _, ref := range walk.References(v) {
				s.checkReference(n, ref)
			}
		}
	})
}

func (s *Subject) checkReference(carrier *walk.Node, ref walk.Reference) {
	from := carrier
	for range ref.Depth {
		from = cmp.Or(from.Served().Elem(), from)
	}
	// This one validator takes its expression as it stands.
	if ref.Validator == "PreferWriteOnlyAttribute" {
		from = s.Root
	}
	steps := expressionOf(from).Merge(ref.Expression).Resolve().Steps()
	stop, rest := follow(s.Root, steps, (*walk.Node).Decoded)
	if len(steps) > 0 && len(rest) == 0 {
		if set := blindSet(s.Root, steps); set != nil {
			s.report(finding.BlindValidator(s.Owner, carrier, ref, set))
		}
		return
	}
	if _, unserved := follow(s.Root, steps, (*walk.Node).Served); stop.Kind == walk.Missing || len(steps) > 0 && len(unserved) == 0 && s.faulty[stop] {
		return
	}
	s.report(finding.DeadPath(s.Owner, carrier, ref, finding.Miss{From: from, Stop: stop, Rest: rest, Guess: len(s.Found) < 20}, !followsPath(carrier, ref)))
}

// followsPath reports whether some valid configuration makes a validator look up
// its path. Most do so only when their own attribute is set.
func followsPath(carrier *walk.Node, ref walk.Reference) bool {
	if carrier.Parent == nil {
		return true
	}
	canBeNull := ref.Depth == 0 && carrier.Role != walk.Element && !carrier.Flags().Required && carrier.Parent.Configurable()
	switch ref.Validator {
	case "AtLeastOneOf":
		return canBeNull
	case "ExactlyOneOf", "PreferWriteOnlyAttribute":
		return canBeNull || carrier.Configurable()
	}
	return carrier.Configurable()
}

// expressionOf returns an expression like the one that n's validators are given.
func expressionOf(n *walk.Node) path.Expression {
	holder := n.Holder()
	if holder == nil {
		return path.MatchRelative()
	}
	switch e := expressionOf(holder); holder.Kind {
	case walk.Object:
		return e.AtName(n.Place().Name)
	case walk.Map:
		return e.AtMapKey("")
	case walk.Set:
		return e.AtSetValue(ownElement{})
	default:
		return e.AtListIndex(0)
	}
}

// ownElement stands for the set element that is being validated.
type ownElement struct{ types.Object }

// follow takes as many steps as it can from n, and returns where it stopped and
// the steps that are left.
func follow(n *walk.Node, steps path.ExpressionSteps, view func(*walk.Node) *walk.Node) (*walk.Node, path.ExpressionSteps) {
	for n = view(n); len(steps) > 0; steps = steps[1:] {
		var next *walk.Node
		index, takes := 0, walk.List
		switch step := steps[0].(type) {
		case path.ExpressionStepAttributeNameExact:
			takes, next = walk.Object, n.Child(string(step))
		case path.ExpressionStepElementKeyIntExact:
			index = int(step)
		case path.ExpressionStepElementKeyStringAny, path.ExpressionStepElementKeyStringExact:
			takes = walk.Map
		case path.ExpressionStepElementKeyValueAny, path.ExpressionStepElementKeyValueExact:
			takes = walk.Set
		}
		switch {
		case takes == walk.List && n.Kind == walk.Tuple:
			next = n.Child(strconv.Itoa(index))
		case takes != n.Kind:
			next = nil
		case takes != walk.Object:
			next = n.Elem()
		}
		if next == nil {
			break
		}
		n = view(next)
	}
	return n, steps
}

// blindSet returns the set, if any, whose own element the steps can never
// match. The framework holds that element as the set's custom type decodes it,
// and compares it with elements as the NestedObject decodes them.
func blindSet(root *walk.Node, steps path.ExpressionSteps) *walk.Node {
	for i, step := range steps {
		exact, _ := step.(path.ExpressionStepElementKeyValueExact)
		if _, own := exact.Value.(ownElement); !own {
			continue
		}
		set, rest := follow(root, steps[:i], (*walk.Node).Served)
		if len(rest) == 0 && set.Custom != nil && set.Custom.Elem() != nil && set.Elem() != nil && !sameGoTypes(set.Elem(), set.Custom.Elem()) {
			return set
		}
	}
	return nil
}

// sameGoTypes reports whether declared and t decode to the same Go types.
func sameGoTypes(declared, t *walk.Node) bool {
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

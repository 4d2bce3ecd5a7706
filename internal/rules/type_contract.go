package rules

import (
	"context"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// typeContracts probes each custom type. A broken one is reported once: at its
// first use that fails, or else at its first use.
func (s *Subject) typeContracts(ctx context.Context) {
	type use struct {
		node     *walk.Node
		breaches []finding.Breach
		fails    bool
	}
	probed := map[probeKey][]finding.Breach{}
	// A type that does not equal itself makes every type around it seem broken.
	tainted := map[*walk.Node]bool{}
	chosen := map[reflect.Type]use{}
	var declarations map[*walk.Node]*walk.Node
	s.Root.Each(func(n *walk.Node) {
		var breaches []finding.Breach
		if key := keyOf(n); n.IsCustom() {
			var known bool
			if breaches, known = probed[key]; !known && !tainted[n] {
				breaches = probe(ctx, n)
				probed[key] = breaches
			}
		}
		if n.IsType() && (tainted[n] || n.Kind == walk.Missing || slices.ContainsFunc(breaches, finding.Breach.Spreads)) {
			tainted[n.Parent] = true
		}
		if n.Kind == walk.Object && (n.Role != walk.CustomType || !n.IsNamed() || !n.Configurable()) {
			// Older generators lose null in every object type. It shows only in
			// an attribute that users can leave unset.
			breaches = slices.DeleteFunc(slices.Clone(breaches), func(b finding.Breach) bool { return b.Kind == finding.LosesNull })
		}
		if len(breaches) == 0 {
			return
		}
		if declarations == nil {
			declarations = map[*walk.Node]*walk.Node{}
			s.Root.EachDecoded(func(declared, decoded *walk.Node) { declarations[decoded] = declared })
		}
		u := use{n, breaches, slices.ContainsFunc(breaches, func(b finding.Breach) bool { return s.breachFails(b, n, declarations[n]) })}
		if u.fails {
			s.condemn(n)
		}
		first, seen := chosen[reflect.TypeOf(n.Type)]
		if !seen || u.fails && !first.fails || u.fails == first.fails && slices.Compare(n.Path(), first.node.Path()) < 0 {
			chosen[reflect.TypeOf(n.Type)] = u
		}
	})
	for _, u := range chosen {
		s.report(finding.BrokenContract(s.Owner, u.node, u.breaches, !u.fails))
	}
}

// probeKey tells which types need a probe of their own. Probing is costly, so a
// type with members is probed once for its Go type, and once more if it is empty.
type probeKey struct {
	goType reflect.Type
	scalar attr.Type
	empty  bool
}

func keyOf(n *walk.Node) probeKey {
	key := probeKey{goType: reflect.TypeOf(n.Type), empty: len(n.Children) == 0}
	if n.Kind < walk.List && n.IsCustom() && reflect.ValueOf(n.Type).Comparable() {
		key.scalar = n.Type
	}
	return key
}

// breachFails reports whether the framework fails on a breach by the type n.
// If n decodes whole values, declared is the node that it decodes.
func (s *Subject) breachFails(b finding.Breach, n, declared *walk.Node) bool {
	// Result.Set uses the types of a function's return only if Run passes a Go struct.
	if n.Declaration().Role == walk.Return {
		return false
	}
	switch b.Kind {
	case finding.NullFails:
		return true
	case finding.TypeEqual, finding.FromTerraform, finding.ValueType:
		if b.Mild {
			// Its values pass, but the type around it does not equal itself.
			return s.compared(n) && n.Holder() != s.Root && s.compared(n.Holder())
		}
		return s.compared(n)
	case finding.FromBase:
		// Planning converts each nested value, and puts it back in its parent.
		return s.Planned() && !b.Mild && declared != nil && declared.Parent != s.Root && !declared.IsType() &&
			(!declared.IsPlain() || len(declared.PlanModifiers()) > 0)
	case finding.LosesNull:
		// The framework converts a declaration's value for its validators.
		if n.Kind == walk.Object {
			return validatesNull(n.Parent)
		}
		return n.Role == walk.CustomType && (n.Configurable() || n.Holder().Configurable() && len(n.Parent.Validators()) > 0)
	}
	return false
}

// compared reports whether the framework checks values of n against its type,
// as it does when it builds the object or collection that holds them.
func (s *Subject) compared(n *walk.Node) bool {
	if n.Holder() == s.Root {
		return s.HasResult()
	}
	return n.Role == walk.Member || n.Holder().Custom == nil
}

// validatesNull reports whether validation objects to the object n when its
// being unset is mistaken for its being empty. It makes that mistake with any
// single block.
func validatesNull(n *walk.Node) bool {
	return len(n.Validators()) > 0 || n.Role != walk.Block && slices.ContainsFunc(n.Children, func(c walk.Node) bool { return c.Flags().Required })
}

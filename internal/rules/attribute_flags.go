package rules

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// attributeFlags finds settings that Terraform or the framework refuses.
func (s *Subject) attributeFlags() {
	if !s.Served() || s.Kind == inventory.Function {
		return
	}
	s.Root.Each(func(n *walk.Node) {
		for i := 1; !n.IsType() && i < len(n.Children); i++ {
			if n.Children[i].Name == n.Children[i-1].Name {
				s.report(finding.BadFlags(s.Owner, &n.Children[i], finding.AlsoABlock, nil, !s.refused(finding.AlsoABlock)))
			}
		}
		if n.Kind == walk.Missing || n.Role != walk.Plain && n.Role != walk.Nested {
			return
		}
		if fault, other := s.flagFault(n); fault != finding.NoFlagFault {
			s.report(finding.BadFlags(s.Owner, n, fault, other, !s.refused(fault)))
		}
	})
}

// refused reports whether the fault stops the provider. Terraform looks for the
// faults that the framework lets through only in some kinds of schema.
func (s *Subject) refused(fault finding.FlagFault) bool {
	byTerraform := fault == finding.RequiredAndOptional || fault == finding.RequiredAndComputed || fault == finding.AlsoABlock
	return !byTerraform || s.HasResult() || s.Kind == inventory.ListResource
}

// flagFault returns what is wrong with the flags of n, and the enclosing
// attribute or block that has a part in it.
func (s *Subject) flagFault(n *walk.Node) (finding.FlagFault, *walk.Node) {
	switch f := n.Flags(); {
	case !f.Required && !f.Optional && !f.Computed:
		return finding.NoFlags, nil
	case f.Required && f.Optional:
		return finding.RequiredAndOptional, nil
	case f.Required && f.Computed:
		return finding.RequiredAndComputed, nil
	case f.WriteOnly && f.Computed:
		return finding.WriteOnlyAndComputed, nil
	case s.Planned() && !f.Computed && n.Default() != nil:
		return finding.DefaultNotComputed, nil
	}
	return s.writeOnlyFault(n)
}

// writeOnlyFault blames only the outermost attribute of a write-only subtree.
func (s *Subject) writeOnlyFault(n *walk.Node) (finding.FlagFault, *walk.Node) {
	parent := n.Parent
	if parent.Role == walk.Element {
		parent = parent.Parent
	}
	switch writeOnly := n.Flags().WriteOnly; {
	case !s.Planned() && (s.Kind != inventory.Action || parent.Kind == walk.Object), writeOnly == parent.Flags().WriteOnly:
		return finding.NoFlagFault, nil
	case !writeOnly && !parent.Opaque:
		return finding.ReadableInWriteOnly, parent
	}
	for outer := range parent.Lineage() {
		if s.Planned() && n.Flags().WriteOnly && (outer.Kind == walk.Set || outer.Flags().Computed) {
			return finding.WriteOnlyInside, outer
		}
	}
	return finding.NoFlagFault, nil
}

package rules

import (
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// unmet returns the null or unknown that a field of type t will meet at the
// slot and cannot hold.
func (m modelCheck) unmet(t reflect.Type, at slot) finding.Need {
	n := at.declared
	if n == nil || n.IsType() || n.Kind == walk.Missing || !at.get || !m.Served() || !n.Parent.Configurable() ||
		t.Implements(attrValue) || t.Implements(valueConverter) {
		return finding.NoNeed
	}
	holdsUnknown := t.Implements(unknownable)
	holdsNull := t.Implements(nullable) || t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map
	flags := n.Flags()
	switch {
	case m.Planned() && flags.Computed && n.Default() == nil && !holdsUnknown:
		if slices.ContainsFunc(n.PlanModifiers(), isOwn) {
			return finding.UnknownUnlessModified
		}
		return finding.UnknownInPlan
	case holdsNull:
	case m.Planned() && flags.WriteOnly:
		return finding.NullWriteOnly
	case m.Planned() && flags.Computed:
		// The plan has the default, or an unknown.
		if m.defaultsToNull(n) {
			return finding.NullUnset
		}
	case flags.Optional, n.Role == walk.Block && canBeLeftOut(n):
		return finding.NullUnset
	case flags.Computed && m.takesInput():
		return finding.NullInConfig
	}
	if holdsUnknown || at.warned || !n.Configurable() || !m.SeesUnknowns() {
		return finding.NoNeed
	}
	return finding.UnknownInConfig
}

// isOwn reports whether the provider wrote a plan modifier, which may then fill
// in an unknown. None of the framework's does that on create.
func isOwn(modifier validator.Describer) bool {
	_, stock := walk.IsStock(modifier)
	return !stock
}

// canBeLeftOut reports whether validation is sure to pass without the single block
// n. The framework validates what is in such a block even when it is absent.
func canBeLeftOut(n *walk.Node) bool {
	for i := range n.Children {
		if c := &n.Children[i]; c.Flags().Required || c.Role == walk.Block && c.Kind == walk.Object && !canBeLeftOut(c) {
			return false
		}
	}
	return !slices.ContainsFunc(n.Validators(), func(v validator.Describer) bool { return !walk.AllowsNull(v) })
}

func (m modelCheck) defaultsToNull(n *walk.Node) bool {
	null, _ := safe.Get(func() bool {
		v, diags := n.Default()(m.ctx, path.Root(n.Name))
		return !diags.HasError() && v.IsNull()
	})
	return null
}

// takesInput reports whether the provider has any cause to read the
// configuration into its model.
func (m modelCheck) takesInput() bool {
	for i := range m.Root.Children {
		if m.Root.Children[i].Configurable() {
			return true
		}
	}
	return false
}

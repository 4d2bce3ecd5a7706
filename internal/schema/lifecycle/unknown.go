package lifecycle

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Unknown says when n is unknown. In a plan, that is before the provider's own plan
// modifiers and ModifyPlan have run.
func (in *Input) Unknown(n *tree.Node) Reason {
	switch {
	case n.Parent == nil || in.Source != Config && in.Source != Planned && in.Source != Argument || in.AlwaysNull(n) || n.Role == tree.Element && n.Parent.Role == tree.Block:
		return Never
	case in.isArgument(n):
		return allowedIf(in.parameter(n).AllowUnknown)
	case in.Source == Argument:
		return Sometimes
	case in.seesVariables() && n.Configurable():
		return Variable
	case in.Source != Planned:
		return Never
	case in.Operation == Plan || !n.Holder().Configurable():
		return Sometimes
	case n.Flags().Computed && n.Facts.Default == nil && !in.keepsKnown(n):
		return Unset
	}
	return Never
}

func (in *Input) seesVariables() bool {
	// Terraform decodes the configuration of a state store with no variables.
	return in.Operation.SeesVariables() && in.Schema.Owner.Kind != finding.StateStore
}

// keepsKnown reports whether a stock plan modifier keeps an unknown at n from Update.
func (in *Input) keepsKnown(n *tree.Node) bool {
	// An unknown under RequiresReplace makes it no update.
	replaces := func(at *tree.Node) bool { return hasModifier(at, stock.RequiresReplace) && !in.MayReplace }
	return in.Operation == Update && (UsesState(n) || slices.ContainsFunc(slices.Collect(n.Lineage()), replaces))
}

// KeptWith returns the things around n that an update plans as the state has them, with all
// that is in them, if they are unset.
func (in *Input) KeptWith(n *tree.Node) (around []*tree.Node) {
	for at := n.Holder(); at != nil && in.Operation == Update && in.Source == Planned; at = at.Holder() {
		if UsesState(at) && at.Flags().Computed {
			around = append(around, at)
		}
	}
	return around
}

// UsesState reports whether a stock plan modifier gives n its prior value, if it is unset.
func UsesState(n *tree.Node) bool {
	return hasModifier(n, stock.UseStateForUnknown, stock.UseNonNullStateForUnknown)
}

func hasModifier(n *tree.Node, names ...string) bool {
	return slices.ContainsFunc(n.Place().Facts.Modifiers, func(name string) bool { return slices.Contains(names, name) })
}

func (in *Input) isArgument(n *tree.Node) bool {
	return in.Source == Argument && n.Parent.Parent == nil
}

func (in *Input) parameter(n *tree.Node) snapshot.Parameter {
	if i := slices.IndexFunc(in.Schema.Parameters, func(p snapshot.Parameter) bool { return p.Name == n.Name }); i >= 0 {
		return in.Schema.Parameters[i]
	} else if in.Schema.Variadic != nil {
		return *in.Schema.Variadic
	}
	return snapshot.Parameter{}
}

func allowedIf(allowed bool) Reason {
	if allowed {
		return Allowed
	}
	return Never
}

// MayReplace reports whether a stock plan modifier may make every change to n a replacement.
func MayReplace(n *tree.Node) bool {
	// To remove an attribute is a change too, unless that leaves it as it was.
	canBeRemoved := CanBeUnset(n) && !n.Flags().Computed
	return hasModifier(n, stock.RequiresReplace, stock.RequiresReplaceIf) || hasModifier(n, stock.RequiresReplaceIfConfigured) && !canBeRemoved
}

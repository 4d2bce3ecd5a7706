package lifecycle

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Null says when n is null.
func (in *Input) Null(n *tree.Node) Reason {
	switch flags := n.Flags(); {
	case n.Parent == nil:
		return in.nullAsAWhole()
	case in.Source == Identity || in.Source == Empty:
		return Sometimes
	case in.isArgument(n):
		return allowedIf(in.parameter(n).AllowNull)
	case n.Role == tree.Element && n.Parent.Role == tree.Block:
		return Never
	case !n.Holder().Configurable() || n.Role == tree.Element || n.IsType() && in.Source == State:
		return Sometimes
	case n.IsType() && slices.Contains(n.Declaration().Facts.Validators, "NoNullValues"):
		return Sometimes
	case n.IsType():
		return WrittenNull
	case flags.WriteOnly && in.Source != Config:
		return WriteOnly
	case flags.ComputedOnly() && in.Source == Config:
		return Computed
	case flags.Optional && !in.Schema.Owner.Served():
		// An upgrader meets what any earlier release has stored, which need not have computed it.
		return Unset
	case flags.Computed && in.Source != Config:
		return in.nullIfComputed(n)
	case CanBeUnset(n):
		return Unset
	case flags.Required && in.Source != State:
		return Never
	}
	return Sometimes
}

func (in *Input) nullAsAWhole() Reason {
	switch {
	case in.Source == State && (in.Operation == Plan || in.Operation == Create) && in.Schema.Owner.Planned():
		return Creating
	case in.Source == Identity || in.Source == Meta:
		return Missing
	case in.Source == Empty:
		return Unsaved
	case in.MayDestroy:
		return Destroying
	}
	return Never
}

func (in *Input) nullIfComputed(n *tree.Node) Reason {
	switch d := n.Facts.Default; {
	case in.Source == Planned && d != nil && d.Null:
		return Unset
	case in.Unknown(n) == Unset:
		return Never
	}
	return Sometimes
}

// AlwaysNull reports whether n has no value, whatever the user does.
func (in *Input) AlwaysNull(n *tree.Node) bool {
	return in.Source == Config && n.Flags().ComputedOnly() || in.Source != Config && n.Flags().WriteOnly
}

// NullAfterImport reports whether n is also null in the Read that follows an import.
func (in *Input) NullAfterImport(n *tree.Node) bool {
	return in.Imported != nil && n.Parent == in.Schema.Root && !in.Imported[n.Name]
}

// CanBeUnset reports whether a configuration is sure to be valid with n null.
func CanBeUnset(n *tree.Node) bool {
	if n.Role != tree.Block || n.Kind != tree.Object {
		return (n.Flags().Optional || n.Role == tree.Block) && !slices.Contains(n.Facts.Validators, "IsRequired")
	}
	// The framework validates what is in a single block even when that is absent.
	for i := range n.Children {
		if c := &n.Children[i]; c.Flags().Required || c.Role == tree.Block && c.Kind == tree.Object && !CanBeUnset(c) {
			return false
		}
	}
	return !slices.ContainsFunc(n.Facts.Validators, func(name string) bool { return !stock.AllowsNull(name) })
}

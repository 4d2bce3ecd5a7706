package usage

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Operation is what the framework is asking of the provider.
type Operation string

// The operations. Other is any that is given only known values.
const (
	Validate  Operation = "validation"
	Plan      Operation = "planning"
	Configure Operation = "Configure"
	Create    Operation = "Create"
	Read      Operation = "Read"
	Update    Operation = "Update"
	Other     Operation = "other"
)

// Source is one of the values that an operation is given.
type Source uint8

// The sources.
const (
	Config Source = iota
	Planned
	State
	// Argument stands for the arguments of a function.
	Argument
)

// Input is a whole value that an operation is given.
type Input struct {
	Schema    *snapshot.Schema
	Operation Operation
	Source    Source
	// Imported holds the attributes that ImportState sets, where Read may follow
	// an import that sets only those. Otherwise it is nil.
	Imported map[string]bool
	// Replanned reports whether the provider's own code may change what is planned
	// for a node.
	Replanned func(*tree.Node) bool
	// Whole is set if the value can be null as a whole, as a plan to destroy is.
	Whole bool
}

// MayHoldUnknowns reports whether a user can make what they configure unknown.
func (in *Input) MayHoldUnknowns() bool {
	return in.Source != State && (in.Operation == Validate || in.Operation == Plan || in.Operation == Configure)
}

// AlwaysNull reports whether n has no value, whatever the user does.
func (in *Input) AlwaysNull(n *tree.Node) bool {
	flags := n.Flags()
	return in.Source == Config && flags.ComputedOnly() || in.Source != Config && flags.WriteOnly
}

// UnknownIfUnset reports whether the framework plans n as unknown when the
// configuration leaves it out.
func (in *Input) UnknownIfUnset(n *tree.Node) bool {
	if in.Source != Planned || !n.Flags().Computed || n.Facts.Default != nil {
		return false
	}
	for at := range n.Lineage() {
		facts := at.Place().Facts
		keeps := slices.Contains(facts.Modifiers, stock.UseStateForUnknown) || slices.Contains(facts.Modifiers, stock.UseNonNullStateForUnknown)
		// An unknown under RequiresReplace makes it no update.
		keeps = keeps || slices.Contains(facts.Modifiers, stock.RequiresReplace)
		if keeps && in.Operation == Update || at != n && at.Flags().ComputedOnly() {
			return false
		}
	}
	return true
}

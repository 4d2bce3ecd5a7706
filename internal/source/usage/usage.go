// Package usage holds what the provider's code does with its schemas, as data that
// outlasts the run in which it was seen.
package usage

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Code is all that was seen in one provider's source.
type Code struct {
	Framework snapshot.Framework
	// StateReads holds each call by which a resource's Read reads its state.
	StateReads []StateRead
	// Refreshed tells, for an attribute that Read writes, whether it always assigns
	// something other than what the state had.
	Refreshed map[*tree.Node]bool
	// Replanned holds, for each ModifyPlan that was followed, the top-level attributes
	// that it may set. The empty name stands for all.
	Replanned map[finding.Owner]map[string]bool
	// NeverUpdates holds each resource whose Update always gives an error, or saves nothing.
	NeverUpdates map[finding.Owner]bool
}

// MayReplan reports whether the ModifyPlan of s may set n. With no code, it may.
func (c *Code) MayReplan(s *snapshot.Schema, n *tree.Node) bool {
	if c == nil || c.Replanned[s.Owner] == nil {
		return s.ModifiesPlan
	}
	return c.Replanned[s.Owner][""] || c.Replanned[s.Owner][n.Path()[0]]
}

// Site is a call to the framework, as one type makes it.
type Site struct {
	// Owner is empty in code that no type's method was seen to reach.
	Owner finding.Owner
	// Call names the function: "Plan.Get", "types.ObjectValue".
	Call     string
	Position finding.Position
	// Dropped is set if the call's diagnostics never reach the user.
	Dropped bool
	// Probes is set if the code tries the call and handles its failure.
	Probes bool
	// OnSomeBranch is set if the types that the call is given depend on a branch
	// which the source does not decide.
	OnSomeBranch bool
	// Dead is set if nothing calls the function around it.
	Dead bool
}

// Conversion is a call that converts between a Go type and a part of a schema,
// or a type that the code builds.
type Conversion struct {
	Site
	GoType gotype.Type
	// NotPointer is set if a read is given no pointer to fill. GoType is what it is given.
	NotPointer bool
	// Declared is the place in the schema, and Decoded its type at this call. They
	// are one node for a built type, and nil if that is unknown.
	Declared, Decoded *tree.Node
	Built             bool
	Writes            bool
	// Input is where a value that is read comes from, if that is known.
	Input *lifecycle.Input
	// OfElements is set for ElementsAs.
	OfElements bool
	// AllowsNull and AllowsUnknown are the call's own options.
	AllowsNull, AllowsUnknown bool
	// Absent holds the nodes that are nil in the value that is written.
	Absent map[*tree.Node]bool
}

// StateRead is a read of the state, with the nodes at which a check before it rules out a null.
type StateRead struct {
	Conversion
	NotNull map[*tree.Node]bool
}

// Path is a constant path that a call follows.
type Path struct {
	Site
	Root  *tree.Node
	Route route.Route
	// Expression is set for a path expression, which is matched against types.
	Expression bool
	// Replaces is set for one that asks for a replacement, which Terraform itself follows.
	Replaces bool
	// Carrier is the attribute whose own validator or plan modifier makes the call.
	Carrier *tree.Node
	Hint    finding.Hint
}

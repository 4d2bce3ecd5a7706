// Package snapshot holds a provider's schemas as plain data, which survives JSON.
package snapshot

import (
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Provider is all the schemas of one provider.
type Provider struct {
	Framework Framework
	Types     []*Type
}

// Framework is a version of terraform-plugin-framework 1. The zero value stands
// for the newest.
type Framework struct{ Minor, Patch int }

// AtLeast reports whether f is 1.minor.patch or later.
func (f Framework) AtLeast(minor, patch int) bool {
	return f == Framework{} || f.Minor > minor || f.Minor == minor && f.Patch >= patch
}

// PromotesEmbedded reports whether the fields of an embedded struct count as a model's own.
func (f Framework) PromotesEmbedded() bool { return f.AtLeast(11, 0) }

// Type is a resource, a data source or the like, or the provider itself.
type Type struct {
	Kind finding.Kind
	Name string
	// Impl is what the type's constructor returned.
	Impl *Object
	// Schemas lacks any that could not be read.
	Schemas []*Schema
}

// Schema is one schema of a type.
type Schema struct {
	Owner   finding.Owner
	Root    *tree.Node
	Version int64
	// Upgraders holds the versions that have an upgrader with a function.
	Upgraders []int64 `json:",omitempty"`
	// Method is the method that gives the schema, and Position where that is.
	Method   string
	Position finding.Position
	// SeesUnknowns is set if a method is given a configuration with unknown parts.
	SeesUnknowns bool `json:",omitempty"`
	// ValidatesItself is set for a type with a ValidateConfig method.
	ValidatesItself bool `json:",omitempty"`
	// These are set for a resource with ModifyPlan, one with ImportState, and a
	// type with a deprecation message.
	ModifiesPlan, Importable, Deprecated bool `json:",omitempty"`
	// Parameters holds the names of a function's parameters in order, and
	// Variadic that of the one after them.
	Parameters []Parameter `json:",omitempty"`
	Variadic   *Parameter  `json:",omitempty"`
	// Extensions holds the validators and plan modifiers that the provider wrote.
	Extensions []Extension `json:",omitempty"`
	// Relations holds the stock validators that name other attributes, and that must pass.
	Relations []Relation `json:",omitempty"`
	// Limits holds those that go by one value alone, and that must pass.
	Limits []Limit `json:",omitempty"`
	// Obscure leads to what has any other stock validator, or one that need not pass.
	Obscure []route.Route `json:",omitempty"`
}

// Parameter is a parameter of a function. Its type is the child of the root that
// has its name.
type Parameter struct {
	Name                    string
	AllowNull, AllowUnknown bool `json:",omitempty"`
}

// Extension is a validator or plan modifier that the provider wrote.
type Extension struct {
	// At leads to what it is attached to.
	At       route.Route
	Modifier bool `json:",omitempty"`
	// Wrapped is set inside a stock validator, which may drop its errors.
	Wrapped bool `json:",omitempty"`
	// Entry is 1 for the first in its list.
	Entry int
	Value *Object
}

// Limit is a stock validator such as OneOf.
type Limit struct {
	At route.Route
	stock.Limit
}

// Link completes a provider that was decoded from JSON.
func (p *Provider) Link() {
	for _, t := range p.Types {
		for _, s := range t.Schemas {
			s.Root.Link()
		}
	}
}

// Index returns each schema by its owner.
func (p *Provider) Index() map[finding.Owner]*Schema {
	index := map[finding.Owner]*Schema{}
	for _, t := range p.Types {
		for _, s := range t.Schemas {
			index[s.Owner] = s
		}
	}
	return index
}

// Schema returns the schema of t that has the given label, or nil.
func (t *Type) Schema(label string) *Schema {
	if i := slices.IndexFunc(t.Schemas, func(s *Schema) bool { return s.Owner.Schema == label }); i >= 0 {
		return t.Schemas[i]
	}
	return nil
}

// Parameter returns the node of a function's parameter, or nil.
func (s *Schema) Parameter(p Parameter) *tree.Node {
	for i := range s.Root.Children {
		if n := &s.Root.Children[i]; n.Name == p.Name && n.Role != tree.Return {
			return n
		}
	}
	return nil
}

// CountArguments returns how many a function has. The variadic ones count as one.
func (s *Schema) CountArguments() int {
	if s.Variadic != nil {
		return len(s.Parameters) + 1
	}
	return len(s.Parameters)
}

// CanUpdate reports whether some change to a resource's configuration is made in
// place. It is not if every attribute that users set may replace the resource.
func (s *Schema) CanUpdate() bool { return s.CanUpdateBeside(nil) }

// CanUpdateBeside is CanUpdate for a change to any attribute but one.
func (s *Schema) CanUpdateBeside(other *tree.Node) bool {
	changeable := s.Changeable(func(n *tree.Node) bool {
		mayReplace := slices.ContainsFunc(n.Facts.Modifiers, func(name string) bool { return name == stock.Own || strings.HasPrefix(name, stock.RequiresReplace) })
		// Even a resource that is never meant to be updated may have timeouts.
		return n == other || mayReplace || n.Name == "timeouts" && n.Parent == s.Root
	})
	return len(changeable) > 0
}

// Changeable returns the attributes that a user can change, outside the nodes that pass a test.
func (s *Schema) Changeable(except func(*tree.Node) bool) (all []*tree.Node) {
	var visit func(n *tree.Node)
	visit = func(n *tree.Node) {
		switch flags := n.Flags(); {
		case except(n) || flags.ComputedOnly() || flags.WriteOnly:
		case n.IsPlain():
			all = append(all, n)
		default:
			for i := range n.Children {
				visit(&n.Children[i])
			}
		}
	}
	visit(s.Root)
	return all
}

// HasOneValue reports whether a validator leaves users no choice of what the plan has for n.
func (s *Schema) HasOneValue(n *tree.Node) bool {
	return (n.Flags().Required || n.Flags().Computed) && slices.ContainsFunc(s.Limits, func(l Limit) bool {
		if len(l.OnlyValues()) != 1 && (l.Measure != stock.Amount || l.Min != l.Max) {
			return false
		}
		at, _ := route.Follow(s.Root, l.At.Steps, (*tree.Node).Served)
		return at == n
	})
}

// Join returns the providers of one mux as one. Of a type that several have, such
// as the provider itself, the first counts.
func Join(all []*Provider) *Provider {
	joined, seen := &Provider{Framework: all[0].Framework}, map[finding.Owner]bool{}
	for _, p := range all {
		for _, t := range p.Types {
			if o := (finding.Owner{Kind: t.Kind, Name: t.Name}); !seen[o] {
				seen[o], joined.Types = true, append(joined.Types, t)
			}
		}
	}
	return joined
}

// CountTypes counts the types whose schemas were read, leaving out the provider itself.
func CountTypes(providers []*Provider) (n int) {
	for _, p := range providers {
		for _, t := range p.Types {
			if !t.Kind.IsSingle() && t.Schema("") != nil {
				n++
			}
		}
	}
	return n
}

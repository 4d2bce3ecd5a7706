package tree

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
)

// Facts is what a snapshot has learned of a node. It stands in for Decl and Type,
// which cannot leave their process.
type Facts struct {
	Flags
	Deprecated bool `json:",omitempty"`
	// GoType is set for a type that the provider wrote.
	GoType gotype.Ref `json:",omitzero"`
	// GoValue is the Go type of the values that a custom type decodes to.
	GoValue gotype.Ref `json:",omitzero"`
	// Strict marks a custom type that is not Equal to the framework's type of the same shape.
	Strict bool `json:",omitempty"`
	// Semantic marks a custom type whose values have semantic equality.
	Semantic bool `json:",omitempty"`
	// Untyped marks a member that only a TerraformType method tells of.
	Untyped bool `json:",omitempty"`
	// HidesMembers marks a type that lacks the method by which Get and Set learn
	// of its members, or a tuple whose members differ.
	HidesMembers bool `json:",omitempty"`
	// Faulty is set if a schema rule has found an error in the types at or below
	// the node. Other rules keep off, so that one fault gives one finding.
	Faulty bool `json:",omitempty"`

	Default *DefaultFacts `json:",omitempty"`
	// Validators and Modifiers hold the constructors' names of the stock ones, and
	// "" for each of the provider's own.
	Validators []string `json:",omitempty"`
	Modifiers  []string `json:",omitempty"`
}

// DefaultFacts describes a default without holding its value, which may be secret.
type DefaultFacts struct {
	// Zero is set for "", 0 and false.
	Null, Zero bool `json:",omitempty"`
	// Digest is the same for equal values. It is empty unless the default is one
	// of the framework's static ones.
	Digest string `json:",omitempty"`
}

// Flags are the settings of an attribute. Other nodes have none.
type Flags struct {
	Required, Optional, Computed, WriteOnly, Sensitive bool `json:",omitempty"`
}

// Flags returns n's flags. For an identity, Required and Optional are those
// for import.
func (n *Node) Flags() Flags {
	if n.Facts != nil {
		return n.Facts.Flags
	}
	a, ok := n.Decl.(schema.Attribute)
	if !ok || n.Kind == Missing {
		return Flags{}
	}
	f := Flags{Required: a.IsRequired(), Optional: a.IsOptional(), Computed: a.IsComputed(), Sensitive: a.IsSensitive()}
	// Older frameworks lack these methods.
	if a, ok := a.(interface{ IsWriteOnly() bool }); ok {
		f.WriteOnly = a.IsWriteOnly()
	}
	if a, ok := a.(interface {
		IsRequiredForImport() bool
		IsOptionalForImport() bool
	}); ok {
		f.Required, f.Optional = f.Required || a.IsRequiredForImport(), f.Optional || a.IsOptionalForImport()
	}
	return f
}

// ComputedOnly reports whether only the provider sets the attribute.
func (f Flags) ComputedOnly() bool { return f.Computed && !f.Optional && !f.Required }

// Configurable reports whether a user can give n a value.
func (n *Node) Configurable() bool {
	for at := range n.Lineage() {
		if at = at.Place(); at.Role == Return || at.Flags().ComputedOnly() {
			return false
		}
	}
	return true
}

// IsCustom reports whether n is a type that the provider wrote.
func (n *Node) IsCustom() bool {
	if n.Facts != nil {
		return n.Facts.GoType.Name != ""
	}
	return n.IsType() && n.Kind != Missing && n.Type != nil && !IsBase(n.Type)
}

// GoType names the Go type of the type n.
func (n *Node) GoType() gotype.Ref {
	if n.Facts != nil && n.Type == nil {
		return n.Facts.GoType
	}
	return gotype.RefOf(n.Type)
}

// GoValue names the Go type of the values of n, a node of a snapshot. It is
// empty if that cannot be told.
func (n *Node) GoValue() gotype.Ref {
	switch {
	case n.IsCustom():
		return n.Facts.GoValue
	case n.Facts.Untyped || n.Kind == Missing || n.Kind == AnyNumber:
		return gotype.Ref{}
	}
	return gotype.Base(n.Kind.String())
}

// Link sets the parents in the tree below n, which JSON does not hold.
func (n *Node) Link() {
	for i := range n.Children {
		n.Children[i].Parent = n
		n.Children[i].Link()
	}
	if n.Custom != nil {
		n.Custom.Parent = n
		n.Custom.Link()
	}
}

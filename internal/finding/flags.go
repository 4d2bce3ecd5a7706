package finding

import (
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// FlagFault is a combination of settings that is refused.
type FlagFault uint8

// The faults in flags.
const (
	NoFlagFault FlagFault = iota
	NoFlags
	RequiredAndOptional
	RequiredAndComputed
	WriteOnlyAndComputed
	DefaultNotComputed
	ReadableInWriteOnly
	WriteOnlyInside
	AlsoABlock
)

// BadFlags words a fault in the flags of n, which may involve the outer attribute.
func BadFlags(o inventory.Owner, n *walk.Node, fault FlagFault, outer *walk.Node, tolerated bool) Finding {
	const (
		terraformRefuses = "Terraform refuses the whole provider, with "
		frameworkRefuses = "The framework refuses the whole provider, with "
	)
	required, optional := "Required", "Optional"
	if o.Schema == inventory.Identity {
		required, optional = "RequiredForImport", "OptionalForImport"
	}
	var has, effect, fix string
	switch fault {
	case NoFlags:
		has, effect = "neither "+required+" nor "+optional, frameworkRefuses+`"must have Required, Optional, or Computed set".`
		fix = "Set one of them."
		if o.HasResult() && o.Schema == "" {
			has = "none of Required, Optional and Computed"
		}
	case RequiredAndOptional:
		has, effect = "both "+required+" and "+optional, terraformRefuses+`"cannot set both Optional and Required".`
		fix = "Remove one of them."
	case RequiredAndComputed:
		has, effect = "both Required and Computed", terraformRefuses+`"cannot set both Computed and Required".`
		fix = "Remove Computed, or use Optional in place of Required."
	case WriteOnlyAndComputed:
		has, effect = "both WriteOnly and Computed", `Validation fails with "WriteOnly Attributes cannot be set with Computed".`
		fix = "Remove one of them."
	case DefaultNotComputed:
		has, effect = "a Default, but not Computed", frameworkRefuses+`"must be computed when using default".`
		fix = "Set Optional and Computed, or remove the Default."
	case ReadableInWriteOnly:
		has, effect = "no WriteOnly, inside the write-only "+at(outer), frameworkRefuses+`"Invalid Schema Implementation".`
		fix = "Set WriteOnly on it, or remove it from " + at(outer) + "."
	case WriteOnlyInside:
		has, effect = "WriteOnly, inside the computed "+at(outer), frameworkRefuses+`"Invalid Schema Implementation".`
		fix = "Remove WriteOnly from it, or Computed from " + at(outer) + "."
		if outer.Kind == walk.Set {
			has, fix = "WriteOnly, inside the set "+at(outer), "Remove WriteOnly from it, or make "+at(outer)+" a list."
		}
	default:
		has, effect = "one name as both an attribute and a block", terraformRefuses+`"name defined as both attribute and child block type".`
		fix = "Rename or remove one of them."
	}
	switch {
	case tolerated:
		effect = "Terraform lets that pass in this kind of schema, but it can honour only one of the two."
	case o.Schema == inventory.Identity:
		effect = "Terraform refuses the whole provider, because the identity schema is invalid."
	}
	return message{
		summary: "Attribute Flags Are Not Allowed",
		problem: fmt.Sprintf("%s declares %s with %s.", subject(o), at(n), has),
		effect:  effect,
		fix:     fix,
	}.finding(o, AttributeFlags, n.Path(), tolerated)
}

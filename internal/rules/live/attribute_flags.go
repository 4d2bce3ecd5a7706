package live

import (
	"context"
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// AttributeFlags is the rule's ID.
const AttributeFlags finding.Rule = "attribute-flags"

var attributeFlagsRule = rule.Rule{
	ID: AttributeFlags, Runs: rule.Tests,
	Finds: "flags that Terraform or the framework refuses",
	Cases: []string{"none", "required-optional", "required-computed", "write-only-computed", "default-not-computed", "readable-in-write-only", "write-only-inside", "also-a-block"},
	Doc: `
~~~go
schema.StringAttribute{Optional: true, Default: stringdefault.StaticString("a")}                 // faulty
schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("a")} // fixed
~~~

| Flags | What users see |
|---|---|
| none | ~must have Required, Optional, or Computed set~ |
| Required and Optional | ~cannot set both Optional and Required~ |
| Required and Computed | ~cannot set both Computed and Required~ |
| WriteOnly and Computed | ~WriteOnly Attributes cannot be set with Computed~ |
| Default without Computed | ~must be computed when using default~ |
| WriteOnly inside a set or a computed attribute, or missing inside a write-only one | ~Invalid Schema Implementation~ |
| one name as attribute and block | ~name defined as both attribute and child block type~ |

Terraform does not look for the second, third and last in the schema of a provider, provider meta, action or state store. There they are warnings.
`,
}

// attributeFlags finds settings that Terraform or the framework refuses.
func (s *Subject) attributeFlags(context.Context) {
	if !s.Owner.Served() || s.Owner.Kind == finding.Function {
		return
	}
	s.Root.Each(func(n *tree.Node) {
		for i := 1; !n.IsType() && i < len(n.Children); i++ {
			if n.Children[i].Name == n.Children[i-1].Name {
				s.report(badFlags(s.Owner, &n.Children[i], alsoABlock, nil, !s.refused(alsoABlock)))
			}
		}
		if n.Kind == tree.Missing || n.Role != tree.Plain && n.Role != tree.Nested {
			return
		}
		if fault, other := s.faultInFlags(n); fault != noFlagFault {
			s.report(badFlags(s.Owner, n, fault, other, !s.refused(fault)))
		}
	})
}

// refused reports whether the fault stops the provider. Terraform looks for the
// faults that the framework lets through only in some kinds of schema.
func (s *Subject) refused(fault flagFault) bool {
	byTerraform := fault == requiredAndOptional || fault == requiredAndComputed || fault == alsoABlock
	return !byTerraform || s.Owner.HasResult() || s.Owner.Kind == finding.ListResource
}

// faultInFlags returns what is wrong with the flags of n, and the enclosing
// attribute or block that has a part in it.
func (s *Subject) faultInFlags(n *tree.Node) (flagFault, *tree.Node) {
	switch f := n.Flags(); {
	case !f.Required && !f.Optional && !f.Computed:
		return noFlags, nil
	case f.Required && f.Optional:
		return requiredAndOptional, nil
	case f.Required && f.Computed:
		return requiredAndComputed, nil
	case f.WriteOnly && f.Computed:
		return writeOnlyAndComputed, nil
	case s.Owner.Planned() && !f.Computed && n.Default() != nil:
		return defaultNotComputed, nil
	}
	return s.writeOnlyFault(n)
}

// writeOnlyFault blames only the outermost attribute of a write-only subtree.
func (s *Subject) writeOnlyFault(n *tree.Node) (flagFault, *tree.Node) {
	parent := n.Parent
	if parent.Role == tree.Element {
		parent = parent.Parent
	}
	switch writeOnly := n.Flags().WriteOnly; {
	case !s.Owner.Planned() && (s.Owner.Kind != finding.Action || parent.Kind == tree.Object), writeOnly == parent.Flags().WriteOnly:
		return noFlagFault, nil
	case !writeOnly && !parent.Opaque:
		return readableInWriteOnly, parent
	}
	for outer := range parent.Lineage() {
		if s.Owner.Planned() && n.Flags().WriteOnly && (outer.Kind == tree.Set || outer.Flags().Computed) {
			return writeOnlyInside, outer
		}
	}
	return noFlagFault, nil
}

// flagFault is a combination of settings that is refused, as the Case of its finding.
type flagFault string

// The faults in flags.
const (
	noFlagFault          flagFault = ""
	noFlags              flagFault = "none"
	requiredAndOptional  flagFault = "required-optional"
	requiredAndComputed  flagFault = "required-computed"
	writeOnlyAndComputed flagFault = "write-only-computed"
	defaultNotComputed   flagFault = "default-not-computed"
	readableInWriteOnly  flagFault = "readable-in-write-only"
	writeOnlyInside      flagFault = "write-only-inside"
	alsoABlock           flagFault = "also-a-block"
)

// badFlags words a fault in the flags of n, which may involve the outer attribute.
func badFlags(o finding.Owner, n *tree.Node, fault flagFault, outer *tree.Node, tolerated bool) finding.Finding {
	const (
		terraformRefuses = "Terraform refuses the whole provider, with "
		frameworkRefuses = "The framework refuses the whole provider, with "
	)
	required, optional := "Required", "Optional"
	if o.Schema == finding.Identity {
		required, optional = "RequiredForImport", "OptionalForImport"
	}
	var has, effect, fix string
	switch fault {
	case noFlags:
		has, effect = "neither "+required+" nor "+optional, frameworkRefuses+`"must have Required, Optional, or Computed set".`
		fix = "Set one of them."
		if o.HasResult() && o.Schema == "" {
			has = "none of Required, Optional and Computed"
		}
	case requiredAndOptional:
		has, effect = "both "+required+" and "+optional, terraformRefuses+`"cannot set both Optional and Required".`
		fix = "Remove one of them."
	case requiredAndComputed:
		has, effect = "both Required and Computed", terraformRefuses+`"cannot set both Computed and Required".`
		fix = "Remove Computed, or use Optional in place of Required."
	case writeOnlyAndComputed:
		has, effect = "both WriteOnly and Computed", `Validation fails with "WriteOnly Attributes cannot be set with Computed".`
		fix = "Remove one of them."
	case defaultNotComputed:
		has, effect = "a Default, but not Computed", frameworkRefuses+`"must be computed when using default".`
		fix = "Set Optional and Computed, or remove the Default."
	case readableInWriteOnly:
		has, effect = "no WriteOnly, inside the write-only "+say.At(outer), frameworkRefuses+`"Invalid Schema Implementation".`
		fix = "Set WriteOnly on it, or remove it from " + say.At(outer) + "."
	case writeOnlyInside:
		has, effect = "WriteOnly, inside the computed "+say.At(outer), frameworkRefuses+`"Invalid Schema Implementation".`
		fix = "Remove WriteOnly from it, or Computed from " + say.At(outer) + "."
		if outer.Kind == tree.Set {
			has, fix = "WriteOnly, inside the set "+say.At(outer), "Remove WriteOnly from it, or make "+say.At(outer)+" a list."
		}
	default:
		has, effect = "one name as both an attribute and a block", terraformRefuses+`"name defined as both attribute and child block type".`
		fix = "Rename or remove one of them."
	}
	switch {
	case tolerated:
		effect = "Terraform lets that pass in this kind of schema, but it can honour only one of the two."
	case o.Schema == finding.Identity:
		effect = "Terraform refuses the whole provider, because the identity schema is invalid."
	}
	f := finding.Message{
		Case:    string(fault),
		Summary: "Attribute Flags Are Not Allowed",
		Problem: fmt.Sprintf("%s declares %s with %s.", say.Subject(o), say.At(n), has),
		Effect:  effect,
		Fix:     fix,
	}.Finding(o, AttributeFlags, n.Path(), finding.ErrorUnless(tolerated))
	if fault == defaultNotComputed && n.Flags().Optional && !n.Flags().WriteOnly {
		f.Repair = &finding.Repair{Kind: finding.SetComputed}
	}
	return f
}

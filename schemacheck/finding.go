package schemacheck

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// Finding is one fault. Every diagnostic that this package returns is one.
//
// Its path leads to the attribute at fault by names alone, with no steps for
// elements. It is not the path of a value, so do not send it to Terraform. For
// a function it starts with a parameter's name, or "return".
type Finding interface {
	diag.DiagnosticWithPath
	// Rule identifies the kind of fault.
	Rule() Rule
	// Kind is what the schema describes.
	Kind() Kind
	// Name is the type name. It is empty for a lone schema.
	Name() string
	// Schema is empty for the main schema. For a resource's other schemas it
	// is "identity", "prior:0", "identity-prior:0" or "move:0", where the
	// number is the version, or the index of the state mover.
	Schema() string

	isFinding()
}

// Kind is what a schema describes.
type Kind string

// The kinds of schema.
const (
	KindProvider          = Kind(inventory.Provider)
	KindProviderMeta      = Kind(inventory.ProviderMeta)
	KindResource          = Kind(inventory.Resource)
	KindDataSource        = Kind(inventory.DataSource)
	KindEphemeralResource = Kind(inventory.EphemeralResource)
	KindListResource      = Kind(inventory.ListResource)
	KindAction            = Kind(inventory.Action)
	KindStateStore        = Kind(inventory.StateStore)
	KindFunction          = Kind(inventory.Function)
)

// Rule identifies a kind of fault. Its value is the ID that ends each message.
type Rule string

// The rules that run everywhere, a served provider included.
const (
	// RuleMissingAttribute finds a declared attribute or block that the custom type lacks.
	RuleMissingAttribute = Rule(finding.MissingAttribute)
	// RuleExtraAttribute finds an attribute of the custom type that is not declared.
	RuleExtraAttribute = Rule(finding.ExtraAttribute)
	// RuleTypeMismatch finds two sides that differ in Terraform type or in number kind.
	RuleTypeMismatch = Rule(finding.TypeMismatch)
	// RuleMissingType finds a nil element type, attribute type, child or custom type.
	RuleMissingType = Rule(finding.MissingType)
	// RuleElementTypeMismatch finds a plain collection that is not what its custom type is.
	RuleElementTypeMismatch = Rule(finding.ElementTypeMismatch)
	// RuleDynamicInCollection finds a dynamic type in a list, a set or a map.
	RuleDynamicInCollection = Rule(finding.DynamicInCollection)
	// RuleUncheckable reports provider code that failed, or a schema past a limit.
	RuleUncheckable = Rule(finding.Uncheckable)
)

// The rules that run only in tests.
const (
	// RuleLostCustomType finds semantic equality or validation lost through a parent's custom type.
	RuleLostCustomType = Rule(finding.LostCustomType)
	// RuleTypeContract finds a custom type that breaks the attr.Type or attr.Value contract.
	RuleTypeContract = Rule(finding.TypeContract)
	// RuleInvalidDefault finds a default that its attribute's type rejects.
	RuleInvalidDefault = Rule(finding.InvalidDefault)
	// RuleValidatorPath finds a validator's path expression that matches nothing.
	RuleValidatorPath = Rule(finding.ValidatorPath)
	// RuleAttributeFlags finds flags that Terraform or the framework refuses.
	RuleAttributeFlags = Rule(finding.AttributeFlags)
	// RuleMissingUpgrader finds an earlier version of a state or identity with no upgrader.
	RuleMissingUpgrader = Rule(finding.MissingUpgrader)
	// RuleFramework passes on the framework's own diagnostics, with their owner named.
	RuleFramework = Rule(finding.Framework)
	// RuleModelField finds a model's field with no attribute, or the reverse.
	RuleModelField = Rule(finding.ModelField)
	// RuleModelType finds a model's field that cannot hold its attribute.
	RuleModelType = Rule(finding.ModelType)
	// RuleModelNull finds a model's field that cannot hold a null or unknown that it will meet.
	RuleModelNull = Rule(finding.ModelNull)
	// RuleUpgraderResult finds an upgrader whose structs do not fit the schemas.
	RuleUpgraderResult = Rule(finding.UpgraderResult)
	// RuleUnusedIgnore finds an Ignore that matches nothing or has no reason.
	RuleUnusedIgnore = Rule(finding.UnusedIgnore)
)

type diagnostic struct{ f finding.Finding }

func (d diagnostic) Summary() string { return d.f.Summary }
func (d diagnostic) Detail() string  { return d.f.Detail }
func (d diagnostic) Rule() Rule      { return Rule(d.f.Rule) }
func (d diagnostic) Kind() Kind      { return Kind(d.f.Owner.Kind) }
func (d diagnostic) Name() string    { return d.f.Owner.Name }
func (d diagnostic) Schema() string  { return d.f.Owner.Schema }
func (d diagnostic) String() string  { return d.f.String() }
func (diagnostic) isFinding()        {}

func (d diagnostic) Severity() diag.Severity {
	if d.f.Warning {
		return diag.SeverityWarning
	}
	return diag.SeverityError
}

func (d diagnostic) Path() path.Path { return walk.PathOf(d.f.Path) }

func (d diagnostic) Equal(other diag.Diagnostic) bool {
	o, ok := other.(diagnostic)
	return ok && o.f.Owner == d.f.Owner && o.f.Warning == d.f.Warning && o.f.Detail == d.f.Detail && slices.Equal(o.f.Path, d.f.Path)
}

// diagnostics does not use Diagnostics.Append, which is quadratic.
func diagnostics(found []finding.Finding) diag.Diagnostics {
	var diags diag.Diagnostics
	for _, f := range found {
		diags = append(diags, Finding(diagnostic{f}))
	}
	return diags
}

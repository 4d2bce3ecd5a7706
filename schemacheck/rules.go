package schemacheck

import "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"

// Rule identifies a kind of fault. Its value is the ID that ends each message.
type Rule string

// The rules that run everywhere, a served provider included.
const (
	// RuleMissingAttribute finds a declared attribute or block that the custom type lacks.
	RuleMissingAttribute = Rule(rules.MissingAttribute)
	// RuleExtraAttribute finds an attribute of the custom type that is not declared.
	RuleExtraAttribute = Rule(rules.ExtraAttribute)
	// RuleTypeMismatch finds two sides that differ in Terraform type or in number kind.
	RuleTypeMismatch = Rule(rules.TypeMismatch)
	// RuleMissingType finds a nil element type, attribute type, child or custom type.
	RuleMissingType = Rule(rules.MissingType)
	// RuleElementTypeMismatch finds a plain collection that is not what its custom type is.
	RuleElementTypeMismatch = Rule(rules.ElementTypeMismatch)
	// RuleDynamicInCollection finds a dynamic type in a list, a set or a map.
	RuleDynamicInCollection = Rule(rules.DynamicInCollection)
	// RuleUncheckable reports provider code that failed, or a schema past a limit.
	RuleUncheckable = Rule(rules.Uncheckable)
)

// The rules that run only in tests.
const (
	// RuleLostCustomType finds semantic equality or validation lost through a parent's custom type.
	RuleLostCustomType = Rule(rules.LostCustomType)
	// RuleTypeContract finds a custom type that breaks the attr.Type or attr.Value contract.
	RuleTypeContract = Rule(rules.TypeContract)
	// RuleInvalidDefault finds a default that its attribute's type rejects.
	RuleInvalidDefault = Rule(rules.InvalidDefault)
	// RuleValidatorPath finds a validator's path expression that matches nothing.
	RuleValidatorPath = Rule(rules.ValidatorPath)
	// RuleAttributeFlags finds flags that Terraform or the framework refuses.
	RuleAttributeFlags = Rule(rules.AttributeFlags)
	// RuleMissingUpgrader finds an earlier version of a state or identity with no upgrader.
	RuleMissingUpgrader = Rule(rules.MissingUpgrader)
	// RuleFramework passes on the framework's own diagnostics, with their owner named.
	RuleFramework = Rule(rules.Framework)
	// RuleModelField finds a model's field with no attribute, or the reverse.
	RuleModelField = Rule(rules.ModelField)
	// RuleModelType finds a model's field that cannot hold its attribute.
	RuleModelType = Rule(rules.ModelType)
	// RuleModelNull finds a model's field that cannot hold a null or unknown that it will meet.
	RuleModelNull = Rule(rules.ModelNull)
	// RuleUpgraderResult finds an upgrader whose structs do not fit the schemas.
	RuleUpgraderResult = Rule(rules.UpgraderResult)
	// RuleUnusedIgnore finds an Ignore that matches nothing or has no reason.
	RuleUnusedIgnore = Rule(rules.UnusedIgnore)
)

// RuleResponseGuard finds a result that Terraform would crash on, or fail to
// decode or save. It runs under [WithResponseGuard].
const RuleResponseGuard = Rule(rules.ResponseGuard)

package schemacheck

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
)

// Rule identifies a kind of fault. Its value is the ID that ends each message.
type Rule string

// The rules that run everywhere, a served provider included.
const (
	// RuleMissingAttribute finds a declared attribute or block that the custom type lacks.
	RuleMissingAttribute = Rule(live.MissingAttribute)
	// RuleExtraAttribute finds an attribute of the custom type that is not declared.
	RuleExtraAttribute = Rule(live.ExtraAttribute)
	// RuleTypeMismatch finds two sides that differ in Terraform type or in number kind.
	RuleTypeMismatch = Rule(live.TypeMismatch)
	// RuleMissingType finds a nil element type, attribute type, child or custom type.
	RuleMissingType = Rule(live.MissingType)
	// RuleElementTypeMismatch finds a plain collection that is not what its custom type is.
	RuleElementTypeMismatch = Rule(live.ElementTypeMismatch)
	// RuleDynamicInCollection finds a dynamic type in a list, a set or a map.
	RuleDynamicInCollection = Rule(live.DynamicInCollection)
	// RuleUncheckable reports provider code that failed, or a schema past a limit.
	RuleUncheckable = Rule(live.Uncheckable)
)

// The rules that run only in tests.
const (
	// RuleLostCustomType finds semantic equality or validation lost through a parent's custom type.
	RuleLostCustomType = Rule(live.LostCustomType)
	// RuleTypeContract finds a custom type that breaks the attr.Type or attr.Value contract.
	RuleTypeContract = Rule(live.TypeContract)
	// RuleInvalidDefault finds a default that its attribute's type rejects.
	RuleInvalidDefault = Rule(live.InvalidDefault)
	// RuleValidatorPath finds a validator's path expression that matches nothing.
	RuleValidatorPath = Rule(live.ValidatorPath)
	// RuleAttributeFlags finds flags that Terraform or the framework refuses.
	RuleAttributeFlags = Rule(live.AttributeFlags)
	// RuleMissingUpgrader finds an earlier version of a state or identity with no upgrader.
	RuleMissingUpgrader = Rule(live.MissingUpgrader)
	// RuleFramework passes on the framework's own diagnostics, with their owner named.
	RuleFramework = Rule(live.Framework)
	// RuleModelField finds a model's field with no attribute, or the reverse.
	RuleModelField = Rule(model.ModelField)
	// RuleModelType finds a model's field that cannot hold its attribute.
	RuleModelType = Rule(model.ModelType)
	// RuleModelNull finds a model's field that cannot hold a null or unknown that it will meet.
	RuleModelNull = Rule(model.ModelNull)
	// RuleUpgraderResult finds an upgrader whose structs do not fit the schemas.
	RuleUpgraderResult = Rule(live.UpgraderResult)
	// RulePlanModifier finds a stock plan modifier that replaces needlessly, plans a wrong value or never fires.
	RulePlanModifier = Rule(live.PlanModifier)
	// RuleLostDefault finds a default that overwrites a configured value, or is itself lost.
	RuleLostDefault = Rule(live.LostDefault)
	// RuleNilEntry finds a nil validator, plan modifier or state mover.
	RuleNilEntry = Rule(live.NilEntry)
	// RuleRefusedSchema finds a name, version or identity that Terraform refuses.
	RuleRefusedSchema = Rule(live.RefusedSchema)
	// RuleUnusedIgnore finds an Ignore that matches nothing or has no reason.
	RuleUnusedIgnore = Rule(live.UnusedIgnore)
)

// The rules that only the command runs, on the source or against a release.
const (
	// RuleValueType finds a hand-built value whose types disagree with each other or with the schema.
	RuleValueType = Rule(live.ValueType)
	// RuleAttributePath finds a constant path that names nothing.
	RuleAttributePath = Rule(live.AttributePath)
	// RuleZeroValue finds a list, set, map or object left at its Go zero value.
	RuleZeroValue = Rule(live.ZeroValue)
	// RuleUnknownAfterApply finds a computed attribute that Create or Update leaves unknown.
	RuleUnknownAfterApply = Rule(live.UnknownAfterApply)
	// RuleStrandedState finds stored state that can no longer be read, or loses data.
	RuleStrandedState = Rule(live.StrandedState)
	// RuleForcedReplacement finds an upgrade that replaces a resource whose configuration did not change.
	RuleForcedReplacement = Rule(live.ForcedReplacement)
	// RuleBreakingChange finds a valid configuration that is now refused or ignored.
	RuleBreakingChange = Rule(live.BreakingChange)
	// RuleUnexpectedDiff finds an upgrade that plans an update.
	RuleUnexpectedDiff = Rule(live.UnexpectedDiff)
)

// RuleResponseGuard finds a result that Terraform would crash on, or fail to
// decode or save. It runs under [WithResponseGuard].
const RuleResponseGuard = Rule(live.ResponseGuard)

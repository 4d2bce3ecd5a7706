package schemacheck

// Rule identifies a kind of fault. Its value is the ID that ends each message.
type Rule string

// The rules that run everywhere, a served provider included.
const (
	// RuleMissingAttribute finds a declared attribute or block that the custom type lacks.
	RuleMissingAttribute Rule = "missing-attribute"
	// RuleExtraAttribute finds an attribute of the custom type that is not declared.
	RuleExtraAttribute Rule = "extra-attribute"
	// RuleTypeMismatch finds two sides that differ in Terraform type or in number kind.
	RuleTypeMismatch Rule = "type-mismatch"
	// RuleMissingType finds a nil element type, attribute type, child or custom type.
	RuleMissingType Rule = "missing-type"
	// RuleElementTypeMismatch finds a plain collection that is not what its custom type is.
	RuleElementTypeMismatch Rule = "element-type-mismatch"
	// RuleDynamicInCollection finds a dynamic type in a list, a set or a map.
	RuleDynamicInCollection Rule = "dynamic-in-collection"
	// RuleUncheckable reports provider code that failed, or a schema past a limit.
	RuleUncheckable Rule = "uncheckable"
)

// The rules that run only in tests.
const (
	// RuleLostCustomType finds semantic equality or validation lost through a parent's custom type.
	RuleLostCustomType Rule = "lost-custom-type"
	// RuleTypeContract finds a custom type that breaks the attr.Type or attr.Value contract.
	RuleTypeContract Rule = "type-contract"
	// RuleInvalidDefault finds a default that its attribute's type rejects.
	RuleInvalidDefault Rule = "invalid-default"
	// RuleValidatorPath finds a validator's path expression that matches nothing.
	RuleValidatorPath Rule = "validator-path"
	// RuleAttributeFlags finds flags that Terraform or the framework refuses.
	RuleAttributeFlags Rule = "attribute-flags"
	// RuleMissingUpgrader finds an earlier version of a state or identity with no upgrader.
	RuleMissingUpgrader Rule = "missing-upgrader"
	// RuleFramework passes on the framework's own diagnostics, with their owner named.
	RuleFramework Rule = "framework"
	// RuleModelField finds a model's field with no attribute, or the reverse.
	RuleModelField Rule = "model-field"
	// RuleModelType finds a model's field that cannot hold its attribute.
	RuleModelType Rule = "model-type"
	// RuleModelNull finds a model's field that cannot hold a null or unknown that it will meet.
	RuleModelNull Rule = "model-null"
	// RuleUpgraderResult finds an upgrader whose structs do not fit the schemas.
	RuleUpgraderResult Rule = "upgrader-result"
	// RulePlanModifier finds a stock plan modifier that replaces needlessly, plans a wrong value or never fires.
	RulePlanModifier Rule = "plan-modifier"
	// RuleLostDefault finds a default that overwrites a configured value, or is itself lost.
	RuleLostDefault Rule = "lost-default"
	// RuleNilEntry finds a nil validator, plan modifier or state mover.
	RuleNilEntry Rule = "nil-entry"
	// RuleRefusedSchema finds a name, version or identity that Terraform refuses.
	RuleRefusedSchema Rule = "refused-schema"
	// RuleUnusedIgnore finds an Ignore that matches nothing or has no reason.
	RuleUnusedIgnore Rule = "unused-ignore"
)

// The rules that only the command runs, on the source or against a release.
const (
	// RuleValueType finds a hand-built value whose types disagree with each other or with the schema.
	RuleValueType Rule = "value-type"
	// RuleAttributePath finds a constant path that names nothing.
	RuleAttributePath Rule = "attribute-path"
	// RuleZeroValue finds a list, set, map or object left at its Go zero value.
	RuleZeroValue Rule = "zero-value"
	// RuleUnknownAfterApply finds a computed attribute that Create or Update leaves unknown.
	RuleUnknownAfterApply Rule = "unknown-after-apply"
	// RuleInconsistentResult finds a saved value that differs from the plan.
	RuleInconsistentResult Rule = "inconsistent-result"
	// RuleUnknownAsUnset finds an unknown that is taken for an unset or empty value.
	RuleUnknownAsUnset Rule = "unknown-as-unset"
	// RuleNilDereference finds a crash on a nil that comes from Terraform.
	RuleNilDereference Rule = "nil-dereference"
	// RuleInvalidPlan finds a plan modifier or ModifyPlan that plans what Terraform refuses.
	RuleInvalidPlan Rule = "invalid-plan"
	// RuleLostDiagnostics finds an error that is added where nobody will see it.
	RuleLostDiagnostics Rule = "lost-diagnostics"
	// RuleIncompleteState finds an import, an upgrade or an identity that leaves something out.
	RuleIncompleteState Rule = "incomplete-state"
	// RuleQuotedValue finds a string that is sent, compared or saved with its quotes.
	RuleQuotedValue Rule = "quoted-value"
	// RuleIgnoredAttribute finds an attribute that users can set, and that does nothing.
	RuleIgnoredAttribute Rule = "ignored-attribute"
	// RuleStrandedState finds stored state that can no longer be read, or loses data.
	RuleStrandedState Rule = "stranded-state"
	// RuleForcedReplacement finds an upgrade that replaces a resource whose configuration did not change.
	RuleForcedReplacement Rule = "forced-replacement"
	// RuleBreakingChange finds a valid configuration that is now refused or ignored.
	RuleBreakingChange Rule = "breaking-change"
	// RuleUnexpectedDiff finds an upgrade that plans an update.
	RuleUnexpectedDiff Rule = "unexpected-diff"
)

// RuleResponseGuard finds a result that Terraform would crash on, or fail to
// decode or save. It runs under [WithResponseGuard].
const RuleResponseGuard Rule = "response-guard"

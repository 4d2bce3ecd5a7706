ignore:
  - rule: model-type
    kind: function
    name: arguments
    fault: 'error: Function Reads the Wrong Number of Arguments'
    reason: known
  - rule: refused-schema
    kind: function
    name: bad name
    fault: 'error: Name Is Not an Identifier'
    reason: known
  - rule: missing-type
    kind: function
    name: untyped
    path: return
    fault: 'warning: Return Has No ElementType'
    reason: known
  - rule: refused-schema
    kind: list-resource
    name: cloud_listed
    fault: 'error: Listed Resource Has No Identity'
    reason: known
  - rule: framework
    kind: list-resource
    name: cloud_nothing
    fault: 'error: ListResource Type Defined without a Matching Managed Resource Type'
    reason: known
  - rule: framework
    kind: resource
    fault: 'error: Type Name Missing'
    reason: known
  - rule: uncheckable
    kind: resource
    fault: 'error: Schema Cannot Be Checked'
    reason: known
  - rule: refused-schema
    kind: resource
    name: cloud_anonymous
    schema: identity
    fault: 'error: Identity Is Empty'
    reason: known
  - rule: model-type
    kind: resource
    name: cloud_calls
    fault: 'error: Target Is Not a Pointer: State.Get faults.listModel'
    reason: known
  - rule: value-type
    kind: resource
    name: cloud_calls
    fault: 'error: Values Do Not Match Their Attribute Types: a, b'
    reason: known
  - rule: value-type
    kind: resource
    name: cloud_calls
    path: names
    fault: 'error: Value Has the Wrong Type: names'
    reason: known
  - rule: zero-value
    kind: resource
    name: cloud_calls
    path: names
    fault: 'error: Value Is Left at Its Zero Value: Names'
    reason: known
  - rule: attribute-path
    kind: resource
    name: cloud_calls
    path: nothing
    fault: 'error: Path Names No Attribute: path.Root("nothing")'
    reason: known
  - rule: type-contract
    kind: resource
    name: cloud_contract
    path: a
    fault: 'warning: Custom Type Breaks Its Contract: faults.lazyType'
    reason: known
  - rule: type-contract
    kind: resource
    name: cloud_contracts
    path: a.b
    fault: 'error: Custom Type Breaks Its Contract: faults.lazyType'
    reason: known
  - rule: framework
    kind: resource
    name: cloud_count
    fault: 'error: Reserved Root Attribute/Block Name'
    reason: known
  - rule: invalid-default
    kind: resource
    name: cloud_defaults
    path: a
    fault: 'error: Default Has the Wrong Type'
    reason: known
  - rule: invalid-default
    kind: resource
    name: cloud_defaults
    path: b
    fault: 'error: Default Is Not a Valid Value'
    reason: known
  - rule: lost-default
    kind: resource
    name: cloud_defaults
    path: c.d
    fault: 'error: Default Overwrites a Configured Value'
    reason: known
  - rule: lost-default
    kind: resource
    name: cloud_defaults
    path: f
    fault: 'warning: Default Is Lost to a Computed Child'
    reason: known
  - rule: type-mismatch
    kind: resource
    name: cloud_differs
    path: a.b
    fault: 'error: Custom Type Does Not Match the Schema'
    reason: known
  - rule: dynamic-in-collection
    kind: resource
    name: cloud_dynamic
    path: a
    fault: 'error: Dynamic Type Inside a Collection'
    reason: known
  - rule: element-type-mismatch
    kind: resource
    name: cloud_element
    path: a
    fault: 'warning: ElementType Does Not Match the Custom Type'
    reason: known
  - rule: element-type-mismatch
    kind: resource
    name: cloud_element_missing
    path: a.b
    fault: 'warning: Custom Type Is Missing an Attribute'
    reason: known
  - rule: element-type-mismatch
    kind: resource
    name: cloud_element_misspelt
    path: a.colour
    fault: 'warning: Custom Type Misspells an Attribute'
    reason: known
  - rule: element-type-mismatch
    kind: resource
    name: cloud_element_undeclared
    path: a.other
    fault: 'warning: Custom Type Has an Undeclared Attribute'
    reason: known
  - rule: lost-custom-type
    kind: resource
    name: cloud_equality
    path: a.colour
    fault: 'warning: Semantic Equality Is Lost'
    reason: known
  - rule: model-field
    kind: resource
    name: cloud_fields
    path: colour
    fault: 'error: Model Field Matches No Attribute: faults.fieldModel.Colour'
    reason: known
  - rule: model-type
    kind: resource
    name: cloud_fields
    path: flag
    fault: 'error: Model Field Has the Wrong Type: faults.fieldModel.Flag'
    reason: known
  - rule: model-null
    kind: resource
    name: cloud_fields
    path: id
    fault: 'error: Model Field Cannot Be Unknown: faults.fieldModel.ID'
    reason: known
  - rule: model-field
    kind: resource
    name: cloud_fields
    path: lacking
    fault: 'note: Model Is Missing a Field: faults.fieldModel.Lacking'
    reason: known
  - rule: model-type
    kind: resource
    name: cloud_fields
    path: ratio
    fault: 'warning: Model Field Loses Precision: faults.fieldModel.Ratio'
    reason: known
  - rule: model-field
    kind: resource
    name: cloud_fields
    path: region
    fault: 'error: Model Has a Field That the Schema Lacks: faults.fieldModel.Region'
    reason: known
  - rule: model-null
    kind: resource
    name: cloud_fields
    path: unset
    fault: 'error: Model Field Cannot Be Null: faults.fieldModel.Unset'
    reason: known
  - rule: refused-schema
    kind: resource
    name: cloud_five
    path: a
    fault: 'error: Nested Attribute on Protocol 5'
    reason: known
  - rule: attribute-flags
    kind: resource
    name: cloud_flagged
    path: a
    fault: 'error: Attribute Flags Are Not Allowed'
    reason: known
  - rule: attribute-flags
    kind: resource
    name: cloud_flagged
    path: b
    fault: 'error: Attribute Flags Are Not Allowed'
    reason: known
  - rule: attribute-flags
    kind: resource
    name: cloud_flagged
    path: c
    fault: 'error: Attribute Flags Are Not Allowed'
    reason: known
  - rule: attribute-flags
    kind: resource
    name: cloud_flagged
    path: d
    fault: 'error: Attribute Flags Are Not Allowed'
    reason: known
  - rule: attribute-flags
    kind: resource
    name: cloud_flagged
    path: e
    fault: 'error: Attribute Flags Are Not Allowed'
    reason: known
  - rule: attribute-flags
    kind: resource
    name: cloud_flagged
    path: f.g
    fault: 'error: Attribute Flags Are Not Allowed'
    reason: known
  - rule: attribute-flags
    kind: resource
    name: cloud_flagged
    path: h.i
    fault: 'error: Attribute Flags Are Not Allowed'
    reason: known
  - rule: attribute-flags
    kind: resource
    name: cloud_flagged
    path: j
    fault: 'error: Attribute Flags Are Not Allowed'
    reason: known
  - rule: missing-upgrader
    kind: resource
    name: cloud_gap
    fault: 'warning: Earlier Version Has No Upgrader: 0 to 2'
    reason: known
  - rule: refused-schema
    kind: resource
    name: cloud_mapped
    schema: identity
    path: a
    fault: 'error: Identity Attribute Has a Refused Type'
    reason: known
  - rule: missing-attribute
    kind: resource
    name: cloud_missing
    path: a.colour
    fault: 'error: Custom Type Is Missing an Attribute'
    reason: known
  - rule: missing-attribute
    kind: resource
    name: cloud_misspelt
    path: a.colour
    fault: 'error: Custom Type Misspells an Attribute'
    reason: known
  - rule: plan-modifier
    kind: resource
    name: cloud_modifiers
    path: a
    fault: 'error: Any Update Replaces the Resource'
    reason: known
  - rule: plan-modifier
    kind: resource
    name: cloud_modifiers
    path: b
    fault: 'warning: RequiresReplace Never Fires'
    reason: known
  - rule: plan-modifier
    kind: resource
    name: cloud_modifiers
    path: c.d
    fault: 'warning: UseStateForUnknown Plans a Null'
    reason: known
  - rule: refused-schema
    kind: resource
    name: cloud_negative
    fault: 'error: Version Is Negative'
    reason: known
  - rule: nil-entry
    kind: resource
    name: cloud_nils
    fault: 'error: State mover Is Nil: 0'
    reason: known
  - rule: nil-entry
    kind: resource
    name: cloud_nils
    path: a
    fault: 'error: Validator Is Nil: 0'
    reason: known
  - rule: nil-entry
    kind: resource
    name: cloud_nils
    path: b
    fault: 'error: Plan modifier Is Nil: 0'
    reason: known
  - rule: uncheckable
    kind: resource
    name: cloud_panicking
    fault: 'error: Schema Cannot Be Checked'
    reason: known
  - rule: missing-upgrader
    kind: resource
    name: cloud_raised
    fault: 'warning: Earlier Version Has No Upgrader: 0'
    reason: known
  - rule: refused-schema
    kind: resource
    name: cloud_reserved
    path: locals
    fault: 'error: Name Is Reserved'
    reason: known
  - rule: framework
    kind: resource
    name: cloud_twice
    fault: 'error: Duplicate Type Defined'
    reason: known
  - rule: extra-attribute
    kind: resource
    name: cloud_undeclared
    path: a.b
    fault: 'error: Custom Type Has an Undeclared Attribute'
    reason: known
  - rule: unknown-after-apply
    kind: resource
    name: cloud_unknowns
    path: id
    fault: 'error: Computed Attribute Is Left Unknown: Create'
    reason: known
  - rule: unknown-after-apply
    kind: resource
    name: cloud_unknowns
    path: id
    fault: 'error: Computed Attribute Is Left Unknown: Update'
    reason: known
  - rule: missing-type
    kind: resource
    name: cloud_untyped
    path: a
    fault: 'error: Type Is Missing'
    reason: known
  - rule: missing-upgrader
    kind: resource
    name: cloud_upgraders
    fault: 'error: Upgrader Has No Function'
    reason: known
  - rule: missing-upgrader
    kind: resource
    name: cloud_upgraders
    fault: 'warning: Upgrader Never Runs: 1'
    reason: known
  - rule: lost-custom-type
    kind: resource
    name: cloud_validation
    path: a.colour
    fault: 'warning: Validation Is Skipped'
    reason: known
  - rule: validator-path
    kind: resource
    name: cloud_validators
    path: a
    fault: 'error: Validator Path Matches Nothing: ConflictsWith path.MatchRoot("nothing")'
    reason: known
  - rule: validator-path
    kind: resource
    name: cloud_validators
    path: b
    fault: 'error: Validator Can Never Pass: ConflictsWith path.MatchRoot("c")'
    reason: known
  - rule: validator-path
    kind: resource
    name: cloud_validators
    path: d.e
    fault: 'warning: Validator Is Blind Inside a Set: ConflictsWith path.MatchRelative().AtParent().AtName("f")'
    reason: known
  - rule: lost-custom-type
    kind: resource
    name: cloud_validators
    path: d.f
    fault: 'warning: Semantic Equality Is Lost'
    reason: known
  - rule: breaking-change
    kind: function
    name: count
    fault: 'error: Function Has Another Signature: 0 parameters to 1 parameter'
    reason: a major release
  - rule: breaking-change
    kind: function
    name: gives
    path: return
    fault: 'warning: Function Has Another Signature: a string to a list of strings'
    reason: a major release
  - rule: breaking-change
    kind: function
    name: nulls
    path: a
    fault: 'error: Function Has Another Signature: may be null to may not'
    reason: a major release
  - rule: breaking-change
    kind: function
    name: typed
    path: a
    fault: 'error: Function Has Another Signature: a string to a list of strings'
    reason: a major release
  - rule: breaking-change
    kind: resource
    name: cloud_deprecated
    path: a
    fault: 'warning: Attribute Is Removed: an optional string to absent'
    reason: a major release
  - rule: breaking-change
    kind: resource
    name: cloud_flags
    path: a
    fault: 'error: Attribute Is Made Required: an optional string to a required string'
    reason: a major release
  - rule: breaking-change
    kind: resource
    name: cloud_flags
    path: b
    fault: 'error: Attribute Is Made Read-Only: an optional string to a computed string'
    reason: a major release
  - rule: breaking-change
    kind: resource
    name: cloud_flags
    path: c
    fault: 'error: Attribute Is Made Sensitive: an optional string to an optional, sensitive string'
    reason: a major release
  - rule: stranded-state
    kind: resource
    name: cloud_flags
    path: d
    fault: 'error: Stored Attribute Is Made Write-Only: an optional string to an optional, write-only string'
    reason: a major release
  - rule: breaking-change
    kind: resource
    name: cloud_gone
    fault: 'error: Type Is Removed: present to absent'
    reason: a major release
  - rule: stranded-state
    kind: resource
    name: cloud_identity
    schema: identity
    path: b
    fault: 'error: Stored Identity Can No Longer Be Used: absent to an optional string'
    reason: a major release
  - rule: stranded-state
    kind: resource
    name: cloud_lowered
    fault: 'error: Schema Version Is Lowered: version 1 to version 0'
    reason: a major release
  - rule: breaking-change
    kind: resource
    name: cloud_new
    path: a
    fault: 'error: New Attribute Is Required: absent to a required string'
    reason: a major release
  - rule: stranded-state
    kind: resource
    name: cloud_prior
    schema: prior:0
    path: a
    fault: 'error: PriorSchema Lacks a Released Attribute: an optional string to absent'
    reason: a major release
  - rule: missing-upgrader
    kind: resource
    name: cloud_raised
    fault: 'error: Released Version Has No Upgrader: since the release, version 0'
    reason: a major release
  - rule: model-null
    kind: resource
    name: cloud_reader
    path: a
    fault: 'error: Model Field Cannot Be Null: since the release, changes.readModel.A'
    reason: a major release
  - rule: breaking-change
    kind: resource
    name: cloud_removed
    path: a
    fault: 'error: Attribute Is Removed: an optional string to absent'
    reason: a major release
  - rule: breaking-change
    kind: resource
    name: cloud_renamed
    path: color
    fault: 'error: Attribute Is Renamed: an optional string to an optional string'
    reason: a major release
  - rule: forced-replacement
    kind: resource
    name: cloud_replaced
    path: a
    fault: 'error: Upgrade Replaces the Resource: absent to an optional, computed string, with a default'
    reason: a major release
  - rule: forced-replacement
    kind: resource
    name: cloud_replaced
    path: b
    fault: 'error: Upgrade Replaces the Resource: an optional string to an optional, computed string, with a default'
    reason: a major release
  - rule: forced-replacement
    kind: resource
    name: cloud_replaced
    path: c
    fault: 'error: Upgrade Replaces the Resource: an optional, computed string, with a default to an optional, computed string, with another default'
    reason: a major release
  - rule: forced-replacement
    kind: resource
    name: cloud_replaced
    path: d
    fault: 'error: Upgrade Replaces the Resource: an optional, computed string to an optional string'
    reason: a major release
  - rule: forced-replacement
    kind: resource
    name: cloud_replaced
    path: e
    fault: 'error: Upgrade Replaces the Resource: an optional, sensitive bool to an optional string'
    reason: a major release
  - rule: forced-replacement
    kind: resource
    name: cloud_replaced
    path: f
    fault: 'warning: Upgrade Replaces the Resource: an optional set of strings to an optional list of strings'
    reason: a major release
  - rule: breaking-change
    kind: resource
    name: cloud_retyped
    path: a
    fault: 'error: Attribute Has Another Type: an optional string to an optional list of strings'
    reason: a major release
  - rule: stranded-state
    kind: resource
    name: cloud_stranded
    path: a
    fault: 'error: Stored State Can No Longer Be Read: an optional string to an optional dynamic value'
    reason: a major release
  - rule: stranded-state
    kind: resource
    name: cloud_stranded
    path: b
    fault: 'warning: Stored State Loses Data: an optional list of strings to an optional set of strings'
    reason: a major release
  - rule: breaking-change
    kind: resource
    name: cloud_swapped
    path: a
    fault: 'error: Block and Attribute Are Swapped: a single block to an optional object'
    reason: a major release
  - rule: unexpected-diff
    kind: resource
    name: cloud_updated
    path: a
    fault: 'warning: Upgrade Plans an Update: absent to an optional, computed string, with a default'
    reason: a major release
  - rule: unexpected-diff
    kind: resource
    name: cloud_updated
    path: b
    fault: 'warning: Upgrade Plans an Update: an optional string to an optional, computed string, with a default'
    reason: a major release
  - rule: unexpected-diff
    kind: resource
    name: cloud_updated
    path: c
    fault: 'warning: Upgrade Plans an Update: an optional, computed string, with a default to an optional, computed string, with another default'
    reason: a major release
  - rule: unexpected-diff
    kind: resource
    name: cloud_updated
    path: d
    fault: 'warning: Upgrade Plans an Update: an optional, computed string to an optional string'
    reason: a major release
  - rule: unexpected-diff
    kind: resource
    name: cloud_updated
    path: e
    fault: 'warning: Upgrade Plans an Update: an optional, sensitive string to an optional string'
    reason: a major release
  - rule: unexpected-diff
    kind: resource
    name: cloud_updated
    path: f
    fault: 'warning: Upgrade Plans an Update: an optional set of strings to an optional list of strings'
    reason: a major release

// Package lifecycle says what each attribute can be in each operation: when it is null,
// and when it is unknown. It goes by the schema alone.
package lifecycle

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
)

// Operation is what the framework is asking of the provider.
type Operation string

// The operations. Other is any that is given only known values.
const (
	Validate  Operation = "validation"
	Plan      Operation = "planning"
	Configure Operation = "Configure"
	Create    Operation = "Create"
	Read      Operation = "Read"
	Update    Operation = "Update"
	Other     Operation = "other"
)

// SeesVariables reports whether a configuration may have unknown parts in the operation.
func (o Operation) SeesVariables() bool { return o == Validate || o == Plan || o == Configure }

// Source is one of the values that an operation is given.
type Source uint8

// The sources.
const (
	Config Source = iota
	Planned
	State
	// Argument stands for the arguments of a function.
	Argument
	// Identity is the one that Read is given.
	Identity
	// Meta is a module's provider_meta block.
	Meta
	// Empty is the state that Create and ImportState start from.
	Empty
)

// Input is a whole value that an operation is given.
type Input struct {
	Schema    *snapshot.Schema
	Operation Operation
	Source    Source
	// Imported holds the attributes that ImportState sets, where Read may follow
	// an import that sets only those. Otherwise it is nil.
	Imported map[string]bool
	// MayDestroy is set in a resource's ModifyPlan, which alone sees a plan to destroy.
	MayDestroy bool
	// MayReplace is set for the plan of an update that may yet turn out to be a replacement.
	MayReplace bool
}

// Reason says when a value is null, or when it is unknown, given that all around it is known.
type Reason uint8

// The reasons.
const (
	Never Reason = iota
	// Sometimes means that it is up to the provider or its API, or that we cannot tell.
	Sometimes
	// Unset means when a user leaves it out.
	Unset
	// WrittenNull means when a user writes null for an element, or for a member of an object.
	WrittenNull
	// Variable means when a user sets it from something that is not known yet.
	Variable
	// Allowed means when the caller of a function passes that, as its parameter allows.
	Allowed
	// WriteOnly and Computed mean always, since the attribute is that.
	WriteOnly
	Computed
	// Creating and Destroying mean in such a plan.
	Creating
	Destroying
	// Missing means that the whole input need not exist, and Unsaved that it does not yet.
	Missing
	Unsaved
)

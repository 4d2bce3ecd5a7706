// Package result describes what is wrong with a value that a provider returned, and
// holds the rule that words it.
package result

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Fault is a part of a value that Terraform cannot use.
type Fault struct {
	Kind FaultKind
	// Path leads to the part.
	Path []Step
	// Node is what Terraform expects there.
	Node *tree.Node
	// Elements and Types are set for a collection whose elements differ in type.
	Elements [2]Step
	Types    [2]tftypes.Type
}

// FaultKind is what is wrong with a part of a value.
type FaultKind uint8

// The kinds of fault.
const (
	WrongType FaultKind = iota
	// MixedElements is a collection whose elements differ in type.
	MixedElements
	// DecomposedName is an attribute name that is not in Unicode NFC form.
	// Terraform normalizes the names in a type, and not those in its value.
	DecomposedName
	// Infinity is a number that the JSON of a state file cannot hold.
	Infinity
)

// Step leads into a member of a value.
type Step struct {
	// Node is the member's declaration or type.
	Node  *tree.Node
	Index int
	// Key is set in a map.
	Key string
}

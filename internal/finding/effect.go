package finding

import "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"

// Effect is what comes of a difference between a declaration and a custom type.
type Effect uint8

// The effects from Overruled on are harmless today.
const (
	FailsDecoding Effect = iota
	FailsByPath
	FailsResult
	FailsPlan
	FailsWideNumber
	FailsReturn
	DropsValue
	DropsOldState
	FailsOldState
	Overruled
	NullInOldState
	EncodesAlike
	OtherNumber
)

// Harmless reports whether the provider works despite the difference.
func (e Effect) Harmless() bool { return e >= Overruled }

// sentence says what a user sees. The parent is the value that must be set.
func (e Effect) sentence(parent string, want *walk.Node) string {
	switch e {
	case FailsDecoding:
		return "Any value for " + parent + ` fails with "Unable to Convert Configuration".`
	case FailsByPath:
		return "The framework fails when it reads " + parent + ` by its path, with "Configuration Read Error" or "Unable to Convert Attribute Path".`
	case FailsResult:
		return "Any result that sets " + parent + " is rejected, after the provider has done its work."
	case FailsPlan:
		return "A plan with a value for " + parent + ` fails with "Invalid ` + want.Kind.String() + ` Attribute Plan Modifier Value Type".`
	case FailsWideNumber:
		return "A number that the schema allows and the custom type cannot hold fails to convert."
	case FailsReturn:
		return `The framework builds the result from the declared type, so a call fails with "Value Conversion Error" or Terraform rejects its result.`
	case DropsValue:
		return "Terraform is told only the custom type, so it silently drops what a user sets there."
	case DropsOldState:
		return "What old state holds there is silently lost."
	case FailsOldState:
		return `Old state with a value there fails with "Unable to Read Previously Saved State", or when it is read by its path.`
	case Overruled:
		return "This works, because only the custom type is used. A validator, default or model written for the declared type fails."
	case NullInOldState:
		return "It is always null when old state is read."
	case EncodesAlike:
		return "This works only because the value is computed, and lists and sets encode alike. Reading an element by its path fails."
	}
	return "This works, but the value has one Go type when read by its path and another as part of its parent."
}

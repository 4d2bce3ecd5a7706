package finding

import (
	"fmt"
	"reflect"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// Need is a null or unknown value that a model's field must hold.
type Need uint8

// The needs from UnknownInConfig on may never arise, and give a warning.
const (
	NoNeed Need = iota
	NullUnset
	NullWriteOnly
	NullInConfig
	UnknownInPlan
	UnknownInConfig
	UnknownUnlessModified
)

// CannotHold words a field that cannot hold a null or unknown value of n.
func CannotHold(o inventory.Owner, f Field, n *walk.Node, need Need, want reflect.Type) Finding {
	when := map[Need]string{
		NullUnset:             "when it is left unset",
		NullWriteOnly:         "in every plan and state, being write-only",
		NullInConfig:          "in the configuration, being computed",
		UnknownInPlan:         "in a plan to create that leaves it unset, being computed with no default",
		UnknownInConfig:       "in ValidateConfig or ModifyPlan, when it is set from a variable or another resource",
		UnknownUnlessModified: "in a plan to create, unless its plan modifier always sets it",
	}[need]
	what, fix := "unknown", "Use "+valueName(want)+", which can."
	if need < UnknownInPlan {
		what, fix = "null", "Use "+valueName(want)+" or *"+fieldType(f.Type)+", which can."
	}
	return message{
		summary: "Model Field Cannot Be " + capital(what),
		problem: fmt.Sprintf("%s has a model in which %s cannot be %s, but %s is %s %s.", subject(o), f, what, at(n), what, when),
		rows:    []row{{"field", fieldType(f.Type)}},
		effect:  `Get with this model then fails with "Received ` + what + ` value, however the target type cannot handle ` + what + ` values".`,
		fix:     fix,
	}.finding(o, ModelNull, n.Path(), need >= UnknownInConfig)
}

package finding

import (
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// DefaultOfWrongType words the default of n, whose type first differs from that
// of n at d.
func DefaultOfWrongType(o inventory.Owner, n *walk.Node, d walk.Difference) Finding {
	m := message{
		summary: "Default Has the Wrong Type",
		problem: fmt.Sprintf("%s gives %s a default that is not of its type.", subject(o), at(n)),
		rows:    differenceRows(d, "attribute", "default"),
		effect:  "A plan that leaves " + at(n) + ` unset fails with "Error Handling Schema Defaults", or the framework refuses the schema.`,
		fix:     "Build the default from the attribute's own attribute types.",
	}
	if elem := n.Decoded().Elem(); elem != nil {
		m.fix = "Build the default with the attribute's own element type, " + typeExpr(elem) + "."
	}
	return m.finding(o, InvalidDefault, n.Path(), false)
}

// differenceRows shows both sides of d.
func differenceRows(d walk.Difference, want, got string) []row {
	switch {
	case d.Got == nil:
		return []row{{want, "has " + quotePath(d.Path())}, {got, "lacks it"}}
	case d.Want == nil:
		return []row{{want, "lacks " + quotePath(d.Path())}, {got, "has it"}}
	case d.Misspelt():
		return []row{{want, "has " + quotePath(d.Path())}, {got, "has " + quote(d.Got.Name)}}
	}
	return []row{{want, a(shape(d.Want)) + " for " + place(d.Want)}, {got, a(shape(d.Got))}}
}

// DefaultRejected words the default of n, of which the type by refuses a part.
func DefaultRejected(o inventory.Owner, n, by *walk.Node, why error) Finding {
	use := "that its type rejects"
	if by.Place() != n {
		use = "that cannot be used for " + place(by)
	}
	return message{
		summary: "Default Is Not a Valid Value",
		problem: fmt.Sprintf("%s gives %s a default %s.", subject(o), at(n), use),
		rows:    []row{{"type", typeExpr(by)}, {"error", oneLine(why.Error())}},
		effect:  "Leaving " + at(n) + " unset fails with that error.",
		fix:     "Change the default to a valid value, or remove it.",
	}.finding(o, InvalidDefault, n.Path(), false)
}

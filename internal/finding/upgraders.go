package finding

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
)

// upgraderWords returns the method that lists o's upgraders, and the field of
// each that holds the function.
func upgraderWords(o inventory.Owner) (method, field, summary string) {
	if o.Schema == inventory.Identity {
		return "UpgradeIdentity", "IdentityUpgrader", "Unable to Upgrade Resource Identity"
	}
	return "UpgradeState", "StateUpgrader", "Unable to Upgrade Resource State"
}

// NoUpgrader words the ranges of versions that have no upgrader.
func NoUpgrader(o inventory.Owner, current int64, gaps [][2]int64) Finding {
	method, _, summary := upgraderWords(o)
	versions := enumerate(len(gaps), func(i int) string {
		if gaps[i][0] == gaps[i][1] {
			return strconv.FormatInt(gaps[i][0], 10)
		}
		return fmt.Sprintf("%d to %d", gaps[i][0], gaps[i][1])
	})
	return message{
		summary: "Earlier Version Has No Upgrader",
		problem: fmt.Sprintf("%s is at version %d, and has no upgrader from version %s.", subject(o), current, versions),
		effect:  `Users whose state is of such a version get "` + summary + `" on every plan.`,
		fix:     "Return an upgrader from " + method + " for each version that was released. If none was, ignore this finding and say so.",
	}.finding(o, MissingUpgrader, nil, true)
}

// NilUpgrader words an upgrader that has no function.
func NilUpgrader(o inventory.Owner, version int64) Finding {
	method, field, _ := upgraderWords(o)
	return message{
		summary: "Upgrader Has No Function",
		problem: fmt.Sprintf("%s has an upgrader from version %d whose %s is nil.", subject(o), version, field),
		effect:  "The provider panics when it meets state of that version.",
		fix:     "Set " + field + " in that entry of " + method + ".",
	}.finding(o, MissingUpgrader, nil, false)
}

// Misfit is a struct or value of an upgrader's that does not fit a schema.
type Misfit struct {
	// Writing tells the current schema from the prior one.
	Writing bool
	// Path is dotted.
	Path string
	// Struct is the Go type, if the framework named it.
	Struct string
	// Lacks and Adds are set for a missing field and a surplus one. Otherwise
	// Text has the framework's words.
	Lacks, Adds bool
	Text        string
}

// UpgraderMisfit words a misfit that the upgrader of the prior schema o has.
func UpgraderMisfit(o inventory.Owner, m Misfit) Finding {
	_, version, _ := strings.Cut(o.Schema, ":")
	does, schema := "reads old state into", "its PriorSchema"
	if m.Writing {
		does, schema = "writes the new state from", "the current schema"
	}
	msg := message{
		summary: "Upgrader Does Not Fit the Schema",
		problem: fmt.Sprintf("%s has an upgrader from version %s that %s a value which does not fit %s.",
			subject(inventory.Owner{Kind: o.Kind, Name: o.Name}), version, does, schema),
		effect: `Users with state of that version get "Value Conversion Error" or "Unable to Convert State" on every plan.`,
	}
	if m.Struct != "" {
		msg.rows = append(msg.rows, row{"struct", oneLine(shorten(m.Struct, 200))})
	}
	if m.Path != "" {
		msg.rows = append(msg.rows, row{"path", quote(m.Path)})
	}
	switch {
	case m.Lacks:
		msg.fix = "Give the struct a field for " + quote(m.Path) + ", which " + schema + " has."
	case m.Adds:
		msg.fix = "Remove the struct's field for " + quote(m.Path) + ", which " + schema + " does not have."
	default:
		msg.rows = append(msg.rows, row{"error", oneLine(m.Text)})
		msg.fix = "Use a struct or value that matches " + schema + " there."
	}
	return msg.finding(o, UpgraderResult, splitPath(m.Path), false)
}

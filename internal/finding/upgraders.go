package finding

import (
	"fmt"
	"strconv"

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

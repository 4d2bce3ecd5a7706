package release

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
)

// releasedVersion is the case of a version that the release stored or could upgrade.
const releasedVersion = "released"

// SplitGuesses parts the findings on the working tree from the guesses among them
// that a comparison makes exact.
func SplitGuesses(found []finding.Finding) (kept, guesses []finding.Finding) {
	for _, f := range found {
		if f.Rule == live.MissingUpgrader && f.Case == live.VersionGap {
			guesses = append(guesses, f)
		} else {
			kept = append(kept, f)
		}
	}
	return kept, guesses
}

// missingUpgraders checks that each version which the release wrote, or could
// upgrade, can still be read.
func (c *Comparison) missingUpgraders() {
	for before, after := range c.pairs() {
		for _, version := range append(slices.Clip(before.Upgraders), before.Version) {
			if after.Owner.Kind != finding.Resource || version > before.Version || version < 0 || version >= after.Version || slices.Contains(after.Upgraders, version) {
				continue
			}
			method, _, fails := live.UpgraderWords(after.Owner)
			f := finding.Message{
				Case:    releasedVersion,
				Summary: "Released Version Has No Upgrader",
				Problem: fmt.Sprintf("%s is at version %d and has no upgrader from version %d, which %s %s.",
					say.Subject(after.Owner), after.Version, version, c.name(), map[bool]string{true: "stored", false: "could upgrade"}[version == before.Version]),
				Effect: `Users with state of that version get "` + fails + `" on every plan.`,
				Fix:    fmt.Sprintf("Return an upgrader for version %d from %s.", version, method),
			}.Finding(after.Owner, live.MissingUpgrader, nil, finding.Error)
			f.Variant = strconv.FormatInt(version, 10)
			c.found = append(c.found, f)
		}
	}
}

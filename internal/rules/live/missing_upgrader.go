package live

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
)

// MissingUpgrader is the rule's ID.
const MissingUpgrader finding.Rule = "missing-upgrader"

// MissingUpgraderRule describes it.
var MissingUpgraderRule = rule.Rule{
	ID: MissingUpgrader, Runs: rule.Tests | rule.Releases,
	Finds: "an earlier version with no upgrader",
	Cases: []string{"gap", "nil", "never-runs", "released"},
	Doc: `
~~~go
resp.Schema.Version = 2
return map[int64]resource.StateUpgrader{1: fromV1}            // faulty
return map[int64]resource.StateUpgrader{0: fromV0, 1: fromV1} // fixed
~~~

Users with old state see ~Unable to Upgrade Resource State~ or ~Unable to Upgrade Resource Identity~. It is a warning, because real providers skip versions on purpose: Cloudflare's goes from 0 to 500. It is a note for state at version 1 with no upgrader at all, since many resources begin there. An upgrader whose function is nil is an error, since the provider panics.

With ~-against~ the rule is exact. It is an error if the release wrote or upgraded a version that has no upgrader now, and otherwise silent.

An upgrader for the current version or a later one never runs. That is a warning, since it is most often a version that someone forgot to raise. If the types have changed, users see ~Unable to Read Previously Saved State~.
`,
}

// missingUpgraders checks that each earlier version of the state or identity
// has an upgrader.
//
// A gap is only a warning, because the version may never have been released:
// providers start above 0, jump ahead, and drop old versions on purpose.
func (s *Subject) missingUpgraders(context.Context) {
	h := s.History
	if s.Owner.Kind != finding.Resource || h == nil || h.Incomplete || !s.Owner.Served() {
		return
	}
	runs := maps.Clone(h.Upgraders(s.Owner))
	current := s.Live.Version()
	for version := range runs {
		if version >= current && current >= 0 {
			s.report(upgraderNeverRuns(s.Owner, version, current))
		}
	}
	maps.DeleteFunc(runs, func(version int64, _ bool) bool { return version < 0 || version >= current })

	var gaps [][2]int64
	next := int64(0)
	for _, version := range append(slices.Sorted(maps.Keys(runs)), current) {
		if version > next {
			gaps = append(gaps, [2]int64{next, version - 1})
		}
		if version != current && !runs[version] {
			s.report(nilUpgrader(s.Owner, version))
		}
		next = version + 1
	}
	if gaps != nil {
		f := noUpgrader(s.Owner, current, gaps)
		if current == 1 && s.Owner.Schema == "" && len(h.Upgraders(s.Owner)) == 0 {
			// Many authors count from 1, and then there has never been a version 0.
			f.Severity = finding.Note
		}
		s.report(f)
	}
}

// UpgraderWords returns the method that lists o's upgraders, and the field of
// each that holds the function.
func UpgraderWords(o finding.Owner) (method, field, summary string) {
	if o.Schema == finding.Identity {
		return "UpgradeIdentity", "IdentityUpgrader", "Unable to Upgrade Resource Identity"
	}
	return "UpgradeState", "StateUpgrader", "Unable to Upgrade Resource State"
}

// noUpgrader words the ranges of versions that have no upgrader.
func noUpgrader(o finding.Owner, current int64, gaps [][2]int64) finding.Finding {
	method, _, summary := UpgraderWords(o)
	versions := say.Enumerate(len(gaps), func(i int) string {
		if gaps[i][0] == gaps[i][1] {
			return strconv.FormatInt(gaps[i][0], 10)
		}
		return fmt.Sprintf("%d to %d", gaps[i][0], gaps[i][1])
	})
	f := finding.Message{
		Case:    VersionGap,
		Summary: "Earlier Version Has No Upgrader",
		Problem: fmt.Sprintf("%s is at version %d, and has no upgrader from version %s.", say.Subject(o), current, versions),
		Effect:  `Users whose state is of such a version get "` + summary + `" on every plan.`,
		Fix:     "Return an upgrader from " + method + " for each version that was released. If none was, ignore this finding and say so.",
	}.Finding(o, MissingUpgrader, nil, finding.Warning)
	f.Variant = strings.NewReplacer(" to ", "-", ", ", ",").Replace(versions)
	return f
}

// nilUpgrader words an upgrader that has no function.
func nilUpgrader(o finding.Owner, version int64) finding.Finding {
	method, field, _ := UpgraderWords(o)
	f := finding.Message{
		Case:    "nil",
		Summary: "Upgrader Has No Function",
		Problem: fmt.Sprintf("%s has an upgrader from version %d whose %s is nil.", say.Subject(o), version, field),
		Effect:  "The provider panics when it meets state of that version.",
		Fix:     "Set " + field + " in that entry of " + method + ".",
	}.Finding(o, MissingUpgrader, nil, finding.Error)
	f.Variant = strconv.FormatInt(version, 10)
	return f
}

// VersionGap is the case of a version that may never have been released.
const VersionGap = "gap"

// upgraderNeverRuns words an upgrader for a version that is not an earlier one.
func upgraderNeverRuns(o finding.Owner, version, current int64) finding.Finding {
	f := finding.Message{
		Case:    "never-runs",
		Summary: "Upgrader Never Runs",
		Problem: fmt.Sprintf("%s has an upgrader from version %d, but is itself at version %d.", say.Subject(o), version, current),
		Effect:  `The framework calls only the upgraders of earlier versions. If the types have changed, users get "Unable to Read Previously Saved State".`,
		Fix:     fmt.Sprintf("Raise the schema's Version to %d, or remove the upgrader.", version+1),
	}.Finding(o, MissingUpgrader, nil, finding.Warning)
	f.Variant = strconv.FormatInt(version, 10)
	return f
}

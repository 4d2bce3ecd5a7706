package config

import (
	"cmp"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
)

// An entry's fault key holds "level: Summary" or "level: Summary: detail". Users
// have stored those, so this file reads them as keys. Its texts are the ones in
// their files, and do not follow the wording of our messages.

// casesBySummary gives anything for a summary that several cases shared.
var casesBySummary = map[string]string{
	"Custom Type Is Missing an Attribute":                                "missing",
	"Custom Type Misspells an Attribute":                                 "misspelt",
	"Custom Type Has an Undeclared Attribute":                            "undeclared",
	"Custom Type Does Not Match the Schema":                              "differs",
	"ElementType Does Not Match the Custom Type":                         "differs",
	"Type Is Missing":                                                    "nil",
	"Return Has No ElementType":                                          "untyped-return",
	"Return Has No AttributeTypes":                                       "untyped-return",
	"Dynamic Type Inside a Collection":                                   "dynamic",
	"Schema Cannot Be Checked":                                           "failed",
	"Bug in schemacheck":                                                 "own-bug",
	"Semantic Equality Is Lost":                                          "equality",
	"Validation Is Skipped":                                              "validation",
	"Custom Type Breaks Its Contract":                                    "broken",
	"Default Has the Wrong Type":                                         "wrong-type",
	"Default Is Not a Valid Value":                                       "rejected",
	"Validator Path Matches Nothing":                                     "no-match",
	"Validator Is Blind Inside a Set":                                    "blind-in-set",
	"Validator Can Never Pass":                                           "never-passes",
	"Attribute Flags Are Not Allowed":                                    anything,
	"Any Update Replaces the Resource":                                   "needless-replace",
	"UseStateForUnknown Plans a Null":                                    "plans-null",
	"RequiresReplace Never Fires":                                        "never-fires",
	"Default Overwrites a Configured Value":                              "overwrites",
	"Default Is Lost to a Computed Child":                                "lost-to-child",
	"Validator Is Nil":                                                   "validator",
	"Plan modifier Is Nil":                                               "plan-modifier",
	"State mover Is Nil":                                                 "state-mover",
	"Version Is Negative":                                                "negative-version",
	"Name Is Not an Identifier":                                          "identifier",
	"Identity Is Empty":                                                  "empty-identity",
	"Identity Attribute Has a Refused Type":                              "identity-type",
	"Name Is Reserved":                                                   "reserved-name",
	"Nested Attribute on Protocol 5":                                     "protocol-5",
	"Listed Resource Has No Identity":                                    "no-identity",
	"Earlier Version Has No Upgrader":                                    "gap",
	"Upgrader Has No Function":                                           "nil",
	"Upgrader Never Runs":                                                "never-runs",
	"Released Version Has No Upgrader":                                   "released",
	"Type Name Missing":                                                  "unnamed",
	"Duplicate Type Defined":                                             "duplicate",
	"ListResource Type Defined without a Matching Managed Resource Type": "no-resource",
	"Model Field Matches No Attribute":                                   "bad-tag",
	"Model Has a Field That the Schema Lacks":                            "extra-field",
	"Model Is Missing a Field":                                           "missing-field",
	"Model Field Has the Wrong Type":                                     "wrong-type",
	"Go Type Does Not Fit the Attribute":                                 "wrong-type",
	"Model Field Loses Precision":                                        "precision",
	"Target Is Not a Pointer":                                            "not-a-pointer",
	"Function Reads the Wrong Number of Arguments":                       "argument-count",
	"Model Field Cannot Be Null":                                         "null",
	"Go Type Cannot Be Null":                                             "null",
	"Model Field Cannot Be Unknown":                                      "unknown",
	"Go Type Cannot Be Unknown":                                          "unknown",
	"Values Do Not Match Their Attribute Types":                          "members",
	"Value Has the Wrong Type":                                           "wrong-type",
	"Path Names No Attribute":                                            "no-attribute",
	"Value Is Left at Its Zero Value":                                    "zero",
	"Computed Attribute Is Left Unknown":                                 anything,
	"Stored Attribute Is Made Write-Only":                                "made-write-only",
	"Stored State Can No Longer Be Read":                                 "unreadable",
	"Stored State Loses Data":                                            "loses-data",
	"Schema Version Is Lowered":                                          "lowered-version",
	"PriorSchema Lacks a Released Attribute":                             "prior-lacks",
	"Stored Identity Can No Longer Be Used":                              "identity",
	"Upgrade Replaces the Resource":                                      anything,
	"Upgrade Plans an Update":                                            anything,
	"Type Is Removed":                                                    "type-removed",
	"New Attribute Is Required":                                          "new-required",
	"Attribute Is Renamed":                                               "renamed",
	"Attribute Is Removed":                                               "removed",
	"Block and Attribute Are Swapped":                                    "block-swapped",
	"Attribute Is Made Read-Only":                                        "made-read-only",
	"Attribute Is Made Required":                                         "made-required",
	"Attribute Has Another Type":                                         "retyped",
	"Attribute Is Made Sensitive":                                        "made-sensitive",
	"Function Has Another Signature":                                     anything,
	"Ignore Matches Nothing":                                             "stale",
	"Ignore Has No Reason":                                               "no-reason",
}

// patternOfFault returns what an entry with a fault covers, at any level.
func (e Entry) patternOfFault() pattern {
	_, described, _ := strings.Cut(e.Fault, ": ")
	summary, detail, _ := strings.Cut(described, ": ")
	form, known := casesBySummary[summary]
	p := pattern{Key: finding.Key{Rule: e.Rule, Owner: e.Owner, Path: e.Path, Case: cmp.Or(form, e.Fault), Variant: anything}, tieBreak: anything}
	// What is left out matches anything, but where the fault is that there is no name.
	if e.Kind == "" || e.Rule != live.Uncheckable && e.Rule != live.Framework {
		p.Owner.Kind, p.Owner.Name = cmp.Or(e.Kind, anything), cmp.Or(e.Name, anything)
	}
	detail, sinceRelease := strings.CutPrefix(detail, "since the release, ")
	switch e.Rule {
	case live.Framework:
		if !known {
			p.Case, p.tieBreak = "diagnostic", described
		}
	case live.MissingUpgrader:
		p.Variant = cmp.Or(strings.NewReplacer("version ", "", " to ", "-", ", ", ",").Replace(detail), anything)
	case "value-type":
		p.Variant = strings.ReplaceAll(detail, ", ", ",")
	case "unknown-after-apply":
		p.Case = strings.ToLower(detail)
	case model.ModelField, model.ModelType, model.ModelNull, live.TypeContract, "zero-value", live.NilEntry:
		// The detail is a Go name or an index.
		p.tieBreak, p.followsRename = detail, true
		if sinceRelease {
			p.Case = "null-in-release"
		}
	default:
		p.tieBreak = cmp.Or(detail, anything)
	}
	return p
}

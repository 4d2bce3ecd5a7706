// Package rules is the catalogue of all rules, for the command. Its subpackages hold
// the rules themselves, by what they look at, and its tests prove each against the
// real framework.
package rules

import (
	"fmt"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/code"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/release"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server/result"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// All lists the rules in the order of their documentation. One that has a check in
// several packages comes with the first.
var All = distinct(slices.Concat(
	live.Rules(),
	model.Rules,
	code.Rules(),
	[]*rule.Rule{&live.UpgraderResultRule},
	release.Rules(),
	[]*rule.Rule{&result.Rule, &live.UnusedIgnoreRule},
))

func distinct(all []*rule.Rule) (once []*rule.Rule) {
	for _, r := range all {
		if !slices.Contains(once, r) {
			once = append(once, r)
		}
	}
	return once
}

// Find returns the rule with the given ID, or nil.
func Find(id finding.Rule) *rule.Rule {
	if i := slices.IndexFunc(All, func(r *rule.Rule) bool { return r.ID == id }); i >= 0 {
		return All[i]
	}
	return nil
}

// Unknown returns the error for an ID that no rule has.
func Unknown(id finding.Rule) error {
	var ids []string
	for _, r := range All {
		ids = append(ids, string(r.ID))
	}
	return fmt.Errorf("unknown rule %q; did you mean %q?", id, spell.Nearest(string(id), ids))
}

// Check returns the error of Unknown, if no rule has the ID.
func Check(id finding.Rule) error {
	if Find(id) == nil {
		return Unknown(id)
	}
	return nil
}

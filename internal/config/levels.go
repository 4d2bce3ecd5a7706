package config

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// off is the level of a rule that gives no findings.
const off finding.Severity = "off"

func (c *Config) parseLevels(rules *yaml.Node) error {
	if rules.Kind != yaml.MappingNode && !isNull(rules) {
		return problem(rules, `rules must give each rule a level, as in "missing-upgrader: off"`)
	}
	c.levels = map[finding.Rule]finding.Severity{}
	return pairs(rules, nil, func(rule, value *yaml.Node) error {
		level := finding.Severity(value.Value)
		if !slices.Contains([]finding.Severity{finding.Error, finding.Warning, finding.Note, off}, level) {
			return problem(value, "the level of %q must be error, warning, note or off", rule.Value)
		}
		c.levels[finding.Rule(rule.Value)], c.named = level, append(c.named, rule)
		return nil
	})
}

// Levelled returns the findings at the levels that the file gives their rules. A note is
// a guess, so no level raises it.
func (c *Config) Levelled(found []finding.Finding) (kept []finding.Finding) {
	for _, f := range found {
		level, isSet := c.levels[f.Rule]
		if level == off {
			continue
		} else if isSet && f.Severity != finding.Note {
			f.Severity = level
		}
		kept = append(kept, f)
	}
	return kept
}

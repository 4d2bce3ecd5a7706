package report

import (
	"net/url"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
)

// The parts of SARIF 2.1.0 that we write.
type (
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifRule struct {
		ID               finding.Rule `json:"id"`
		ShortDescription sarifText    `json:"shortDescription"`
		Help             sarifText    `json:"help"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn,omitempty"`
	}
	sarifLocation struct {
		ID               int `json:"id,omitempty"`
		PhysicalLocation struct {
			ArtifactLocation struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region,omitzero"`
		} `json:"physicalLocation"`
		Message sarifText `json:"message,omitzero"`
	}
	sarifResult struct {
		RuleID           finding.Rule     `json:"ruleId"`
		Level            finding.Severity `json:"level"`
		Message          sarifText        `json:"message"`
		Locations        []sarifLocation  `json:"locations"`
		RelatedLocations []sarifLocation  `json:"relatedLocations,omitempty"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Results []sarifResult `json:"results"`
	}
)

// SARIF encodes a report for code scanning. Files are relative to the repository's root.
func SARIF(r *Report, root string) string {
	location := func(p finding.Position) (l sarifLocation) {
		l.PhysicalLocation.ArtifactLocation.URI = (&url.URL{Path: relative(root, p.File)}).String()
		if p.Line > 0 {
			l.PhysicalLocation.Region = sarifRegion{p.Line, p.Column}
		}
		return l
	}
	// Even plain text has links in SARIF, and a provider's name must not become one.
	plain := func(text string) sarifText { return sarifText{Text: strings.ReplaceAll(text, "](", `\](`)} }
	run := sarifRun{Results: []sarifResult{}}
	run.Tool.Driver.Name = "schemacheck"
	for _, rule := range rules.All {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{rule.ID, sarifText{Text: "Finds " + rule.Finds + "."}, sarifText{rule.Page(), rule.Page()}})
	}
	for _, f := range r.Findings {
		result := sarifResult{f.Rule, f.Severity, plain(f.Summary + "\n\n" + f.Body()), []sarifLocation{location(f.Position)}, nil}
		for i, place := range f.Related {
			l := location(place.Position)
			l.ID, l.Message = i+1, plain(place.Note)
			result.RelatedLocations = append(result.RelatedLocations, l)
		}
		run.Results = append(run.Results, result)
	}
	return indented(struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

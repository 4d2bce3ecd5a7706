package report

import (
	"encoding/json"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

type jsonPlace struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

type jsonRelated struct {
	jsonPlace
	Note string `json:"note"`
}

type jsonFinding struct {
	Rule     finding.Rule     `json:"rule"`
	Case     string           `json:"case"`
	Severity finding.Severity `json:"severity"`
	Kind     finding.Kind     `json:"kind"`
	Name     string           `json:"name"`
	Schema   string           `json:"schema"`
	Path     string           `json:"path"`
	jsonPlace
	Summary string        `json:"summary"`
	Detail  string        `json:"detail"`
	Related []jsonRelated `json:"related"`
}

// JSON encodes a report for programs. Files are relative to the module's root.
func JSON(r *Report, root string) string {
	place := func(p finding.Position) jsonPlace { return jsonPlace{relative(root, p.File), p.Line, p.Column} }
	type checked struct {
		Types        int      `json:"types"`
		Calls        int      `json:"calls"`
		CallsChecked int      `json:"calls_checked"`
		NotChecked   []string `json:"not_checked,omitempty"`
		Comparison   string   `json:"comparison,omitempty"`
	}
	out := struct {
		Version  int           `json:"version"`
		Findings []jsonFinding `json:"findings"`
		Checked  checked       `json:"checked"`
	}{1, []jsonFinding{}, checked{r.Types, r.Calls, r.CallsChecked, r.Gaps, r.Comparison}}
	for _, f := range r.Findings {
		related := []jsonRelated{}
		for _, p := range f.Related {
			related = append(related, jsonRelated{place(p.Position), p.Note})
		}
		out.Findings = append(out.Findings, jsonFinding{
			f.Rule, f.Case, f.Severity, f.Owner.Kind, f.Owner.Name, f.Owner.Schema, f.Dotted(), place(f.Position), f.Summary, f.Body(), related,
		})
	}
	return indented(out)
}

func indented[T any](v T) string {
	encoded, err := json.MarshalIndent(v, "", "  ")
	if err != nil {
		// Our reports hold only strings and numbers.
		panic(err)
	}
	return string(encoded) + "\n"
}

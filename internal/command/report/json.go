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

type jsonRange struct {
	jsonPlace
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
}

type jsonEdit struct {
	jsonRange
	Text string `json:"text"`
}

type jsonFix struct {
	Title string `json:"title"`
	// Suggestion is set if -fix leaves it, and Doubt says why.
	Suggestion bool       `json:"suggestion"`
	Doubt      string     `json:"doubt,omitempty"`
	Edits      []jsonEdit `json:"edits"`
}

type jsonFinding struct {
	Rule     finding.Rule     `json:"rule"`
	Case     string           `json:"case"`
	Severity finding.Severity `json:"severity"`
	Kind     finding.Kind     `json:"kind"`
	Name     string           `json:"name"`
	Schema   string           `json:"schema"`
	Path     string           `json:"path"`
	jsonRange
	Summary string        `json:"summary"`
	Detail  string        `json:"detail"`
	Related []jsonRelated `json:"related"`
	Fix     *jsonFix      `json:"fix,omitempty"`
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
	between := func(start, end finding.Position) jsonRange { return jsonRange{place(start), end.Line, end.Column} }
	lines := sourceLines{}
	for _, f := range r.Findings {
		var fix *jsonFix
		if f.Patch != nil {
			fix = &jsonFix{Title: f.Patch.Title, Suggestion: !f.Patch.IsCertain(), Doubt: f.Patch.Doubt}
			for _, e := range f.Patch.Edits {
				fix.Edits = append(fix.Edits, jsonEdit{between(e.Start.Position, e.End.Position), e.Text})
			}
		}
		related := []jsonRelated{}
		for _, p := range f.Related {
			related = append(related, jsonRelated{place(p.Position), p.Note})
		}
		out.Findings = append(out.Findings, jsonFinding{
			f.Rule, f.Case, f.Severity, f.Owner.Kind, f.Owner.Name, f.Owner.Schema, f.Dotted(), between(f.Position, lines.endOf(f)), f.Summary, f.Body(), related, fix,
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

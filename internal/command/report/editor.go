package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// likeALine matches what Vim, after a name in quotes, takes for that file's line.
var likeALine = regexp.MustCompile(`(\d): `)

// Editor gives each finding one line, in the form of Go's compiler.
func Editor(r *Report, style Style) string {
	var b strings.Builder
	for _, f := range r.Findings {
		parts := []string{f.Problem}
		for _, row := range f.Rows {
			parts = append(parts, "("+row.Label+": "+row.Text+")")
		}
		text := strings.Join(strings.Fields(strings.Join(append(parts, f.Effect, f.Fix), " ")), " ")
		f.Position.Line, f.Position.Column = max(1, f.Position.Line), max(1, f.Position.Column)
		fmt.Fprintf(&b, "%s: %s: %s [%s]\n", style.where(f.Position), f.Severity, likeALine.ReplaceAllString(finding.Printable(text), "$1, "), f.Rule)
	}
	return b.String()
}

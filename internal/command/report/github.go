package report

import (
	"fmt"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

var (
	// The runner also obeys a "##[" anywhere in a line that is no annotation.
	escapeText     = strings.NewReplacer("##[", "## [")
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub words a report as the annotations of GitHub Actions. Files are relative
// to the repository's root.
func GitHub(r *Report, root string) string {
	var b strings.Builder
	lines := sourceLines{}
	where := func(p finding.Position) string {
		p.File = finding.Printable(relative(root, p.File))
		return p.String()
	}
	for _, f := range r.Findings {
		level, title := string(f.Severity), f.Summary+" ["+string(f.Rule)+"]"
		if f.Severity == finding.Note {
			level = "notice"
		}
		// A step shows ten annotations of a level. Of the rest, the log has only the text.
		text := where(f.Position) + ": " + title + "\n" + f.Body()
		for _, place := range f.Related[:min(mostPlaces, len(f.Related))] {
			text += "\n" + where(place.Position) + ": " + place.Note
		}
		column := lines.column(f.Position)
		fmt.Fprintf(&b, "::%s file=%s,line=%d,col=%d,title=%s::%s\n", level, escapeProperty.Replace(relative(root, f.Position.File)),
			max(1, f.Position.Line), column, escapeProperty.Replace(title), escapeData.Replace(text))
	}
	return b.String() + escapeText.Replace(r.closing()) + "\n"
}

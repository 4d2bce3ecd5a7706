package report

import (
	"fmt"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub words a report as the annotations of GitHub Actions. Files are relative
// to the repository's root.
func GitHub(r *Report, root string) string {
	var b strings.Builder
	for _, f := range r.Findings {
		level, text := string(f.Severity), f.Body()
		if f.Severity == finding.Note {
			level = "notice"
		}
		for _, place := range f.Related[:min(mostPlaces, len(f.Related))] {
			place.File = finding.Printable(relative(root, place.File))
			text += "\n" + place.String() + ": " + place.Note
		}
		fmt.Fprintf(&b, "::%s file=%s,line=%d,col=%d,title=%s::%s\n", level, escapeProperty.Replace(relative(root, f.Position.File)),
			max(1, f.Position.Line), max(1, f.Position.Column), escapeProperty.Replace(f.Summary+" ["+string(f.Rule)+"]"), escapeData.Replace(text))
	}
	return b.String() + r.closing() + "\n"
}

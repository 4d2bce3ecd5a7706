package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// Style says how Text writes.
type Style struct {
	// Dir is the working directory, to which files are relative.
	Dir    string
	Colour bool
	// Verbose lists every related place.
	Verbose bool
}

var colours = map[finding.Severity]string{finding.Error: "1;31", finding.Warning: "1;33", finding.Note: "1;36"}

// Text words a report for people, and for editors that follow file:line:column.
func Text(r *Report, style Style) string {
	paint := func(colour, text string) string {
		if !style.Colour {
			return text
		}
		return "\x1b[" + colour + "m" + text + "\x1b[0m"
	}
	where := style.where
	var b strings.Builder
	lines := sourceLines{}
	for _, f := range r.Findings {
		fmt.Fprintf(&b, "%s: %s: %s [%s]\n", paint("1", where(f.Position)), paint(colours[f.Severity], string(f.Severity)), paint("1", f.Summary), f.Rule)
		if line, indent := excerpt(lines, f.Position); line != "" {
			fmt.Fprintf(&b, "    %s\n    %s%s\n", line, strings.Repeat(" ", indent), paint(colours[f.Severity], "^"))
		}
		for line := range strings.Lines(f.Body() + "\n") {
			if line != "\n" {
				b.WriteString("    " + line)
			}
		}
		for i, place := range f.Related {
			if i == mostPlaces && !style.Verbose {
				fmt.Fprintf(&b, "    and %s, which -v lists\n", finding.Plural(len(f.Related)-i, "more place"))
				break
			}
			fmt.Fprintf(&b, "    %s: %s\n", where(place.Position), place.Note)
		}
		b.WriteString("\n")
	}
	return b.String() + r.preface(style) + r.closing() + "\n"
}

func (s Style) where(p finding.Position) string {
	p.File = finding.Printable(filepath.FromSlash(relative(s.Dir, p.File)))
	return p.String()
}

// preface holds the lines between the findings and the closing one.
func (r *Report) preface(style Style) string {
	var b strings.Builder
	for _, place := range r.Skipped {
		fmt.Fprintf(&b, "%s: not checked: %s\n", style.where(place.Position), finding.Printable(place.Note))
	}
	for _, remark := range r.Remarks {
		b.WriteString(remark + "\n")
	}
	return b.String()
}

// Aside returns what people should read of a report in a format that has no place
// for it. With a closing line of its own, that is less.
func Aside(r *Report, style Style, hasClosing bool) string {
	if hasClosing || r.limits() == "" {
		return r.preface(style)
	}
	return r.preface(style) + r.limits() + "\n"
}

// mostPlaces is the number of related places that are listed unasked.
const mostPlaces = 6

// excerpt returns the line at p without its indentation, and how far into that p is.
func excerpt(lines sourceLines, p finding.Position) (line string, indent int) {
	before, rest := lines.around(p)
	const width, lead = 160, 40
	show := func(text string) []rune {
		return []rune(finding.Printable(strings.ReplaceAll(strings.TrimLeft(text, " \t"), "\t", " ")))
	}
	runes, indent := show(strings.TrimRight(before+rest, " \t")), len(show(before))
	if len(runes) > width && indent > lead {
		runes, indent = append([]rune("…"), runes[indent-lead:]...), lead+1
	}
	if len(runes) > width {
		runes = append(runes[:width], '…')
	}
	return string(runes), indent
}

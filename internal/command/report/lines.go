package report

import (
	"cmp"
	"os"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// sourceLines holds the lines of each file that has been asked for.
type sourceLines map[string][]string

// around returns the line of p, without its end, split at the column.
func (s sourceLines) around(p finding.Position) (before, rest string) {
	if _, read := s[p.File]; !read {
		// A finding stands without its line, should the file have gone.
		text, _ := os.ReadFile(p.File)
		s[p.File] = strings.Split(string(text), "\n")
	}
	if p.Line < 1 || p.Line > len(s[p.File]) {
		return "", ""
	}
	line := strings.TrimRight(s[p.File][p.Line-1], "\r")
	at := min(len(line), max(0, p.Column-1))
	return strings.TrimPrefix(line[:at], "\ufeff"), line[at:]
}

// column counts characters from 1, where a Position counts bytes.
func (s sourceLines) column(p finding.Position) int {
	before, _ := s.around(p)
	return len([]rune(before)) + 1
}

// lineEnd returns the position just past the code on the line of p.
func (s sourceLines) lineEnd(p finding.Position) finding.Position {
	_, rest := s.around(p)
	p.Column = max(1, p.Column) + len(strings.TrimRight(rest, " \t"))
	return p
}

// endOf returns the position just past the code that f points at.
func (s sourceLines) endOf(f finding.Finding) finding.Position {
	return cmp.Or(f.End, s.lineEnd(f.Position))
}

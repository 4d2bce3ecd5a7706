package report

import (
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
	line := strings.TrimRight(s[p.File][p.Line-1], " \t\r")
	at := min(len(line), max(0, p.Column-1))
	return strings.TrimPrefix(line[:at], "\ufeff"), line[at:]
}

// columns returns where the code at p starts, and where its line ends. They count
// characters from 1, where a Position counts bytes.
func (s sourceLines) columns(p finding.Position) (start, end int) {
	before, rest := s.around(p)
	start = len([]rune(before)) + 1
	return start, start + len([]rune(rest))
}

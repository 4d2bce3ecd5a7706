// Package report puts the command's findings in their final form.
package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// Report is the outcome of one run.
type Report struct {
	Findings []finding.Finding
	// HiddenNotes counts the notes that were not asked for.
	HiddenNotes int
	// Types counts those that were checked, and Calls all that there were to check.
	Types, Calls, CallsChecked int
	// Comparison says in sentences what became of -against.
	Comparison string
	// Gaps holds a phrase for each part of the provider that was not checked.
	Gaps []string
	// Skipped holds the place of each type and call that was not, if the user asked.
	Skipped []finding.Place
	// WasFixed is set if the certain edits have been tried.
	WasFixed bool
	// Remarks are sentences about what the run did to the user's files.
	Remarks []string
}

// closing is the last line of a report that people read.
func (r *Report) closing() string {
	count := finding.Count(r.Findings)
	if r.HiddenNotes > 0 {
		count += fmt.Sprintf(", and %s that -pedantic shows", finding.Plural(r.HiddenNotes, "note"))
	}
	line := fmt.Sprintf("%s. Checked %s, and %d of %s. %s", count, finding.Plural(r.Types, "type"), r.CallsChecked, finding.Plural(r.Calls, "call"), r.limits())
	if n := len(slices.DeleteFunc(slices.Clone(r.Findings), func(f finding.Finding) bool { return !f.Patch.IsCertain() })); n > 0 && !r.WasFixed {
		line = strings.TrimSpace(line) + fmt.Sprintf(" -fix has an edit for %d.", n)
	}
	return strings.TrimSpace(line)
}

// limits says what was compared, and what was left out.
func (r *Report) limits() string {
	text := r.Comparison
	if len(r.Gaps) > 0 {
		text += " Not checked: " + strings.Join(r.Gaps, "; ") + "."
	}
	return finding.Printable(strings.TrimSpace(text))
}

// Some lists the first few of some names.
func Some(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// relative returns file as seen from base, with forward slashes.
func relative(base, file string) string {
	if rel, err := filepath.Rel(base, file); err == nil && file != "" {
		file = rel
	}
	return filepath.ToSlash(file)
}

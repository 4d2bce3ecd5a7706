package finding

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Body returns the message below its summary. The rows are indented, which keeps
// Terraform from wrapping them.
func (m Message) Body() string {
	var b strings.Builder
	b.Grow(512)
	b.WriteString(m.Problem)
	b.WriteString("\n\n")
	width := 0
	for _, r := range m.Rows {
		width = max(width, len(r.Label)+1)
	}
	for _, r := range m.Rows {
		fmt.Fprintf(&b, "  %-*s %s\n", width, r.Label+":", r.Text)
	}
	if len(m.Rows) > 0 {
		b.WriteString("\n")
	}
	b.WriteString(strings.TrimSpace(m.Effect + "\n" + m.Fix))
	return b.String()
}

// Detail words f for Terraform's users. Terraform may join several details and
// name the wrong resource before them, so each stands alone.
func (f Finding) Detail() string {
	closing := "This is a warning for the provider developers."
	if f.Severity == Error {
		closing = "This is a bug in the provider, not in the configuration. Report it to the provider developers."
	}
	return f.Body() + "\n\n" + cmp.Or(f.Closing, closing) + " [schemacheck: " + string(f.Rule) + "]"
}

// String words f for the provider's author, who reads it in a test's output.
func (f Finding) String() string {
	var at string
	if f.Position.File != "" {
		at = f.Position.String() + ": "
	}
	return fmt.Sprintf("%s%s: %s [schemacheck: %s]\n\n%s", at, f.Severity, f.Summary, f.Rule, f.Body())
}

// Count says how many errors and warnings there are, and how many notes if any.
func Count(found []Finding) string {
	counts := map[Severity]int{}
	for _, f := range found {
		counts[f.Severity]++
	}
	text := Plural(counts[Error], "error") + ", " + Plural(counts[Warning], "warning")
	if counts[Note] > 0 {
		text += ", " + Plural(counts[Note], "note")
	}
	return text
}

// Plural returns "1 error" or "2 errors".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Printable escapes each character of text that a terminal would obey and not show.
func Printable(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	for _, r := range text {
		if unicode.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

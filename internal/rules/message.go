package rules

import (
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// message is a finding.Message, in the short form that the rules write.
type message struct {
	// form and variant are the finding's Case and Variant.
	form, variant string
	summary       string
	problem       string
	rows          []row
	effect        string
	fix           string
	// blame replaces the usual last sentence.
	blame string
}

type row struct{ label, text string }

func (m message) finding(o finding.Owner, rule finding.Rule, path []string, severity finding.Severity) finding.Finding {
	f := finding.Finding{
		Rule: rule, Severity: severity, Owner: o, Path: path, Variant: m.variant,
		Message: finding.Message{Case: m.form, Summary: m.summary, Problem: m.problem, Effect: m.effect, Fix: m.fix, Closing: m.blame},
	}
	f.Rows = make([]finding.Row, len(m.rows))
	for i, r := range m.rows {
		f.Rows[i] = finding.Row{Label: r.label, Text: r.text}
	}
	return f
}

func errorUnless(harmless bool) finding.Severity {
	if harmless {
		return finding.Warning
	}
	return finding.Error
}

// inType ties f to the custom type that n is part of. The same difference in the
// same Go type has one cause, however many schemas use that type.
func inType(f finding.Finding, n *tree.Node, difference ...string) finding.Finding {
	f.Hint.AboutName = f.Rule == MissingAttribute || f.Rule == ExtraAttribute
	if own := editable(n); own.IsCustom() {
		f.Hint.GoType = own.GoType().ID
		f.Cause = fmt.Sprintf("%s %q %q %v", own.GoType().Name, n.Path()[min(len(own.Path()), len(n.Path())):], difference, f.Rows)
	}
	return f
}

// Package finding holds the record of one fault, and words it. It decides
// nothing: the rules do.
package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
)

// Rule identifies a kind of fault.
type Rule string

// The rules. docs/rules.md describes each.
const (
	MissingAttribute    Rule = "missing-attribute"
	ExtraAttribute      Rule = "extra-attribute"
	TypeMismatch        Rule = "type-mismatch"
	MissingType         Rule = "missing-type"
	ElementTypeMismatch Rule = "element-type-mismatch"
	DynamicInCollection Rule = "dynamic-in-collection"
	LostCustomType      Rule = "lost-custom-type"
	Uncheckable         Rule = "uncheckable"
	TypeContract        Rule = "type-contract"
	InvalidDefault      Rule = "invalid-default"
	ValidatorPath       Rule = "validator-path"
	AttributeFlags      Rule = "attribute-flags"
	MissingUpgrader     Rule = "missing-upgrader"
	Framework           Rule = "framework"
	ModelField          Rule = "model-field"
	ModelType           Rule = "model-type"
	ModelNull           Rule = "model-null"
	UpgraderResult      Rule = "upgrader-result"
	UnusedIgnore        Rule = "unused-ignore"
)

// Finding is one fault.
type Finding struct {
	Owner   inventory.Owner
	Rule    Rule
	Path    []string
	Warning bool
	Summary string
	Detail  string
	// Source is the file and line of the owner's method, in tests.
	Source string
	// Repeats is set if the framework's GetProviderSchema reports the same fault.
	Repeats bool
}

// Dotted returns the path as an Ignore spells it.
func (f Finding) Dotted() string { return strings.Join(f.Path, ".") }

func splitPath(dotted string) []string {
	return strings.FieldsFunc(dotted, func(r rune) bool { return r == '.' })
}

// String returns the whole message, for a test's output.
func (f Finding) String() string {
	text := f.Summary + "\n\n" + f.Detail
	if f.Source != "" {
		text += "\n\nThe schema is defined at " + f.Source
	}
	return text
}

// Sort puts findings in their fixed order.
func Sort(found []Finding) {
	slices.SortFunc(found, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(a.Owner.Kind, b.Owner.Kind),
			cmp.Compare(a.Owner.Name, b.Owner.Name),
			cmp.Compare(a.Owner.Schema, b.Owner.Schema),
			slices.Compare(a.Path, b.Path),
			cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Detail, b.Detail),
		)
	})
}

// Errors returns the findings that are no warnings.
func Errors(found []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(found), func(f Finding) bool { return f.Warning })
}

// message is the parts of a detail. Terraform may join several details and
// name the wrong resource before them, so each must stand alone.
type message struct {
	summary string
	problem string
	rows    []row
	effect  string
	fix     string
	// blame replaces the usual last sentence.
	blame string
}

type row struct{ label, text string }

func (m message) finding(o inventory.Owner, rule Rule, path []string, warning bool) Finding {
	blame := "This is a bug in the provider, not in the configuration. Report it to the provider developers."
	if warning {
		blame = "This is a warning for the provider developers."
	}
	return Finding{
		Owner: o, Rule: rule, Path: path, Warning: warning, Summary: m.summary,
		Detail: m.body() + "\n\n" + cmp.Or(m.blame, blame) + " [schemacheck: " + string(rule) + "]",
	}
}

// body indents the rows, which keeps Terraform from wrapping them.
func (m message) body() string {
	var b strings.Builder
	b.Grow(512)
	b.WriteString(m.problem)
	b.WriteString("\n\n")
	width := 0
	for _, r := range m.rows {
		width = max(width, len(r.label)+1)
	}
	for _, r := range m.rows {
		fmt.Fprintf(&b, "  %-*s %s\n", width, r.label+":", r.text)
	}
	if len(m.rows) > 0 {
		b.WriteString("\n")
	}
	b.WriteString(strings.TrimSpace(m.effect + "\n" + m.fix))
	return b.String()
}

// Package rule describes a rule to its readers. What a rule checks is up to the
// package that declares it.
package rule

import (
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// Rule is one kind of fault.
type Rule struct {
	ID   finding.Rule
	Runs Where
	// Finds completes "This rule finds …".
	Finds string
	// Cases lists the Case of each fault that the command can find under this rule.
	Cases []string
	// Doc is Markdown, with ~ for each backquote.
	Doc string
}

// Page returns the rule's documentation, as Markdown.
func (r *Rule) Page() string { return strings.TrimSpace(strings.ReplaceAll(r.Doc, "~", "`")) + "\n" }

// Where is a set of places in which a rule runs.
type Where uint8

// The places.
const (
	// Serving rules run when a served provider starts. They are frozen: a new
	// error there would stop a provider that ran yesterday.
	Serving Where = 1 << iota
	// Tests stands for Verify, the Validate functions, the acceptance test
	// factories and the command.
	Tests
	// Results are what a guarded provider returns.
	Results
	// Source is the provider's Go code, which the command reads.
	Source
	// Releases are compared by the command's -against flag.
	Releases
)

func (w Where) String() string {
	var names []string
	for bit, name := range []string{"serving", "test", "results", "source", "release"} {
		if w&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

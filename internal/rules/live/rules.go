// Package rules decides what is a fault, how grave it is and how to say so. Each
// rule has a file with its ID, page, logic and wording, and a test file with its
// proofs against the real framework.
package live

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server/result"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// All lists the rules in the order in which they run. Those that find errors in
// types come first, since the others keep off such places. The framework rule
// follows every rule that reports one of its faults more exactly.
var All = []*Rule{
	&missingAttributeRule,
	&extraAttributeRule,
	&typeMismatchRule,
	&elementTypeMismatchRule,
	&missingTypeRule,
	&dynamicInCollectionRule,
	&uncheckableRule,
	&lostCustomTypeRule,
	&typeContractRule,
	&invalidDefaultRule,
	&validatorPathRule,
	&attributeFlagsRule,
	&planModifierRule,
	&lostDefaultRule,
	&nilEntryRule,
	&refusedSchemaRule,
	&missingUpgraderRule,
	&frameworkRule,
	&modelFieldRule,
	&modelTypeRule,
	&modelNullRule,
	&valueTypeRule,
	&attributePathRule,
	&zeroValueRule,
	&unknownAfterApplyRule,
	&upgraderResultRule,
	&strandedStateRule,
	&forcedReplacementRule,
	&breakingChangeRule,
	&unexpectedDiffRule,
	&responseGuardRule,
	&unusedIgnoreRule,
}

// Rule is one kind of fault.
type Rule struct {
	ID   finding.Rule
	Runs Where
	// Finds completes "This rule finds …".
	Finds string
	// Cases lists the Case of each fault that the command can find under this rule.
	Cases []string
	// page is Markdown, with ~ for each backquote.
	page string

	// A rule has a check for each thing that it looks at.
	schema  func(*Subject, context.Context)
	list    func(context.Context, Listing) []finding.Finding
	result  func(finding.Owner, result.Fault) finding.Finding
	ignores func([]finding.Finding, []finding.Ignore) []finding.Finding
	code    func(*usage.Code) []finding.Finding
	release func(*Comparison)
	// model marks the rules whose findings come from a modelCheck.
	model bool
}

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

// Page returns the rule's documentation, as Markdown.
func (r *Rule) Page() string { return strings.TrimSpace(strings.ReplaceAll(r.page, "~", "`")) + "\n" }

// Find returns the rule with the given ID, or nil.
func Find(id finding.Rule) *Rule {
	if i := slices.IndexFunc(All, func(r *Rule) bool { return r.ID == id }); i >= 0 {
		return All[i]
	}
	return nil
}

// Unknown returns the error for an ID that no rule has.
func Unknown(id finding.Rule) error {
	var ids []string
	for _, r := range All {
		ids = append(ids, string(r.ID))
	}
	return fmt.Errorf("unknown rule %q; did you mean %q?", id, spell.Nearest(string(id), ids))
}

// Listing is the types of one kind, as the provider lists them.
type Listing struct {
	Types []inventory.Type
	// Resources holds the implementation of each resource by its name.
	Resources map[string]resource.Resource
	// Again calls the provider's list once more, and returns its length.
	Again func() int
}

// Check runs the rules on the list as a whole.
func (l Listing) Check(ctx context.Context) (found []finding.Finding) {
	for _, r := range All {
		if r.list != nil {
			found = append(found, r.list(ctx, l)...)
		}
	}
	return found
}

// BadResult words a part of a result that Terraform cannot use. Its path holds
// the names that lead there.
func BadResult(o finding.Owner, fault result.Fault) finding.Finding {
	return Find(ResponseGuard).result(o, fault)
}

// Heed returns the findings that no ignore covers, and apart from them, those
// about the ignores themselves.
func Heed(found []finding.Finding, ignores []finding.Ignore) (kept, complaints []finding.Finding) {
	for _, r := range All {
		if r.ignores != nil && len(ignores) > 0 {
			complaints = append(complaints, r.ignores(found, ignores)...)
		}
	}
	set := finding.Index(ignores)
	return set.Heeded(found), set.Heeded(complaints)
}

// IsModelRule reports whether id is one of the rules on Go models.
func IsModelRule(id finding.Rule) bool { r := Find(id); return r != nil && r.model }

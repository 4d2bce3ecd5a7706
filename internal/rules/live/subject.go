package live

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Subject is one live schema under check.
type Subject struct {
	Owner finding.Owner
	Live  inventory.Schema
	// Root is the schema's tree, expanded.
	Root *tree.Node
	// History is set for the schemas of a provider's type, and not for a lone one.
	History *inventory.History
	// Models holds the Go models that a test names.
	Models []any
	// UpgradeTo is the current schema, if upgraders may be run.
	UpgradeTo *Subject
	Framework snapshot.Framework
	// Protocol5 is set if the provider is known to be served on that protocol.
	Protocol5 bool

	found []finding.Finding
	// faulty holds the places that have an error in their types, at or below
	// them. Other rules keep off, so that one fault gives one finding.
	faulty map[*tree.Node]bool

	// What several rules need is worked out once.
	typesCompared, validatorsAsked bool
	mismatched                     []mismatch
	configValidators               []validator.Describer
	snapshot                       *snapshot.Schema
}

// Check runs the rules of the given place.
func (s *Subject) Check(ctx context.Context, where rule.Where) {
	for _, c := range checks {
		if c.schema != nil && c.Runs&where != 0 {
			c.schema(s, ctx)
		}
	}
	s.dryRun(ctx)
}

// Found returns the findings so far.
func (s *Subject) Found() []finding.Finding { return s.found }

// Snapshot returns the schema as plain data. Call it after Check, whose errors it marks.
func (s *Subject) Snapshot(ctx context.Context) *snapshot.Schema {
	if s.snapshot == nil {
		s.snapshot = snapshot.Take(ctx, s.Live, s.Root, s.faulty)
	}
	return s.snapshot
}

// ConfigValidators returns the validators of the whole configuration.
func (s *Subject) ConfigValidators(ctx context.Context) []validator.Describer {
	if !s.validatorsAsked {
		var err error
		if s.configValidators, err = s.Live.ConfigValidators(ctx); err != nil {
			s.report(NotChecked(s.Owner, err))
		}
		s.validatorsAsked = true
	}
	return s.configValidators
}

// validatorsOf returns the validators of n, which may be the root.
func (s *Subject) validatorsOf(ctx context.Context, n *tree.Node) []validator.Describer {
	if n == s.Root {
		return s.ConfigValidators(ctx)
	}
	return n.Validators()
}

func (s *Subject) report(f finding.Finding) { s.found = append(s.found, f) }

// markFaulty marks n and all that holds it as faulty.
func (s *Subject) markFaulty(n *tree.Node) {
	if s.faulty == nil {
		s.faulty = map[*tree.Node]bool{}
	}
	for ; n != nil && !s.faulty[n]; n = n.Parent {
		s.faulty[n] = true
	}
}

// position identifies a place in the schema's values, whichever tree n is in.
// Unlike a path, it tells a collection from its elements.
func position(n *tree.Node) string {
	var b strings.Builder
	for at := range n.Lineage() {
		b.WriteString(at.Place().Name)
		b.WriteByte(0)
	}
	return b.String()
}

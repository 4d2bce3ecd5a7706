// Package rules decides what is a fault, and how grave. Each verdict rests on a
// test against the real framework, in internal/acctest.
package rules

import (
	"context"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// Subject is one schema under check.
type Subject struct {
	inventory.Schema
	// Root is the schema's tree, expanded.
	Root *walk.Node
	// Found holds the findings so far.
	Found []finding.Finding

	// faulty holds the places that have an error in their types, at or below
	// them. Other rules keep off, so that one fault gives one finding.
	faulty map[*walk.Node]bool
}

// Serving runs the rules that run everywhere.
func (s *Subject) Serving(ctx context.Context) {
	s.mismatches(ctx)
	s.missingTypes(ctx)
	s.dynamicInCollections()
}

// Test runs the serving rules, and then those that only tests run.
func (s *Subject) Test(ctx context.Context) {
	s.Serving(ctx)
	s.lostCustomTypes(ctx)
	s.typeContracts(ctx)
	s.invalidDefaults(ctx)
	s.validatorPaths(ctx)
	s.attributeFlags()
	s.framework(ctx)
}

// Faulty reports whether the rules so far have found an error in the schema's types.
func (s *Subject) Faulty() bool { return s.faulty[s.Root] }

func (s *Subject) report(f finding.Finding) { s.Found = append(s.Found, f) }

// condemn marks n and all that holds it as faulty.
func (s *Subject) condemn(n *walk.Node) {
	if s.faulty == nil {
		s.faulty = map[*walk.Node]bool{}
	}
	for ; n != nil && !s.faulty[n]; n = n.Parent {
		s.faulty[n] = true
	}
}

// position identifies a place in the schema's values, whichever tree n is in.
// Unlike a path, it tells a collection from its elements.
func position(n *walk.Node) string {
	var b strings.Builder
	for at := range n.Lineage() {
		b.WriteString(at.Place().Name)
		b.WriteByte(0)
	}
	return b.String()
}

package code

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

func isNull(h trace.Held) interp.Value { return h.Null }

func isKnown(h trace.Held) interp.Value { return interp.Negate(interp.Or(h.Null, h.Unknown)) }

// always returns the condition that a part has values, and that test holds for each.
func always(p trace.Part, test func(trace.Held) interp.Value) interp.Value {
	some, _ := p.Where(test)
	return interp.And(some, p.Every(test))
}

// isMade returns test, for the values that the code has made. It fails the others.
func isMade(test func(trace.Held) interp.Value) func(trace.Held) interp.Value {
	return func(h trace.Held) interp.Value { return interp.And(interp.Bool(h.Input == nil), test(h)) }
}

// assignment returns where the code gives a part the first value of its own that can pass a test,
// where a condition holds.
func assignment(s trace.Scene, p trace.Part, where interp.Value, test func(trace.Held) interp.Value) finding.Position {
	for _, h := range p.All() {
		at := cmp.Or(h.Assigned, h.Made)
		if h.Input != nil || !at.IsValid() || test(h) == interp.Bool(false) {
			continue
		}
		passes, _ := p.Where(func(other trace.Held) interp.Value { return interp.And(interp.Bool(other == h), test(h)) })
		if !s.Never(where, passes) {
			return s.Locate(at)
		}
	}
	return finding.Position{}
}

// isListOfBlocks reports whether n is a collection for which null and empty are the same.
func isListOfBlocks(n *tree.Node) bool { return n.Role == tree.Block && n.Kind.IsCollection() }

// takesAnyText reports whether no validator on a string may go by a pattern or a list that we do not know.
func takesAnyText(n *tree.Node) bool {
	return n.Kind != tree.String || !n.Decoded().IsCustom() && !slices.ContainsFunc(n.Facts.Validators, func(name string) bool {
		return !strings.Contains(name, "Length") && !slices.Contains([]string{stock.AlsoRequires, stock.AtLeastOneOf, stock.ConflictsWith, stock.ExactlyOneOf}, name)
	})
}

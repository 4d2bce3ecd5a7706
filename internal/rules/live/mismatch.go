package live

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/compare"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// mismatches compares each custom type with its declaration, for the rules
// missing-attribute, extra-attribute, type-mismatch and element-type-mismatch.
// A fault that several custom types repeat is reported for the innermost.
func (s *Subject) mismatches(ctx context.Context) []mismatch {
	var found []mismatch
	index := map[string]int{}
	s.Root.Each(func(n *tree.Node) {
		if n.Custom == nil || n.IsPlain() && !n.Kind.HasMembers() {
			return
		}
		compare.Trees(n, n.Custom, func(d compare.Difference) {
			m, ok := s.judge(ctx, n, d)
			if !ok {
				return
			}
			if !m.Effect.Harmless() {
				s.markFaulty(cmp.Or(d.Want, d.WantIn))
				s.markFaulty(m.Custom())
			}
			key := mismatchPosition(d)
			if i, seen := index[key]; seen {
				found[i] = merge(found[i], m)
			} else {
				index[key], found = len(found), append(found, m)
			}
		})
	})
	return found
}

// mismatchesOf returns the check of one of the four rules. They share one comparison.
func mismatchesOf(id finding.Rule) func(*Subject, context.Context) {
	return func(s *Subject, ctx context.Context) {
		if !s.typesCompared {
			s.typesCompared, s.mismatched = true, s.mismatches(ctx)
		}
		for _, m := range s.mismatched {
			if m.Rule == id {
				s.report(m.finding(s.Owner))
			}
		}
	}
}

func mismatchPosition(d compare.Difference) string {
	switch {
	case d.Want == nil:
		return d.Got.Name + "\x00" + position(d.WantIn)
	case d.Misspelt():
		// Where a plain attribute's custom type has the slip, an outer one seems
		// to have the reverse.
		want, got := d.Want.Place().Name, d.Got.Name
		return min(want, got) + "\x01" + max(want, got) + "\x00" + position(d.WantIn)
	}
	return position(d.Want)
}

// merge joins the same fault as an inner and an outer custom type have it.
func merge(inner, outer mismatch) mismatch {
	if outer.Effect.Harmless() {
		return inner
	}
	if inner.Effect.Harmless() && inner.Rule != outer.Rule {
		return outer
	}
	// The outer type is the one that users meet first.
	inner.Effect = outer.Effect
	goType := func(n *tree.Node) reflect.Type { return reflect.TypeOf(say.Editable(n).Type) }
	named := func(n *tree.Node) bool { return goType(n) == goType(outer.Custom()) }
	if !named(inner.Custom()) && !slices.ContainsFunc(inner.Others, named) {
		inner.Others = append(inner.Others, outer.Custom())
	}
	return inner
}

// mismatch is a difference between a declaration and a custom type.
type mismatch struct {
	compare.Difference
	Rule   finding.Rule
	Effect effect
	// Others holds the same place in enclosing custom types that repeat the
	// fault in Go types of their own.
	Others []*tree.Node
}

// Custom returns the node of the custom type that is at fault, or that lacks
// an attribute.
func (m mismatch) Custom() *tree.Node { return cmp.Or(m.GotIn, m.Got) }

// finding words the mismatch.
func (m mismatch) finding(o finding.Owner) finding.Finding {
	var msg finding.Message
	switch {
	case m.Got == nil:
		msg = m.missing(o)
	case m.Want == nil:
		msg = m.extra(o)
	case m.Misspelt():
		msg = m.misspelt(o)
	default:
		msg = m.differs(o)
	}
	if len(m.Others) > 0 {
		msg.Rows = append(msg.Rows, finding.Row{Label: "also in", Text: say.Enumerate(len(m.Others), func(i int) string {
			return say.TypeName(say.Editable(m.Others[i])) + " (" + say.CustomField(m.Others[i]) + ")"
		})})
	}
	parent := say.At(cmp.Or(m.WantIn, m.Want))
	switch {
	case m.Rule == TypeMismatch && m.Effect == failsResult:
		msg.Effect = "A result fails, after the provider has done its work, once " + say.Place(m.Want) + " holds a value that does not convert to the declared type. A null passes."
	case m.Rule != TypeMismatch || m.Effect != failsDecoding:
		msg.Effect = m.Effect.sentence(parent, m.Want)
	case m.Want.Kind.IsSequence() && m.Got.Kind.IsSequence():
		msg.Effect = "A value for " + parent + ` fails with "Unable to Convert Attribute Path" or "Configuration Read Error".`
	default:
		msg.Effect = "A value for " + parent + ` fails with "Unable to Convert Configuration", or with another error that blames the framework.`
	}
	if m.Want == nil && len(m.WantIn.Children) == 0 && m.WantIn.Role == tree.Element && len(m.GotIn.Children) > 1 {
		return m.allUndeclared(o, msg)
	}
	f := msg.Finding(o, m.Rule, m.Path(), finding.ErrorUnless(m.Effect.Harmless()))
	if m.Got == nil {
		f.Repair = say.KeyFor(m.Want, m.GotIn)
	}
	return inType(f, m.Custom(), m.Path()[max(0, len(m.Path())-1):]...)
}

// inType ties f to the custom type that n is part of. The same difference in the
// same Go type has one cause, however many schemas use that type.
func inType(f finding.Finding, n *tree.Node, difference ...string) finding.Finding {
	f.Hint.AboutName = f.Rule == MissingAttribute || f.Rule == ExtraAttribute
	if own := say.Editable(n); own.IsCustom() {
		f.Hint.GoType = own.GoType().ID
		f.Cause = fmt.Sprintf("%s %q %q %v", own.GoType().Name, n.Path()[min(len(own.Path()), len(n.Path())):], difference, f.Rows)
	}
	return f
}

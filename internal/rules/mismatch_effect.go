package rules

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/function"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// judge gives the verdict on a difference between n and its custom type.
func (s *Subject) judge(ctx context.Context, n *walk.Node, d walk.Difference) (m finding.Mismatch, ok bool) {
	m = finding.Mismatch{Difference: d, Rule: finding.TypeMismatch}
	switch {
	case d.Got == nil || d.Misspelt():
		m.Rule = finding.MissingAttribute
	case d.Want == nil:
		m.Rule = finding.ExtraAttribute
	}
	if n.IsPlain() {
		return s.judgePlain(ctx, n, m)
	}
	m.Effect = s.nestedEffect(n, m)
	return m, true
}

// judgePlain judges an attribute that is both served and decoded with its
// custom type, so that the other side is mere decoration.
func (s *Subject) judgePlain(ctx context.Context, n *walk.Node, m finding.Mismatch) (_ finding.Mismatch, ok bool) {
	undeclared := m.WantIn == n && len(n.Children) == 0
	if undeclared || m.Rule == finding.TypeMismatch && m.Want.Kind.IsNumber() && m.Got.Kind.IsNumber() {
		return m, false
	}
	// Planning wants a value of the attribute's own kind. Its custom type may give
	// one that is also of another, where an enclosing type gives only the other.
	if m.GotIn == nil && s.Planned() && !n.Opaque {
		if outer := s.Root.DecodedAt(n); outer != nil && outer.Kind == m.Got.Kind && !n.Kind.Accepts(outer.Type) {
			d := walk.Difference{Want: n, Got: outer, WantIn: n.Parent, GotIn: outer.Parent}
			return finding.Mismatch{Difference: d, Rule: finding.TypeMismatch, Effect: finding.FailsPlan}, true
		}
	}
	m.Effect = finding.Overruled
	switch {
	case n.Role == walk.Return && returnFails(ctx, n):
		m.Effect = finding.FailsReturn
	case n.Kind != walk.Object || m.Rule != finding.MissingAttribute:
	case !s.Served():
		m.Effect = finding.DropsOldState
	case n.Configurable():
		m.Effect = finding.DropsValue
	}
	if n.Kind != walk.Object {
		m.Rule = finding.ElementTypeMismatch
	}
	return m, true
}

// returnFails reports whether the result that the framework prepares for a
// function is not of the type that it serves.
func returnFails(ctx context.Context, n *walk.Node) bool {
	fits, _ := safe.Get(func() bool {
		result, err := n.Decl.(function.Return).NewResultData(ctx)
		return err == nil && result.Value().Type(ctx).TerraformType(ctx).Equal(n.Terraform())
	})
	return !fits
}

// nestedEffect judges a declaration that is served from its children and
// decoded with its custom type.
func (s *Subject) nestedEffect(n *walk.Node, m finding.Mismatch) finding.Effect {
	differs := m.Rule == finding.TypeMismatch
	parent := cmp.Or(m.WantIn, m.Want)
	switch {
	case differs && m.Want.Kind.IsNumber() && m.Got.Kind.IsNumber():
		return s.numberEffect(n, m.Want, m.Got)
	case !s.Served() && m.Rule == finding.ExtraAttribute:
		return finding.NullInOldState
	case differs && m.Want.Kind.IsSequence() && m.Got.Kind.IsSequence() && !s.Planned() && s.HasResult() && onlyEncoded(m.Want):
		return finding.EncodesAlike
	case !outermost(n):
		return finding.FailsByPath
	case !s.Served() && differs:
		return finding.FailsOldState
	case !s.Served():
		return finding.DropsOldState
	case !parent.Configurable() && (!differs || readsAlike(m.Want)):
		return finding.FailsResult
	}
	return finding.FailsDecoding
}

// onlyEncoded reports whether the framework does nothing with n but encode it.
func onlyEncoded(n *walk.Node) bool { return !n.Configurable() && readsAlike(n) }

// readsAlike reports whether n has one kind in all that validation reads: each
// declaration around it whose holder a user can set.
func readsAlike(n *walk.Node) bool {
	kinds := map[walk.Kind]bool{}
	for at := range n.Lineage() {
		if at = at.Place(); !at.IsType() && at.Parent != nil && at.Parent.Configurable() {
			if decoded := at.DecodedAt(n); decoded != nil {
				kinds[decoded.Kind] = true
			}
		}
	}
	return len(kinds) <= 1
}

func (s *Subject) numberEffect(n, want, got *walk.Node) finding.Effect {
	declared := want.Place()
	switch {
	case s.Planned() && declared.Role == walk.Plain && !declared.Opaque && outermost(n):
		return finding.FailsPlan
	case got.Kind < want.Kind && (want.Configurable() || !s.Served()):
		return finding.FailsWideNumber
	}
	return finding.OtherNumber
}

// outermost reports whether no other custom type encloses that of n, so that
// whole values are decoded with it.
func outermost(n *walk.Node) bool {
	for at := n.Parent; at != nil; at = at.Parent {
		if at.Custom != nil {
			return false
		}
	}
	return true
}

package live

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/function"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/compare"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// effect is what comes of a difference between a declaration and a custom type.
type effect uint8

// The effects.
const (
	failsDecoding effect = iota
	failsByPath
	failsResult
	failsPlan
	failsWideNumber
	failsReturn
	dropsValue
	dropsOldState
	failsOldState
	overruled
	nullInOldState
	encodesAlike
	otherNumber
)

// Harmless reports whether the provider works despite the difference.
func (e effect) Harmless() bool {
	return e == overruled || e == nullInOldState || e == encodesAlike || e == otherNumber
}

// sentence says what a user sees. The parent is the value that must be set.
func (e effect) sentence(parent string, want *tree.Node) string {
	switch e {
	case failsDecoding:
		return "Any value for " + parent + ` fails with "Unable to Convert Configuration".`
	case failsByPath:
		return "The framework fails when it reads " + parent + ` by its path, with "Configuration Read Error" or "Unable to Convert Attribute Path".`
	case failsResult:
		return "Any result that sets " + parent + " is rejected, after the provider has done its work."
	case failsPlan:
		return "A plan with a value for " + parent + ` fails with "Invalid ` + want.Kind.String() + ` Attribute Plan Modifier Value Type".`
	case failsWideNumber:
		return "A number that the schema allows and the custom type cannot hold fails to convert."
	case failsReturn:
		return `The framework builds the result from the declared type, so a call fails with "Value Conversion Error" or Terraform rejects its result.`
	case dropsValue:
		return "Terraform is told only the custom type, so it silently drops what a user sets there."
	case dropsOldState:
		return "What old state holds there is silently lost."
	case failsOldState:
		return `Old state with a value there fails with "Unable to Read Previously Saved State", or when it is read by its path.`
	case overruled:
		return "This works, because only the custom type is used. A validator, default or model written for the declared type fails."
	case nullInOldState:
		return "It is always null when old state is read."
	case encodesAlike:
		return "This works only because the value is computed, and lists and sets encode alike. Reading an element by its path fails."
	}
	return "This works, but the value has one Go type when read by its path and another as part of its parent."
}

// judge finds the rule and the effect of a difference between n and its custom type.
func (s *Subject) judge(ctx context.Context, n *tree.Node, d compare.Difference) (m mismatch, ok bool) {
	m = mismatch{Difference: d, Rule: TypeMismatch}
	switch {
	case d.Got == nil || d.Misspelt():
		m.Rule = MissingAttribute
	case d.Want == nil:
		m.Rule = ExtraAttribute
	}
	if n.IsPlain() {
		return s.judgePlain(ctx, n, m)
	}
	m.Effect = s.nestedEffect(n, m)
	return m, true
}

// judgePlain judges an attribute that is both served and decoded with its
// custom type, so that the other side is mere decoration.
func (s *Subject) judgePlain(ctx context.Context, n *tree.Node, m mismatch) (_ mismatch, ok bool) {
	undeclared := m.WantIn == n && len(n.Children) == 0
	if undeclared || m.Rule == TypeMismatch && m.Want.Kind.IsNumber() && m.Got.Kind.IsNumber() {
		return m, false
	}
	// Planning wants a value of the attribute's own kind. Its custom type may give
	// one that is also of another, where an enclosing type gives only the other.
	if m.GotIn == nil && s.Owner.Planned() && !n.Opaque {
		if outer := s.Root.DecodedAt(n); outer != nil && outer.Kind == m.Got.Kind && !n.Kind.Accepts(outer.Type) {
			d := compare.Difference{Want: n, Got: outer, WantIn: n.Parent, GotIn: outer.Parent}
			return mismatch{Difference: d, Rule: TypeMismatch, Effect: failsPlan}, true
		}
	}
	m.Effect = overruled
	switch {
	case n.Role == tree.Return && returnFails(ctx, n):
		m.Effect = failsReturn
	case n.Kind != tree.Object || m.Rule != MissingAttribute:
	case !s.Owner.Served():
		m.Effect = dropsOldState
	case n.Configurable():
		m.Effect = dropsValue
	}
	if n.Kind != tree.Object {
		m.Rule = ElementTypeMismatch
	}
	return m, true
}

// returnFails reports whether the result that the framework prepares for a
// function is not of the type that it serves.
func returnFails(ctx context.Context, n *tree.Node) bool {
	fits, _ := safe.Get(func() bool {
		result, err := n.Decl.(function.Return).NewResultData(ctx)
		return err == nil && result.Value().Type(ctx).TerraformType(ctx).Equal(n.Terraform())
	})
	return !fits
}

// nestedEffect judges a declaration that is served from its children and
// decoded with its custom type.
func (s *Subject) nestedEffect(n *tree.Node, m mismatch) effect {
	differs := m.Rule == TypeMismatch
	parent := cmp.Or(m.WantIn, m.Want)
	switch {
	case differs && m.Want.Kind.IsNumber() && m.Got.Kind.IsNumber():
		return s.numberEffect(n, m.Want, m.Got)
	case !s.Owner.Served() && m.Rule == ExtraAttribute:
		return nullInOldState
	case differs && m.Want.Kind.IsSequence() && m.Got.Kind.IsSequence() && !s.Owner.Planned() && s.Owner.HasResult() && onlyEncoded(m.Want):
		return encodesAlike
	case !outermost(n):
		return failsByPath
	case !s.Owner.Served() && differs:
		return failsOldState
	case !s.Owner.Served():
		return dropsOldState
	case !parent.Configurable() && (!differs || readsAlike(m.Want)):
		return failsResult
	}
	return failsDecoding
}

// onlyEncoded reports whether the framework does nothing with n but encode it.
func onlyEncoded(n *tree.Node) bool { return !n.Configurable() && readsAlike(n) }

// readsAlike reports whether n has one kind in all that validation reads: each
// declaration around it whose holder a user can set.
func readsAlike(n *tree.Node) bool {
	kinds := map[tree.Kind]bool{}
	for at := range n.Lineage() {
		if at = at.Place(); !at.IsType() && at.Parent != nil && at.Parent.Configurable() {
			if decoded := at.DecodedAt(n); decoded != nil {
				kinds[decoded.Kind] = true
			}
		}
	}
	return len(kinds) <= 1
}

func (s *Subject) numberEffect(n, want, got *tree.Node) effect {
	declared := want.Place()
	switch {
	case s.Owner.Planned() && declared.Role == tree.Plain && !declared.Opaque && outermost(n):
		return failsPlan
	case got.Kind.Narrower(want.Kind) && (want.Configurable() || !s.Owner.Served()):
		return failsWideNumber
	}
	return otherNumber
}

// outermost reports whether no other custom type encloses that of n, so that
// whole values are decoded with it.
func outermost(n *tree.Node) bool {
	for at := n.Parent; at != nil; at = at.Parent {
		if at.Custom != nil {
			return false
		}
	}
	return true
}

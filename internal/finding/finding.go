// Package finding holds one fault as data. The rules fill in its parts, and each
// reader gets them put together in its own way.
package finding

import (
	"cmp"
	"go/token"
	"slices"
	"strings"
)

// Rule identifies a kind of fault.
type Rule string

// Severity is how grave a fault is.
type Severity string

// The severities.
const (
	// Error means that an ordinary, valid use fails or loses data.
	Error Severity = "error"
	// Warning means that something is lost or misleading, or that a failure is likely.
	Warning Severity = "warning"
	// Note means that a failure needs an unusual value, or a branch that the
	// source does not decide.
	Note Severity = "note"
)

// Graver reports whether s is graver than other. Any severity is graver than none.
func (s Severity) Graver(other Severity) bool {
	order := []Severity{Note, Warning, Error}
	return slices.Index(order, s) > slices.Index(order, other)
}

// ErrorUnless returns Warning for a fault that is harmless, and otherwise Error.
func ErrorUnless(harmless bool) Severity {
	if harmless {
		return Warning
	}
	return Error
}

// AtMost returns s, or limit if s is graver.
func (s Severity) AtMost(limit Severity) Severity {
	if s.Graver(limit) {
		return limit
	}
	return s
}

// Finding is one fault.
type Finding struct {
	Rule     Rule
	Severity Severity
	Owner    Owner
	// Path holds the names that lead to the attribute, with no steps for elements.
	Path []string
	Message

	Position Position
	// End is just past the code at Position, where the command knows that.
	End     Position
	Related []Place
	// Repair is set where a rule knows of an edit, and Patch once the command has written it.
	Repair *Repair
	Patch  *Patch
	// Hint helps to find a better position and related places in the source.
	Hint Hint
	// Cause, if set, is the same for findings that one edit would cure.
	Cause string
	// TieBreak tells apart faults that have the same key, as two models of one
	// resource can. It may hold Go names, so it changes with a rename.
	TieBreak string
	// Repeats is set if the framework's GetProviderSchema reports the same fault.
	Repeats bool
}

// Message is what a finding says, and which fault of its rule that is. Each part
// from Problem on is whole sentences.
type Message struct {
	// Case is a word for the form of its rule. Users store it, so it never changes.
	Case string
	// Variant completes the key, where one attribute can have several faults of one
	// case. It is in the schema's terms, such as a version, and in Go's only where
	// the fault has no owner's name.
	Variant string
	Summary string
	// Problem names the owner and what disagrees.
	Problem string
	// Rows show the two sides.
	Rows []Row
	// Effect is what a user would see.
	Effect string
	Fix    string
	// Closing, if set, replaces the sentence that tells Terraform's users whose
	// fault it is.
	Closing string
}

// Finding returns the finding that says m about an attribute.
func (m Message) Finding(o Owner, rule Rule, path []string, severity Severity) Finding {
	return Finding{Rule: rule, Severity: severity, Owner: o, Path: path, Message: m}
}

// Row is one labelled line of a message.
type Row struct{ Label, Text string }

// Position is a place in a file. A zero line or column is unknown.
type Position struct {
	File         string
	Line, Column int
}

// Place is a position that has a part in a fault.
type Place struct {
	Position
	Note string
}

// Hint names what a finding is about, beyond its attribute.
type Hint struct {
	// InSchema is set if the line to edit is in the schema, though a call shows the fault.
	InSchema bool
	// SharedAt, if set, is the path of the declaration that is the cause, for all that lie in it.
	SharedAt []string
	// GoType is the ID of the custom type to edit.
	GoType string
	// Field is the field of the declaration that is at fault, such as
	// "Validators". Entry is 1 for the first entry in it, and 0 for all of it.
	Field string
	Entry int
	// Declared is the path of a declaration to show beside a fault in the code.
	// It is empty, and not nil, for the schema itself.
	Declared []string
	// AboutName is set if the fault lies in the attribute's being there at all, and
	// not in how it is described.
	AboutName bool
}

// Compare orders positions by file, line and column.
func (p Position) Compare(other Position) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line), cmp.Compare(p.Column, other.Column))
}

// String gives a position as editors read it.
func (p Position) String() string {
	return token.Position{Filename: p.File, Line: p.Line, Column: p.Column}.String()
}

// Dotted returns the path as an Ignore spells it.
func (f Finding) Dotted() string { return strings.Join(f.Path, ".") }

// Key identifies a fault for as long as it lasts, whatever becomes of its level,
// its wording, its line and the names in the code.
type Key struct {
	Rule                Rule
	Owner               Owner
	Path, Case, Variant string
}

// Key returns the key of f.
func (f Finding) Key() Key { return Key{f.Rule, f.Owner, f.Dotted(), f.Case, f.Variant} }

// SharedKeys returns the keys that two different faults have.
func SharedKeys(found []Finding) map[Key]bool {
	shared, first := map[Key]bool{}, map[Key]string{}
	for _, f := range found {
		if other, seen := first[f.Key()]; !seen {
			first[f.Key()] = f.TieBreak
		} else if other != f.TieBreak {
			shared[f.Key()] = true
		}
	}
	return shared
}

// Sort puts findings in their fixed order.
func Sort(found []Finding) { slices.SortFunc(found, Compare) }

// Compare orders findings by owner, path, rule and text.
func Compare(a, b Finding) int {
	if order := cmp.Or(
		cmp.Compare(a.Owner.Kind, b.Owner.Kind),
		cmp.Compare(a.Owner.Name, b.Owner.Name),
		cmp.Compare(a.Owner.Schema, b.Owner.Schema),
		slices.Compare(a.Path, b.Path),
		cmp.Compare(a.Rule, b.Rule),
	); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.Body(), b.Body()), a.Position.Compare(b.Position))
}

// Errors returns the findings that are errors.
func Errors(found []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(found), func(f Finding) bool { return f.Severity != Error })
}

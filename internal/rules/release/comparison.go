// Package release holds the rules that compare a release with the working tree. A
// rule that also looks at other things has its page with those.
package release

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// checks lists the rules in the order in which they run. Those after
// stranded-state keep off what it has found.
var checks = []struct {
	*rule.Rule
	run func(*Comparison)
}{
	{&live.UncheckableRule, (*Comparison).unreadInRelease},
	{&live.MissingUpgraderRule, (*Comparison).missingUpgraders},
	{&model.NullRule, (*Comparison).nullsInOldState},
	{&strandedStateRule, (*Comparison).strandedState},
	{&forcedReplacementRule, (*Comparison).forcedReplacements},
	{&breakingChangeRule, (*Comparison).breakingChanges},
	{&unexpectedDiffRule, (*Comparison).unexpectedDiffs},
}

// Rules returns those that have a check here.
func Rules() (all []*rule.Rule) {
	for _, c := range checks {
		all = append(all, c.Rule)
	}
	return all
}

// Comparison is a release beside the working tree.
type Comparison struct {
	// Release names the old side.
	Release  string
	Old, New *snapshot.Provider
	// Partial is set if the old side lacks defaults, validators, plan modifiers, upgraders and
	// kinds of number, as Terraform's own JSON does.
	Partial bool
	// MaybeInSDK has a test for each SDKv2 package beside the new side, of whether
	// that may serve a type of the given name.
	MaybeInSDK []func(name string) bool
	// UnreadInOld and UnreadInNew hold each side's findings of uncheckable.
	UnreadInOld, UnreadInNew []finding.Finding
	// Code is what was seen in the new side's source, if anything.
	Code *usage.Code
	// OldCode, if set, tells what the release's code does with one of its schemas.
	OldCode func(*snapshot.Schema) Conduct

	// Untraced holds, after Check, the types that are gone from the framework's half
	// of a mux, and that its SDKv2 half may serve.
	Untraced []finding.Owner

	old, current map[finding.Owner]*snapshot.Schema
	changes      []change
	// stranded holds the new nodes that have a finding of stranded-state. Its
	// cause gets no second finding.
	stranded map[*tree.Node]bool
	found    []finding.Finding
}

// Conduct is what a type's code does with the values that users write.
type Conduct interface {
	// NeverChanges reports whether Update surely cannot change an attribute.
	NeverChanges(*tree.Node) bool
	// MayRefuse reports whether ValidateConfig or ModifyPlan may look at it.
	MayRefuse(*tree.Node) bool
}

// change is one place in a schema that both sides have.
type change struct {
	before, after *snapshot.Schema
	// One of old and now is nil if that side has nothing there. Their names differ
	// if it is likely to have been renamed.
	old, now *tree.Node
	// in is the new object or collection that holds the place, and wasIn the old one.
	in, wasIn *tree.Node
}

// kept reports whether both sides have the attribute, under one name.
func (ch change) kept() bool { return ch.old != nil && ch.now != nil && !ch.renamed() }

func (ch change) renamed() bool {
	return ch.old != nil && ch.now != nil && ch.in != nil && ch.old.IsNamed() && ch.now.IsNamed() && ch.old.Name != ch.now.Name
}

// readsOldState reports whether the framework reads stored state with the new
// schema as it stands, and with no upgrader.
func (ch change) readsOldState() bool {
	return ch.after.Owner.Kind == finding.Resource && ch.before.Version == ch.after.Version
}

// Check runs the release rules.
func (c *Comparison) Check() []finding.Finding {
	c.old, c.current, c.stranded = indexForComparison(c.Old), indexForComparison(c.New), map[*tree.Node]bool{}
	for before, after := range c.pairs() {
		if after.Owner.Kind != finding.Function {
			c.changes = append(c.changes, changesBetween(before, after)...)
		}
	}
	for _, check := range checks {
		check.run(c)
	}
	return c.found
}

// indexForComparison leaves the provider's own name out, which is no part of what users write.
func indexForComparison(p *snapshot.Provider) map[finding.Owner]*snapshot.Schema {
	index := map[finding.Owner]*snapshot.Schema{}
	for o, s := range p.Index() {
		if o.Kind.IsSingle() {
			o.Name = ""
		}
		index[o] = s
	}
	return index
}

// pairs yields each served schema that both sides have.
func (c *Comparison) pairs() iter.Seq2[*snapshot.Schema, *snapshot.Schema] {
	return func(yield func(before, after *snapshot.Schema) bool) {
		for o, after := range c.current {
			if before := c.old[o]; before != nil && o.Served() && !yield(before, after) {
				return
			}
		}
	}
}

// changesBetween pairs up the nodes of two schemas, as far as their shapes agree.
func changesBetween(before, after *snapshot.Schema) (all []change) {
	var pair func(old, now *tree.Node, outer change)
	pair = func(old, now *tree.Node, outer change) {
		ch := change{before, after, old, now, outer.now, outer.old}
		if all = append(all, ch); !ch.kept() {
			return
		}
		from, to := old.Served(), now.Served()
		switch {
		case from.Kind == tree.Object && to.Kind == tree.Object:
			for _, p := range matchNames(from, to) {
				pair(p[0], p[1], ch)
			}
		case from.Kind == tree.Tuple && to.Kind == tree.Tuple:
			for i := range min(len(from.Children), len(to.Children)) {
				pair(&from.Children[i], &to.Children[i], ch)
			}
		case classOf(from.Kind) != classOf(to.Kind) || !from.Kind.HasMembers():
		case to.Elem() != nil:
			for i := range from.Children {
				pair(&from.Children[i], to.Elem(), ch)
			}
		case from.Kind != tree.Map || old.Role != tree.Nested:
			for i := range to.Children {
				pair(from.Elem(), &to.Children[i], ch)
			}
		}
	}
	pair(before.Root, after.Root, change{})
	return all
}

// matchNames pairs the attributes of two objects. One that is gone goes with a new
// one of its shape, if their names are alike or there is just one of each.
func matchNames(from, to *tree.Node) (pairs [][2]*tree.Node) {
	gone := slices.DeleteFunc(from.Names(), func(name string) bool { return to.Child(name) != nil })
	added := slices.DeleteFunc(to.Names(), func(name string) bool { return from.Child(name) != nil })
	lone, guess := len(gone) == 1 && len(added) == 1, len(gone)*len(added) <= 2500
	for i := range from.Children {
		old := &from.Children[i]
		now := to.Child(old.Name)
		if now == nil && guess {
			alike := slices.DeleteFunc(slices.Clone(added), func(name string) bool {
				return say.Shape(to.Child(name).Served()) != say.Shape(old.Served()) && old.Served().Kind != tree.AnyNumber || to.Child(name).Configurable() != old.Configurable()
			})
			name := spell.Near(old.Name, alike)
			if lone && len(alike) == 1 {
				name = alike[0]
			}
			if name != "" {
				now, added = to.Child(name), slices.DeleteFunc(added, func(other string) bool { return other == name })
			}
		}
		pairs = append(pairs, [2]*tree.Node{old, now})
	}
	for _, name := range added {
		pairs = append(pairs, [2]*tree.Node{nil, to.Child(name)})
	}
	return pairs
}

// class is how a value is written, in JSON and in a configuration.
type class uint8

const (
	anything class = iota
	scalar
	inBrackets
	inBraces
)

func classOf(k tree.Kind) class {
	switch k {
	case tree.Missing, tree.Dynamic:
		return anything
	case tree.List, tree.Set, tree.Tuple:
		return inBrackets
	case tree.Map, tree.Object:
		return inBraces
	}
	return scalar
}

// IsNeededFor reports whether only a comparison can find the faults of a rule, or
// those of one of its cases.
func IsNeededFor(id finding.Rule, form string) bool {
	return slices.ContainsFunc(Rules(), func(r *rule.Rule) bool { return r.ID == id && r.Runs == rule.Releases }) ||
		form == releasedVersion || form == nullInRelease || form == releaseFailed
}

// report records a finding about a change. Its two sides become rows.
func (c *Comparison) report(ch change, id finding.Rule, severity finding.Severity, m finding.Message, was, is string) {
	m.Rows = slices.Insert(m.Rows, 0, finding.Row{Label: c.name(), Text: was}, finding.Row{Label: "now", Text: is})
	f := m.Finding(ch.after.Owner, id, cmp.Or(ch.now, ch.old).Path(), severity)
	f.TieBreak, f.Hint.AboutName = was+" to "+is, true
	// A function that declares an attribute for several types may be compared with different old ones.
	f.Cause = fmt.Sprint(f.Owner, f.Path, f.TieBreak)
	c.found = append(c.found, f)
}

// kindWord is the Variant of a change to the type n, so that accepting it does not
// accept the next change of type there.
func kindWord(n *tree.Node) string { return strings.ToLower(n.Served().Kind.String()) }

func (c *Comparison) name() string { return say.OneLine(say.Shorten(c.Release, 60)) }

// describe says what a node is: "an optional list of strings", "a set block".
func describe(n *tree.Node) string {
	if n.Role == tree.Block {
		return say.A(map[tree.Kind]string{tree.List: "list", tree.Set: "set", tree.Map: "map", tree.Object: "single"}[n.Kind] + " block")
	}
	var words []string
	flags := n.Flags()
	for i, set := range []bool{flags.Required, flags.Optional, flags.Computed, flags.WriteOnly, flags.Sensitive} {
		if set {
			words = append(words, []string{"required", "optional", "computed", "write-only", "sensitive"}[i])
		}
	}
	text := say.A(strings.TrimSpace(strings.Join(words, ", ") + " " + say.Shape(n.Served())))
	if n.Facts.Default != nil {
		text += ", with a default"
	}
	return text
}

package release

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// relation is a stock validator such as ExactlyOneOf, with the nodes that it is about.
type relation struct {
	name string
	// nodes holds those, its own attribute among them.
	nodes []*tree.Node
	// at is what it is attached to.
	at *tree.Node
}

func relationsOf(s *snapshot.Schema) (all []relation) {
	for _, r := range s.Relations {
		if nodes := r.Nodes(s.Root); nodes != nil {
			all = append(all, relation{r.Name, slices.DeleteFunc(slices.Clone(nodes), func(n *tree.Node) bool { return n == s.Root }), nodes[0]})
		}
	}
	return all
}

// holds reports whether r passes, given what is set.
func (r relation) holds(isSet func(*tree.Node) bool) bool {
	if holder := r.at.Holder(); holder != nil && !isSet(holder) {
		return true
	}
	set := len(slices.DeleteFunc(slices.Clone(r.nodes), func(n *tree.Node) bool { return !isSet(n) }))
	switch r.name {
	case stock.AtLeastOneOf:
		return set > 0
	case stock.ExactlyOneOf:
		return set == 1
	case stock.Conflicting:
		return set < 2
	case stock.RequiredTogether:
		return set == 0 || set == len(r.nodes)
	case stock.ConflictsWith:
		return !isSet(r.at) || set == 1
	case stock.AlsoRequires:
		return !isSet(r.at) || set == len(r.nodes)
	}
	return true
}

// maxRelated is the most attributes among which each choice is tried. Past it, the relation is not compared.
const maxRelated = 14

// narrowedRelations finds the stock validators that refuse a choice of attributes which the release accepted.
func (c *Comparison) narrowedRelations(before, after *snapshot.Schema) {
	released := map[*tree.Node]*tree.Node{}
	for _, ch := range c.changes {
		if ch.after == after && ch.kept() {
			released[ch.now] = ch.old
		}
	}
	old, told := relationsOf(before), map[string]bool{}
	for _, r := range relationsOf(after) {
		var named []*tree.Node
		for _, n := range append(slices.Clone(r.nodes), r.at.Holder()) {
			if released[n] != nil && n.Parent != nil {
				named = append(named, released[n])
			}
		}
		if slices.ContainsFunc(named, func(n *tree.Node) bool { return n != released[r.at.Holder()] && isObscure(before, n) }) {
			continue
		}
		set, isRefused := refusedChoice(named, old, func(wasSet func(*tree.Node) bool) bool {
			return !r.holds(func(n *tree.Node) bool { return released[n] != nil && wasSet(released[n]) })
		})
		// The validators on each of several attributes are mostly one rule.
		names := slices.Sorted(slices.Values(pathsOf(r.nodes)))
		if key := fmt.Sprint(r.name, names); isRefused && !told[key] {
			told[key] = true
			c.reportRelation(change{before: before, after: after, old: cmp.Or(released[r.at], before.Root), now: r.at}, r, names, named, set)
		}
	}
}

// refusedChoice searches the choices among some attributes of the release, and those that its relations
// tie to them, for one that those accept and that is refused. It returns the attributes which that sets.
func refusedChoice(named []*tree.Node, old []relation, isRefused func(isSet func(*tree.Node) bool) bool) (set []*tree.Node, found bool) {
	var open []*tree.Node
	var tied []relation
	var include func(n *tree.Node)
	include = func(n *tree.Node) {
		if n == nil || n.Parent == nil || slices.Contains(open, n) {
			return
		}
		open = append(open, n)
		include(n.Holder())
		for _, r := range old {
			if slices.Contains(r.nodes, n) {
				tied = append(tied, r)
				for _, other := range r.nodes {
					include(other)
				}
			}
		}
	}
	for _, n := range named {
		include(n)
	}
	for choice := 0; len(open) <= maxRelated && choice < 1<<len(open); choice++ {
		var isSet func(n *tree.Node) bool
		isSet = func(n *tree.Node) bool {
			i := slices.Index(open, n)
			isChosen := n.Role == tree.Element || !lifecycle.CanBeUnset(n) || i >= 0 && choice&(1<<i) != 0
			return n.Parent == nil || n.Configurable() && isSet(n.Holder()) && isChosen
		}
		if !slices.ContainsFunc(tied, func(r relation) bool { return !r.holds(isSet) }) && isRefused(isSet) {
			return slices.DeleteFunc(slices.Clone(named), func(n *tree.Node) bool { return !isSet(n) }), true
		}
	}
	return nil, false
}

func pathsOf(nodes []*tree.Node) (quoted []string) {
	for _, n := range nodes {
		if !slices.Contains(quoted, say.At(n)) {
			quoted = append(quoted, say.At(n))
		}
	}
	return quoted
}

func (c *Comparison) reportRelation(ch change, r relation, names []string, released, set []*tree.Node) {
	list := func(all []string) string { return say.Enumerate(len(all), func(i int) string { return all[i] }) }
	has := "none of them"
	if chosen := slices.DeleteFunc(pathsOf(set), func(name string) bool { return !slices.Contains(names, name) }); len(chosen) == len(names) {
		has = "them all"
	} else if len(chosen) > 0 {
		has = "just " + list(chosen)
	}
	m := finding.Message{
		Case: "related", Variant: r.name,
		Summary: "Validator Refuses What Was Valid",
		Problem: fmt.Sprintf("%s has %s on %s, and so refuses a configuration that sets %s. %s accepted that.", say.Subject(ch.after.Owner), r.name, list(names), has, c.name()),
		Effect:  `It fails with "Invalid Attribute Combination" or the like.`,
		Fix:     "Accept all that the release did. If the API never took that, accept this finding." + inMajor,
	}
	unsure := slices.ContainsFunc(released, func(n *tree.Node) bool { return c.mayRefuseMore(ch.before, n) }) || isObscure(ch.before, ch.before.Root)
	if unsure {
		m.Effect += " That is unless the release's own checks refused it too."
	}
	c.report(ch, BreakingChange, finding.ErrorUnless(unsure), m, "accepted", r.name+" of "+list(names))
}

package trace

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// followsValidation reports whether an entry is given a configuration that has passed
// validation, with every value known.
func (e entry) followsValidation(kind finding.Kind) bool {
	return e.operation == lifecycle.Create || e.operation == lifecycle.Update || e.operation == lifecycle.Other && kind != finding.Resource
}

// assumeValid keeps the present path to the configurations that validation accepts.
func (t *Tracer) assumeValid(s *subject) {
	config := t.requestFor(s).input(t, s.main, lifecycle.Config)
	for _, r := range s.main.Relations {
		t.assumeRelation(config, r)
	}
	if fn, receiver := t.methodOf(s.Impl, "ValidateConfig"); fn != nil {
		// Its own calls are judged in a run of its own, which meets unknowns too.
		watcher, probing := t.run.watcher, t.run.probing
		defer func() { t.run.watcher, t.run.probing = watcher, probing }()
		t.run.watcher = unwatched{}
		t.m.AssumeSuccess(func() { t.handle(&interp.Closure{Func: fn}, t.requestFor(s), receiver) })
	}
}

func (t *Tracer) assumeRelation(config *input, r snapshot.Relation) {
	nodes := relatedNodes(config.Schema.Root, r)
	if nodes == nil {
		return
	}
	// A validator runs only where what holds its attribute is set.
	runs := config.isSet(nodes[0].Holder())
	require := func(c interp.Value) { t.m.Assume(interp.Or(interp.Negate(runs), c)) }
	var set []interp.Value
	var some interp.Value = interp.Bool(false)
	for _, n := range nodes {
		if n.Parent != nil {
			set, some = append(set, config.isSet(n)), interp.Or(some, config.isSet(n))
		}
	}
	if r.Name == "AtLeastOneOf" || r.Name == "ExactlyOneOf" {
		require(some)
	}
	for i, a := range set {
		for _, b := range set[i+1:] {
			switch {
			case r.Name == "ExactlyOneOf" || r.Name == "Conflicting" || r.Name == "ConflictsWith" && i == 0:
				require(interp.Negate(interp.And(a, b)))
			case r.Name == "AlsoRequires" && i == 0:
				require(interp.Or(interp.Negate(a), b))
			case r.Name == "RequiredTogether":
				require(interp.Choose(a, b, interp.Negate(b)))
			}
		}
	}
}

// relatedNodes returns what a relation is attached to, and then what it names. It
// returns none if a path names nothing, or the elements of some other collection.
func relatedNodes(root *tree.Node, r snapshot.Relation) (nodes []*tree.Node) {
	for _, to := range append([]route.Route{r.At}, r.Others...) {
		n, rest := route.Follow(root, to.Steps, (*tree.Node).Served)
		if len(rest) > 0 {
			return nil
		}
		for at := n.Holder(); at != nil && nodes != nil; at = at.Holder() {
			if at.Kind.IsCollection() && (at == nodes[0] || !encloses(at, nodes[0])) {
				return nil
			}
		}
		if !slices.Contains(nodes, n) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

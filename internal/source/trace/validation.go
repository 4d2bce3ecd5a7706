package trace

import (
	"maps"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// vet keeps the present path, in a run that is vetted, to the configurations that validation accepts.
func (t *Tracer) vet(s *subject, operation lifecycle.Operation, method string) {
	t.run.canBeVetted = operation != lifecycle.Validate && s.Kind != finding.Function && method != "ImportState"
	if !t.run.vetted {
		return
	}
	t.aside(func() {
		r, isResource := t.requestFor(s), s.Kind == finding.Resource
		if !isResource || operation != lifecycle.Read && operation != lifecycle.Other {
			t.assumeValid(r)
		}
		if r = t.requestFor(s); isResource && operation != lifecycle.Create {
			r.operation, r.written = lifecycle.Other, t.run.earlier
			t.assumeValid(r)
		}
	})
}

// assumeValid assumes that the configuration of a request passes validation.
func (t *Tracer) assumeValid(r request) {
	config := r.input(t, r.main, lifecycle.Config)
	for _, relation := range r.main.Relations {
		t.assumeRelation(config, relation)
	}
	for _, x := range r.extensions() {
		if !x.Modifier && !x.Wrapped {
			t.assumeAccepts(x, r, config)
		}
	}
	if fn, receiver := t.methodOf(r.Impl, "ValidateConfig"); fn != nil {
		t.m.AssumeSuccess(func() { t.handle(&interp.Closure{Func: fn}, r, receiver) })
	}
	maps.Copy(t.run.unvetted, config.maybeChecked)
}

func (t *Tracer) assumeAccepts(x extension, r request, config *input) {
	t.m.AssumeSuccess(func() {
		t.m.OnlyIf(config.isSet(x.node.Holder()), func() {
			if response, _ := t.callExtension(x, r); response == nil {
				t.run.unvetted[x.node] = true
			}
		})
	})
}

func (t *Tracer) assumeRelation(config *input, r snapshot.Relation) {
	nodes := relatedNodes(config.Schema.Root, r)
	if nodes == nil {
		return
	}
	// A validator runs only where what holds its attribute is set.
	runs := config.isSet(nodes[0].Holder())
	for _, n := range nodes {
		// It waits until all that it names is known.
		runs = interp.And(runs, interp.Negate(config.stateOf(n).unknown))
	}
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

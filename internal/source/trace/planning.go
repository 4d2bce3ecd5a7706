package trace

import (
	"maps"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// tracePlanning shows the watcher the plan of an update, if the provider's own code has a part in it.
func (t *Tracer) tracePlanning(s *subject) {
	if !s.plansItself() {
		return
	}
	t.runEntry(s.main.Owner, lifecycle.Update, func() {
		t.vet(s, lifecycle.Update, "Update")
		r := t.requestFor(s)
		r.mayReplace = true
		t.runPlanners(r)
		t.run.watcher.See(Plan{Scene{t}, s.main, r.input(t, s.main, lifecycle.Planned)})
	})
}

// plan gives a request to create or update the plan that the provider's own code leaves.
func (t *Tracer) plan(r request) {
	replacing, minded := t.runPlanners(r)
	mayReplace := func(n *tree.Node) bool { return replacing[n] || lifecycle.MayReplace(n) }
	if t.run.changeable = r.main.Changeable(mayReplace); !r.neverExists {
		t.run.changes = r.main.Changeable(func(n *tree.Node) bool { return mayReplace(n) || minded[n] || r.main.HasOneValue(n) })
	}
	if r.operation == lifecycle.Update && len(t.run.changeable) == 0 {
		// It may never run. Its calls are checked, but it is given no plan to get wrong.
		r.replan(t, r.main.Root, &interp.Symbol{})
	}
}

// runPlanners runs the provider's own plan modifiers and ModifyPlan, in a run that is vetted.
// It returns the nodes at which they may ask for a replacement, and those at which they mind
// what the state has, as they must to refuse or to hide a change.
func (t *Tracer) runPlanners(r request) (replacing, minded map[*tree.Node]bool) {
	if !t.run.vetted {
		return nil, nil
	}
	replacing, minded = map[*tree.Node]bool{}, map[*tree.Node]bool{}
	t.aside(func() {
		for _, x := range r.extensions() {
			if x.Modifier {
				replacing[x.node], minded[x.node] = t.modify(x, r) || replacing[x.node], true
			}
		}
		for _, n := range t.modifyPlan(r) {
			replacing[n] = true
		}
	})
	state := r.input(t, r.main, lifecycle.State)
	maps.Copy(minded, state.tested)
	maps.Copy(minded, state.maybeChecked)
	// What that code has checked guards nothing in the method.
	for _, in := range r.inputs {
		clear(in.tested)
		clear(in.maybeChecked)
	}
	return replacing, minded
}

// modify runs a plan modifier, and reports whether it may ask for a replacement.
func (t *Tracer) modify(x extension, r request) (mayReplace bool) {
	var planned, replaces interp.Value = &interp.Symbol{}, &interp.Symbol{}
	t.assumeSuccess(r.subject, method{x.Value, x.method}, func() {
		t.m.OnlyIf(r.input(t, r.main, lifecycle.Planned).isSet(x.node.Holder()), func() {
			if response, typ := t.callExtension(x, r); response != nil && !t.m.Failed() {
				planned, replaces = t.m.FieldNamed(response, typ, "PlanValue"), t.m.FieldNamed(response, typ, "RequiresReplace")
			}
		})
	})
	r.replan(t, x.node, planned)
	mayReplace = t.m.Can(replaces) != interp.Never
	if s, isOpaque := replaces.(*interp.Symbol); mayReplace && r.operation == lifecycle.Update && !r.mayReplace && (!isOpaque || s.Decider != interp.Nobody) {
		// It is an update, so if that has changed, no replacement was asked for.
		plan, state := r.input(t, r.main, lifecycle.Planned), r.input(t, r.main, lifecycle.State)
		t.m.Assume(interp.Or(interp.Negate(interp.And(plan.isSet(x.node.Holder()), replaces)), t.areEqual(plan.valueAt(x.node, x.node), state.valueAt(x.node, x.node))))
	}
	return mayReplace
}

// modifyPlan runs ModifyPlan, and returns the nodes for which it may ask for a replacement.
func (t *Tracer) modifyPlan(r request) (replacing []*tree.Node) {
	fn, receiver := t.methodOf(r.Impl, "ModifyPlan")
	if fn == nil {
		return nil
	}
	var planned interp.Value = &interp.Symbol{}
	replacing = []*tree.Node{r.main.Root}
	t.assumeSuccess(r.subject, method{r.Impl, "ModifyPlan"}, func() {
		if response, typ := t.handle(&interp.Closure{Func: fn}, r, receiver); !t.m.Failed() {
			planned, replacing = wholeOf(t.rawOf(response, typ, "Plan")), t.nodesAt(t.m.FieldNamed(response, typ, "RequiresReplace"), r.main.Root)
		}
	})
	r.replan(t, r.main.Root, planned)
	return replacing
}

// lookUpReplacements shows the watcher each path by which ModifyPlan asks for a replacement.
func (t *Tracer) lookUpReplacements(s *subject, paths interp.Value) {
	for _, slice := range t.m.Alternatives(paths) {
		isReached := t.m.JudgeWhere(t.m.WhereIs(paths, slice), interp.Bool(true)).Certainty == interp.Certain
		for _, item := range t.m.ItemsOf(slice).List {
			if p, ok := item.(*pathValue); ok {
				site := usage.Site{Owner: t.run.owner, Call: "resp.RequiresReplace", Position: t.program.Position(p.pos), OnSomeBranch: !isReached}
				t.run.watcher.See(Lookup{Scene{t}, usage.Path{Site: site, Root: s.main.Root, Route: p.route, Replaces: true}})
			}
		}
	}
}

// nodesAt returns the nodes that a slice of paths may name. The root stands for any that we cannot tell.
func (t *Tracer) nodesAt(paths interp.Value, root *tree.Node) (nodes []*tree.Node) {
	for _, sample := range t.m.Sampled(paths).List {
		for _, one := range t.m.Alternatives(sample) {
			n := root
			if p, ok := one.(*pathValue); ok {
				n, _ = route.Follow(root, p.route.Resolved().Steps, (*tree.Node).Served)
			}
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// replan changes what the request's plan holds at n.
func (r request) replan(t *Tracer, n *tree.Node, v interp.Value) {
	before := r.input(t, r.main, lifecycle.Planned)
	after := t.newInput(before.Input)
	after.written, after.change = before.written, &change{before, n, v}
	r.inputs[inputKey{r.main, lifecycle.Planned}] = after
}

// change is what the provider's own code has planned for a node, in place of what some input has.
type change struct {
	before *input
	node   *tree.Node
	value  interp.Value
}

// stateOf returns the state of n after the change.
func (c *change) stateOf(n *tree.Node) state {
	old := c.before.stateOf(n)
	// Terraform lets no plan differ from what is configured.
	if !encloses(c.node, n) || n.Parent == nil || c.before.isAsWritten(n) {
		return old
	}
	held := c.heldAt(n)
	now := state{
		interp.Mapped(held, func(one interp.Value) interp.Value { return stateOfHeld(one).null }),
		interp.Mapped(held, func(one interp.Value) interp.Value { return stateOfHeld(one).unknown }),
	}
	if now.unknown != old.unknown {
		// A stock plan modifier that runs later may take an unknown back.
		now.unknown = interp.And(now.unknown, interp.Or(old.unknown, &interp.Symbol{}))
	}
	return now
}

func (c *change) heldAt(n *tree.Node) interp.Value {
	if n.Place() == c.node {
		return c.value
	}
	return interp.Mapped(c.heldAt(n.Holder()), func(outer interp.Value) interp.Value {
		if v, ok := outer.(*value); ok {
			return v.held(n)
		}
		return &interp.Symbol{}
	})
}

package trace

import (
	"go/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// traceHistory runs each upgrader or mover that the named method returns.
func (t *Tracer) traceHistory(s *subject, method string) {
	for i, more := 0, true; more; i++ {
		more = false
		t.runEntry(s.main.Owner, lifecycle.Other, func() {
			if method == "MoveState" {
				// The framework does not call Configure for a move.
				t.run.unconfigured = byUser(Deed{Does: Moves})
			}
			steps := t.historySteps(s.Type, method)
			if more = i < len(steps); !more {
				return
			}
			step, r := steps[i], t.requestFor(s)
			r.startsEmpty, r.state = true, s.Schema(step.label)
			if method == "UpgradeIdentity" {
				r.priorIdentity = r.state
			}
			label, version := finding.Owner{Schema: step.label}.Numbered()
			if label == finding.Prior && version >= s.main.Version {
				// The framework never calls it.
				return
			}
			field := map[string]string{"UpgradeState": "StateUpgrader", "UpgradeIdentity": "IdentityUpgrader", "MoveState": "StateMover"}[method]
			if fn, ok := t.m.Resolve(t.m.FieldNamed(step.value, step.typ, field)).(*interp.Closure); ok {
				response, typ := t.handle(fn, r)
				if label == finding.Prior && r.state != nil {
					t.run.watcher.See(Upgrade{Scene{t}, r.state, s.main, t.partOf(t.rawOf(response, typ, "State"), s.main.Root), s.uses["Read"], s.read})
				}
			}
		})
	}
}

// Upgrade is the end of a state upgrader that has a prior schema.
type Upgrade struct {
	Scene
	Prior, Schema *snapshot.Schema
	// State is what the response holds.
	State Part
	// Read tells what the Read that follows does with that, and Fills holds the attributes that it may assign.
	Read  *Uses
	Fills map[*tree.Node]bool
}

// historyStep is an upgrader or a mover.
type historyStep struct {
	// label is that of the schema which it reads.
	label string
	value interp.Value
	typ   types.Type
}

func (t *Tracer) historySteps(typ *snapshot.Type, method string) (steps []historyStep) {
	fn, receiver := t.methodOf(typ.Impl, method)
	if fn == nil || fn.Signature.Results().Len() != 1 {
		return nil
	}
	all := t.m.Apply(&interp.Closure{Func: fn}, receiver)
	switch result := fn.Signature.Results().At(0).Type().Underlying().(type) {
	case *types.Map:
		label := map[string]string{"UpgradeState": finding.Prior, "UpgradeIdentity": finding.IdentityPrior}[method]
		for _, e := range t.m.EntriesOf(all).List {
			if version, ok := e.Key.(interp.Int); ok {
				steps = append(steps, historyStep{finding.Label(label, int64(version)), e.Value, result.Elem()})
			}
		}
	case *types.Slice:
		if items := t.m.ItemsOf(all); !items.Open {
			for i, item := range items.List {
				steps = append(steps, historyStep{finding.Label(finding.Move, int64(i)), item, result.Elem()})
			}
		}
	}
	return steps
}

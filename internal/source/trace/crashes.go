package trace

import (
	"go/constant"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// Crash is an instruction that panics where a condition holds.
type Crash struct {
	Scene
	interp.Crash
	Owner    finding.Owner
	Position finding.Position
}

func (t library) Crashes(c interp.Crash) {
	if t.run.watcher != (unwatched{}) && t.run.owner != (finding.Owner{}) && !t.m.Failed() {
		t.run.watcher.See(Crash{Scene{t.Tracer}, c, t.run.owner, t.program.Position(t.m.Pos())})
	}
}

// IsUpToUser reports whether a user can bring the present path about, whatever the API answers.
func (s Scene) IsUpToUser() bool { return s.t.m.IsReachedByUser() }

// Imported returns the condition that the method is a Read which follows an import.
func (s Scene) Imported() interp.Value { return s.t.run.imported }

// Member returns the constant name by which the crashing instruction takes its operand from
// the Attributes of an object, if it does.
func (c Crash) Member() (name string, ok bool) {
	assertion, ok := c.At.(*ssa.TypeAssert)
	if !ok {
		return "", false
	}
	lookup, ok := assertion.X.(*ssa.Lookup)
	if !ok {
		return "", false
	}
	key, isConstant := lookup.Index.(*ssa.Const)
	call, isCall := lookup.X.(*ssa.Call)
	if !isConstant || !isCall || calleeOf(call) == nil || nameOf(calleeOf(call)) != "types.*.Attributes" {
		return "", false
	}
	return constant.StringVal(key.Value), true
}

// CanUserCause is IsUpToUser for the runs on which a condition holds.
func (s Scene) CanUserCause(c interp.Value) bool { return s.t.m.CanUserCause(c) }

// Refill tells how surely the Read before this method has given n a value, though it was unset.
func (s Scene) Refill(n *tree.Node) interp.Certainty { return s.t.run.refills[n] }

// refills works that out for what has members, in the state that Read saves.
func (t *Tracer) refills(state Part) map[*tree.Node]interp.Certainty {
	all := map[*tree.Node]interp.Certainty{}
	var visit func(p Part)
	visit = func(p Part) {
		for i := range p.Node.Children {
			n := &p.Node.Children[i]
			if !n.Kind.HasMembers() || !n.Configurable() {
				continue
			}
			child := p.Child(n)
			if child.Every(func(h Held) interp.Value { return interp.Bool(h.From == n) }) == interp.Bool(true) {
				continue
			}
			if lifecycle.CanBeUnset(n) {
				unset := interp.And(t.run.earlier.of(n).unset, interp.Negate(t.run.imported))
				null, _ := child.Where(func(h Held) interp.Value { return h.Null })
				if t.m.IsImpossible(interp.And(unset, null)) {
					all[n] = interp.Certain
				} else if !t.m.IsImpossible(interp.And(unset, interp.Negate(child.Every(func(h Held) interp.Value { return h.Null })))) {
					all[n] = interp.Possible
				}
			}
			if !n.IsPlain() {
				visit(child)
			}
		}
	}
	visit(state)
	return all
}

// MayBeRuledOut reports whether some check on the way here is one that we could not follow.
func (s Scene) MayBeRuledOut() bool { return s.t.m.HasPassedAGuess() }

package trace

import (
	"go/types"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// Failure is an error that Create or Update reports after it has saved some state.
type Failure struct {
	Return
	At finding.Position
}

// Return is the end of a method that has a state to save.
type Return struct {
	Scene
	Schema *snapshot.Schema
	Method string
	// Position is the method's.
	Position  finding.Position
	Operation lifecycle.Operation
	// In Update, Changeable holds the attributes that may change in place, and Changes those
	// that a user surely can change so.
	Changeable, Changes []*tree.Node
	// State is what the response holds.
	State          Part
	Uses           *Uses
	planned, prior *input
}

// Differs returns the condition that an update changes n. It is false if code that we do not
// see may have compared the two values.
func (r Return) Differs(n *tree.Node) interp.Value {
	var differs interp.Value = interp.Bool(true)
	for at := n; at.Parent != nil; at = at.Holder() {
		if r.prior.maybeChecked[at] || r.prior.maybeChecked[r.Schema.Root] {
			return interp.Bool(false)
		}
		differs = interp.And(differs, interp.Negate(r.t.areEqual(r.planned.valueAt(at, at), r.prior.valueAt(at, at))))
	}
	return differs
}

// IsKept reports whether a stock plan modifier has given n its prior value in the plan of an
// update, and the provider's own planning has no part in that.
func (r Return) IsKept(n *tree.Node) bool {
	isOwn := func(at *tree.Node) bool { return slices.Contains(at.Facts.Modifiers, "") }
	return r.Operation == lifecycle.Update && n.Flags().Computed && lifecycle.UsesState(n) &&
		!r.t.code.MayReplan(r.Schema, n) && !slices.ContainsFunc(slices.Collect(n.Lineage()), isOwn)
}

// IsNullAfterImport reports whether the method is a Read that may follow an import which leaves n null.
func (r Return) IsNullAfterImport(n *tree.Node) bool { return r.prior.NullAfterImport(n) }

// SetOnRequest returns the condition that the code has set the request's state, and a call that does.
func (r Return) SetOnRequest() (interp.Value, finding.Position) {
	return r.t.m.Load(r.t.run.setOnRequest, nil), r.t.run.setOnRequestAt
}

func (t *Tracer) returns(r request, e entry, state interp.Value) {
	t.run.watcher.See(t.returnOf(r, e, state))
}

func (t *Tracer) returnOf(r request, e entry, state interp.Value) Return {
	return Return{
		Scene: Scene{t}, Schema: r.main, Method: e.method, Position: t.MethodPosition(r.Type, e.method), Operation: e.operation,
		Changeable: t.run.changeable, Changes: t.run.changes, State: t.partOf(state, r.main.Root), Uses: t.run.uses,
		planned: r.input(t, r.main, lifecycle.Planned), prior: r.input(t, r.main, lifecycle.State),
	}
}

// failureOf returns what tells the watcher of the first error after each save.
func (t *Tracer) failureOf(r request, e entry, state func() interp.Value) func() {
	told := map[interp.Value]bool{}
	return func() {
		if saved, ok := t.m.Resolve(state()).(*raw); ok && saved.saves != nil && !told[saved] {
			told[saved] = true
			t.run.watcher.See(Failure{t.returnOf(r, e, saved), t.program.Position(t.m.Pos())})
		}
	}
}

// Identity is the end of a method of a resource that has an identity schema.
type Identity struct {
	Return
	// Unset is the condition that the method has not set the identity.
	Unset interp.Value
}

func (t *Tracer) showIdentity(r request, e entry, response interp.Value, typ types.Type) {
	identity, identityType := t.fieldOf(response, typ, "Identity")
	if identityType == nil {
		return
	}
	identityType = pointee(identityType)
	unset := t.m.Where(t.m.FieldNamed(t.m.Load(identity, identityType), identityType, "Raw"), func(v interp.Value) bool { r, ok := v.(*raw); return ok && r.untouched })
	t.run.watcher.See(Identity{t.returnOf(r, e, t.rawOf(response, typ, "State")), unset})
}

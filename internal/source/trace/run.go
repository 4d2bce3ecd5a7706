package trace

import (
	"go/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// run is one run of one method.
type run struct {
	owner     finding.Owner
	operation lifecycle.Operation
	watcher   Watcher
	// uses, if set, records what the method does with its values.
	uses *Uses
	// carrier and hint are set in an attribute's own validator or plan modifier.
	carrier *tree.Node
	hint    finding.Hint
	// probing is set in a validator whose errors may be dropped.
	probing bool
	// askedSchema is set once the code has looked in the schema, as it may to see whether a path exists.
	askedSchema bool
	dead        bool
	// vetted is set if validation and planning run before the method, and canBeVetted if they could.
	vetted, canBeVetted bool
	// unvetted holds the nodes that validation may check in a way that we cannot follow.
	unvetted map[*tree.Node]bool
	// refills is the subject's, in the methods whose state Read has saved.
	refills map[*tree.Node]interp.Certainty
	// refusesNull holds the nodes that the code reads into a Go type with no null.
	refusesNull map[*tree.Node]bool
	// changeable holds the attributes that an update may change in place, and changes those
	// that it surely can.
	changeable, changes []*tree.Node
	// In Update, setOnRequest points to the condition that the code has set the request's state.
	setOnRequest   interp.Value
	setOnRequestAt finding.Position
	complaints     []Complaint
	// quoted holds each text that the String method of a string value has given, with that call.
	quoted map[interp.Value]finding.Position
	// onFailure, if set, is called before the first error that a path reports.
	onFailure func()
	// config is what the user has written, and earlier what they had when the state was saved.
	config, earlier *configuration
	// In ModifyPlan, creating is the condition that there is no state, and destroying
	// that there is no plan or configuration.
	creating, destroying *interp.Symbol
	// unconfigured, if set, is the condition that the type has no data from the provider.
	unconfigured *interp.Symbol
	// imported is the condition that Read follows an import.
	imported *interp.Symbol
}

func newRun(owner finding.Owner, operation lifecycle.Operation) *run {
	r := &run{owner: owner, operation: operation, config: newConfiguration(false), earlier: newConfiguration(true), watcher: unwatched{}}
	r.creating, r.destroying = byUser(Deed{Does: Creates}), byUser(Deed{Does: Destroys})
	r.imported, r.unvetted = byUser(Deed{Does: Imports}), map[*tree.Node]bool{}
	r.refusesNull, r.quoted = map[*tree.Node]bool{}, map[interp.Value]finding.Position{}
	interp.Exclusive(r.creating, r.destroying)
	return r
}

// runEntry runs entry in the interpreter, and reports whether it kept within the budget.
//
// Validation and planning cost more than most methods do, and can only rule faults out.
// So they run first only in a second try, for an entry in which the first suspects one.
func (t *Tracer) runEntry(owner finding.Owner, operation lifecycle.Operation, entry func()) (finished bool) {
	for _, vetted := range []bool{false, true} {
		finished = true
		ended := false
		t.recordingBugs(func() {
			finished = t.m.Run(func() {
				t.run = newRun(owner, operation)
				t.run.watcher, t.run.vetted = t.watch(), vetted
				t.run.setOnRequest = t.m.New(types.Typ[types.Bool], interp.Bool(false))
				entry()
				ended = true
			})
		})
		if !ended {
			t.loseTrack()
		}
		if !t.run.canBeVetted || !t.run.watcher.Suspects() {
			break
		}
	}
	t.run.watcher.Keep()
	return finished
}

// aside runs code whose calls are judged in a run of their own, and not in this one.
func (t *Tracer) aside(code func()) {
	watcher, uses, askedSchema := t.run.watcher, t.run.uses, t.run.askedSchema
	t.run.watcher, t.run.uses = unwatched{}, nil
	code()
	t.run.watcher, t.run.uses, t.run.askedSchema = watcher, uses, askedSchema
}

// recordingBugs lets a panic of ours cost one method's check, and no more.
func (t *Tracer) recordingBugs(f func()) {
	if err := safe.Call(f); err != nil {
		t.bugs = append(t.bugs, finding.Place{Position: t.program.Position(t.m.Pos()), Note: "a bug in schemacheck, not in the provider: " + err.Error()})
	}
}

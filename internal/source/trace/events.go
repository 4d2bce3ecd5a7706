package trace

import (
	"go/token"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// Watcher is told what one run of one method does, as it happens.
type Watcher interface {
	// See is given each event, of one of the types in this file.
	See(Event)
	// Suspects reports whether it has seen a fault that validation or planning might rule out.
	Suspects() bool
	// Keep says that the run counts. One that is tried again does not.
	Keep()
}

// unwatched is the Watcher of a run whose calls are not to be judged.
type unwatched struct{}

func (unwatched) See(Event)      {}
func (unwatched) Suspects() bool { return false }
func (unwatched) Keep()          {}

// Event is something that the code does.
type Event interface{ isEvent() }

// Scene is the path on which an event happens. Its methods hold only during that event.
type Scene struct{ t *Tracer }

func (Scene) isEvent() {}

// Judge tells whether a condition can hold here, and for which configuration.
func (s Scene) Judge(c interp.Value) Verdict { return s.JudgeWhere(interp.Bool(true), c) }

// JudgeWhere is Judge for the runs on which another condition holds. What is on its way to
// an error never counts.
func (s Scene) JudgeWhere(where, c interp.Value) Verdict {
	if s.t.m.Failed() {
		return Verdict{}
	}
	return s.t.verdict(s.t.m.JudgeWhere(where, c))
}

// Witness is JudgeWhere for a caller that wants only what is certain. It costs less.
func (s Scene) Witness(where, c interp.Value) (v Verdict, isCertain bool) {
	if s.t.m.CouldBeCertain(where, c) {
		v = s.JudgeWhere(where, c)
	}
	return v, v.Certainty == interp.Certain
}

// Never reports whether some conditions cannot all hold here. It costs less than Judge.
func (s Scene) Never(where, c interp.Value) bool {
	return s.t.m.Failed() || s.t.m.IsImpossible(interp.And(where, c))
}

// Succeeds reports whether the path has reported no error.
func (s Scene) Succeeds() bool { return !s.t.m.Failed() }

// Locate returns a place in the source.
func (s Scene) Locate(pos token.Pos) finding.Position { return s.t.program.Position(pos) }

// Framework returns the version that the provider is built with.
func (s Scene) Framework() snapshot.Framework { return s.t.code.Framework }

// Conversion is a call that converts between a Go type and a part of a schema, or a type
// that the code builds.
type Conversion struct {
	Scene
	usage.Conversion
	// ByPath is set if the value was found by its path, and so is also null where something around it is.
	ByPath bool
	from   *input
}

// Lookup is a constant path that is followed through a schema.
type Lookup struct {
	Scene
	usage.Path
}

// Put is a place that is given one of the framework's values, by a conversion or a constructor.
type Put struct {
	Scene
	usage.Site
	// Place is that node, and Want its type. Built is set if it is in no schema.
	Place, Want *tree.Node
	Built       bool
	// Exact is set if the types must be Equal, and not just alike to Terraform.
	Exact bool
	// Typed is set if the value comes as part of a Go type, which a Conversion is about.
	Typed bool
	// Field names the struct field that holds the value, if one does.
	Field string
	// Present is the condition that all around the place is there.
	Present    interp.Value
	Candidates []Candidate
}

// Candidate is one value that a place may be given.
type Candidate struct {
	// When is the condition that the place is there, and is given this one.
	When interp.Value
	// Type is its own, or nil. A Missing node in it, and the members of an Untyped one, are unknown.
	Type *tree.Node
	// Kind is that of its Go type, if that is one of the framework's own.
	Kind tree.Kind
	// Zero is its Go type, if nothing has assigned it.
	Zero gotype.Type
	// Embedder is the custom value that embeds it, if one does.
	Embedder gotype.Type
	// Origin is where it is made.
	Origin token.Pos
}

// Object is a call that builds one from a map of types and a map of values.
type Object struct {
	Scene
	usage.Site
	Want *tree.Node
	// Unmatched holds each name that may be in only one of the maps, with that condition.
	Unmatched map[string]interp.Value
}

// Arguments is a call that reads all those of a function.
type Arguments struct {
	Scene
	usage.Site
	Schema  *snapshot.Schema
	Targets int
}

// Refusal is a call that the framework refuses, or crashes in, where a condition holds.
type Refusal struct {
	Scene
	usage.Site
	For  Ground
	When interp.Value
	// Place is the node that it is about, if any. Built is set if that is in no schema.
	Place *tree.Node
	Built bool
	// GoType is that of the value that it is given, if that matters.
	GoType gotype.Type
}

// Ground is what the framework refuses a call for.
type Ground uint8

// The grounds.
const (
	// UntypedNil is a nil of no Go type, as the value to convert.
	UntypedNil Ground = iota
	// NilValue is a nil pointer to one of the framework's values.
	NilValue
	// PointerToInterface is the address of an interface, as the target to fill.
	PointerToInterface
	// NoSuchArgument is a position past a function's last.
	NoSuchArgument
	// IdentityIsNoString is an attribute of another type, for the import passthrough.
	IdentityIsNoString
	// UntypedState is SetAttribute on an upgrader's state before any Set.
	UntypedState
	// LengthOfNull and LengthOfUnknown are Length without the option that allows that.
	LengthOfNull
	LengthOfUnknown
)

// refuses tells the watcher of a refusal.
func (t *Tracer) refuses(e Refusal) {
	if e.Scene = (Scene{t}); e.When == nil {
		e.When = interp.Bool(true)
	}
	t.run.watcher.See(e)
}

// Content is a call that takes the Go value out of a part of the plan, in Update.
type Content struct {
	Scene
	usage.Site
	Node *tree.Node
	// Unknown is the condition that the value is so.
	Unknown interp.Value
	// Updates is set if a user can surely bring an update about.
	Updates bool
	call    interp.Call
}

// Sink returns where the code takes the content.
func (c Content) Sink() Sink { return c.t.sinkOf(c.call) }

// Replan is the end of the provider's own plan modifier or ModifyPlan.
type Replan struct {
	Scene
	Schema *snapshot.Schema
	// Planned is what it leaves in the plan, for its attribute or as a whole.
	Planned Part
}

// Plan is that of an update, once the provider's own plan modifiers and ModifyPlan have run.
type Plan struct {
	Scene
	Schema *snapshot.Schema
	plan   *input
}

// Unknown returns the condition that n is unknown in it.
func (p Plan) Unknown(n *tree.Node) interp.Value {
	return interp.And(p.plan.isSet(n.Holder()), p.plan.stateOf(n).unknown)
}

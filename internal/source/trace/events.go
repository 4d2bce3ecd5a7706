package trace

import (
	"go/token"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// Watcher is told what one run of one method does, as it happens.
type Watcher interface {
	Returns(Return)
	// Keep says that the run counts. One that is tried again does not.
	Keep()
}

// Scene is the place and the path of an event. Its methods hold only during that event.
type Scene struct {
	usage.Site
	t *Tracer
}

// Judge tells whether a condition can hold here, and for which configuration.
func (s Scene) Judge(c interp.Value) interp.Verdict { return s.JudgeWhere(interp.Bool(true), c) }

// JudgeWhere is Judge for the runs on which another condition holds. What is on its way to
// an error never counts.
func (s Scene) JudgeWhere(where, c interp.Value) interp.Verdict {
	if s.t.m.Failed() {
		return interp.Verdict{}
	}
	return s.t.m.JudgeWhere(where, c)
}

// Locate returns a place in the source.
func (s Scene) Locate(pos token.Pos) finding.Position { return s.t.program.Position(pos) }

// Return is the end of a method that has a state to save.
type Return struct {
	Scene
	Schema    *snapshot.Schema
	Method    string
	Operation lifecycle.Operation
	// State is what the response holds.
	State Part
}

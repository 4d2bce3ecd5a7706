package trace

import (
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// Coverage says how much of the code was checked.
type Coverage struct {
	Calls, Checked int
	// Skipped holds each type and call that was not, with the reason.
	Skipped []finding.Place
	// Unfollowed holds the types of which some method was not followed to its end.
	Unfollowed []finding.Owner
	// Unlisted names the Go types that are resources or the like, and that no listed type uses.
	Unlisted []string
}

// traceTheRest runs, with unknown arguments, each function with a call to the
// framework that no method has reached. It returns the functions that anything can call.
func (t *Tracer) traceTheRest() (live map[*ssa.Function]bool) {
	roots := slices.DeleteFunc(slices.Clone(t.program.Functions), func(fn *ssa.Function) bool { return !t.m.Reached[fn] && fn.Name() != "main" })
	live = map[*ssa.Function]bool{}
	for fn := range t.program.Reach(roots) {
		live[fn] = true
	}
	for _, fn := range t.program.Functions {
		for site := range checkableCalls(fn) {
			if _, made := t.calls[site.Pos()]; !made {
				reached := t.m.Reached[fn]
				t.runEntry(finding.Owner{}, lifecycle.Other, func() {
					t.run.dead = !live[fn] || reached
					t.m.Apply(&interp.Closure{Func: fn}, t.generatedReceiver(fn)...)
				})
				break
			}
		}
	}
	return live
}

// generatedReceiver returns a receiver for a method of a generated value, whose
// fields have the types that the schemas give them. It returns none for any other.
func (t *Tracer) generatedReceiver(fn *ssa.Function) []interp.Value {
	receiver := fn.Signature.Recv()
	if receiver == nil || !isGenerated(receiver.Type()) {
		return nil
	}
	whole := &value{decoded: t.shapes.ofGoType[t.program.View(receiver.Type()).Ref().ID]}
	if whole.decoded == nil {
		return nil
	}
	return []interp.Value{t.unpackStruct(whole, receiver.Type(), 0)}
}

// checkableCalls yields the calls in fn that some rule looks at.
func checkableCalls(fn *ssa.Function) iter.Seq[*ssa.Call] {
	return func(yield func(*ssa.Call) bool) {
		for instruction := range source.Instructions(fn) {
			call, ok := instruction.(*ssa.Call)
			if !ok || call.Call.StaticCallee() == nil {
				continue
			}
			if callee, ok := call.Call.StaticCallee().Object().(*types.Func); ok && isCheckable(callee) && !yield(call) {
				return
			}
		}
	}
}

// checked notes that the present call was checked, or with a reason, why it was not.
func (t *Tracer) checked(whyNot string) {
	if t.run.watcher == (unwatched{}) {
		return
	}
	if before, made := t.calls[t.m.Pos()]; !made || before != "" {
		t.calls[t.m.Pos()] = whyNot
	}
}

// The reasons why a call is not checked.
const (
	unknownSchema = "we cannot tell which schema its value has"
	unknownType   = "we cannot tell the type of its value"
	unknownPath   = "its path is not constant"
	unknownGoType = "we cannot tell which Go type it is given"
	unknownTypes  = "we cannot tell the attribute or element types that it is given"
	unknownValues = "we cannot tell which values it is given"
)

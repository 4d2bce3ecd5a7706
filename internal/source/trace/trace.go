// Package trace runs each of a provider's methods in the interpreter, and tells a
// Watcher what it does with the framework. This is all that the reader of the source
// knows of the framework's functions. It judges nothing: the rules do.
package trace

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// Tracer traces the providers of one program.
type Tracer struct {
	program *source.Program
	m       *interp.Machine
	// followed holds the packages that can reach the framework.
	followed     map[*types.Package]bool
	initializing *ssa.Package
	// worthFollowing and carriers keep the answers of Follows and carries.
	worthFollowing map[*ssa.Function]bool
	carriers       map[types.Type]bool
	fieldsOfModels map[gotype.Type][]gotype.Tagged
	effects        map[*types.Func]effect
	shapes         shapes
	// calls tells, for each call that can be checked, why it was not. It holds ""
	// for one that was.
	calls        map[token.Pos]string
	declarations map[*snapshot.Schema]*declaration
	// schemas holds those of the provider that is being traced.
	schemas map[finding.Owner]*snapshot.Schema
	meta    *snapshot.Schema

	code *usage.Code
	// watch returns a watcher for a new run.
	watch func() Watcher
	// bugs holds each place at which our own code panicked.
	bugs []finding.Place
	// run is the state of the present method's run.
	run *run
}

// run is one run of one method.
type run struct {
	owner     finding.Owner
	operation lifecycle.Operation
	watcher   Watcher
	// carrier and hint are set in an attribute's own validator or plan modifier.
	carrier *tree.Node
	hint    finding.Hint
	// probing is set once the code has looked in the schema, as it may to see
	// whether a path exists, and in a validator whose errors may be dropped.
	probing bool
	dead    bool
	config  *configuration
	// In ModifyPlan, creating is the condition that there is no state, and destroying
	// that there is no plan or configuration.
	creating, destroying *interp.Symbol
	// imported is the condition that Read follows an import.
	imported *interp.Symbol
}

// New runs the initialisers of the program's packages. It calls watch for each run.
func New(program *source.Program, watch func() Watcher) *Tracer {
	t := &Tracer{program: program, watch: watch, followed: map[*types.Package]bool{}, calls: map[token.Pos]string{}, declarations: map[*snapshot.Schema]*declaration{}}
	t.worthFollowing, t.carriers = map[*ssa.Function]bool{}, map[types.Type]bool{}
	t.fieldsOfModels, t.effects = map[gotype.Type][]gotype.Tagged{}, map[*types.Func]effect{}
	t.m = interp.New(program.SSA, library{t})
	t.shapes = shapes{types: map[*tree.Node]*tree.Node{}, ofGoType: map[string]*tree.Node{}}
	t.code = &usage.Code{Refreshed: map[*tree.Node]bool{}, Replanned: map[finding.Owner]map[string]bool{}, RefusesUpdates: map[finding.Owner]bool{}}
	for _, pkg := range program.Packages {
		t.followed[pkg.Pkg] = slices.ContainsFunc(pkg.Pkg.Imports(), func(imported *types.Package) bool {
			return t.followed[imported] || strings.HasPrefix(imported.Path(), framework)
		})
		if t.followed[pkg.Pkg] {
			t.initializing, t.run = pkg, newRun(finding.Owner{}, lifecycle.Other)
			t.run.watcher = watch()
			t.recordingBugs(func() { t.m.Initialize(pkg) })
			t.run.watcher.Keep()
		}
	}
	t.initializing = nil
	return t
}

func newRun(owner finding.Owner, operation lifecycle.Operation) *run {
	r := &run{owner: owner, operation: operation, config: newConfiguration(), watcher: unwatched{}}
	r.creating, r.destroying = &interp.Symbol{Decider: interp.User}, &interp.Symbol{Decider: interp.User}
	r.imported = &interp.Symbol{Decider: interp.User}
	interp.Exclusive(r.creating, r.destroying)
	return r
}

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

// Trace runs every method of the providers, and then each function that those did
// not reach.
func (t *Tracer) Trace(providers []*snapshot.Provider) (*usage.Code, Coverage) {
	defer func() { t.watch = func() Watcher { return unwatched{} } }()
	var coverage Coverage
	for _, p := range providers {
		t.code.Framework, t.schemas = p.Framework, p.Index()
		// They depend on the framework's version, which the initialisers did not know.
		clear(t.fieldsOfModels)
		t.shapes.learn(t, p)
		t.meta = nil
		if i := slices.IndexFunc(p.Types, func(typ *snapshot.Type) bool { return typ.Kind == finding.ProviderMeta }); i >= 0 {
			t.meta = p.Types[i].Schema("")
		}
		for _, typ := range p.Types {
			bugs := len(t.bugs)
			why := t.traceType(typ)
			if why != "" || len(t.bugs) > bugs {
				coverage.Unfollowed = append(coverage.Unfollowed, finding.Owner{Kind: typ.Kind, Name: typ.Name})
			}
			if why != "" && len(typ.Schemas) > 0 {
				coverage.Skipped = append(coverage.Skipped, finding.Place{Position: typ.Schemas[0].Position, Note: fmt.Sprintf("%s %q: %s", typ.Kind, typ.Name, why)})
			}
		}
	}
	coverage.Unlisted = t.unlisted(providers)
	live := t.traceTheRest()
	counted := map[token.Pos]bool{}
	for _, fn := range t.program.Functions {
		for site := range checkableCalls(fn) {
			if why, made := t.calls[site.Pos()]; live[fn] && !counted[site.Pos()] {
				counted[site.Pos()] = true
				if coverage.Calls++; made && why == "" {
					coverage.Checked++
					continue
				}
				why = cmp.Or(why, "no path that we followed reaches it")
				coverage.Skipped = append(coverage.Skipped, finding.Place{Position: t.program.Position(site.Pos()), Note: site.Common().StaticCallee().Name() + ": " + why})
			}
		}
	}
	coverage.Skipped = append(coverage.Skipped, t.bugs...)
	slices.SortStableFunc(coverage.Skipped, func(a, b finding.Place) int { return a.Compare(b.Position) })
	return t.code, coverage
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

// runEntry runs entry in the interpreter, and reports whether it kept within the budget.
func (t *Tracer) runEntry(owner finding.Owner, operation lifecycle.Operation, entry func()) bool {
	finished := true
	t.recordingBugs(func() {
		finished = t.m.Run(func() {
			t.run = newRun(owner, operation)
			t.run.watcher = t.watch()
			entry()
		})
	})
	t.run.watcher.Keep()
	return finished
}

// recordingBugs lets a panic of ours cost one method's check, and no more.
func (t *Tracer) recordingBugs(f func()) {
	if err := safe.Call(f); err != nil {
		t.bugs = append(t.bugs, finding.Place{Position: t.program.Position(t.m.Pos()), Note: "a bug in schemacheck, not in the provider: " + err.Error()})
	}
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

// Package trace runs each of a provider's methods in the interpreter, and tells a
// Watcher what it does with the framework. This is all that the reader of the source
// knows of the framework's functions. It judges nothing: the rules do.
package trace

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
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
	fates          map[ssa.Value]fate
	effects        map[*types.Func]effect
	shapes         shapes
	// calls tells, for each call that can be checked, why it was not. It holds ""
	// for one that was.
	calls        map[token.Pos]string
	declarations map[*snapshot.Schema]*declaration
	// schemas holds those of the provider that is being traced.
	schemas map[finding.Owner]*snapshot.Schema
	meta    *snapshot.Schema
	// withoutData holds the kinds to which its Configure gives none.
	withoutData map[finding.Kind]bool

	code *usage.Code
	// watch returns a watcher for a new run.
	watch func() Watcher
	// bugs holds each place at which our own code panicked.
	bugs []finding.Place
	// run is the state of the present method's run.
	run *run
}

// New runs the initialisers of the program's packages. It calls watch for each run.
func New(program *source.Program, watch func() Watcher) *Tracer {
	t := &Tracer{program: program, watch: watch, followed: map[*types.Package]bool{}, calls: map[token.Pos]string{}, declarations: map[*snapshot.Schema]*declaration{}}
	t.worthFollowing, t.carriers = map[*ssa.Function]bool{}, map[types.Type]bool{}
	t.fieldsOfModels, t.effects = map[gotype.Type][]gotype.Tagged{}, map[*types.Func]effect{}
	t.fates = map[ssa.Value]fate{}
	t.m = interp.New(program.SSA, library{t})
	t.shapes = shapes{types: map[*tree.Node]*tree.Node{}, ofGoType: map[string]*tree.Node{}, strict: map[string]bool{}}
	t.code = &usage.Code{Refreshed: map[*tree.Node]bool{}, Replanned: map[finding.Owner]map[string]bool{}, NeverUpdates: map[finding.Owner]bool{}}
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

// Trace runs every method of the providers, and then each function that those did
// not reach.
func (t *Tracer) Trace(providers []*snapshot.Provider) (*usage.Code, Coverage) {
	defer func() { t.watch = func() Watcher { return unwatched{} } }()
	var coverage Coverage
	for _, p := range providers {
		t.enter(p)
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

// enter prepares for the types of one provider.
func (t *Tracer) enter(p *snapshot.Provider) {
	t.code.Framework, t.schemas = p.Framework, p.Index()
	// They depend on the framework's version, which the initialisers did not know.
	clear(t.fieldsOfModels)
	t.shapes.learn(t, p)
	t.learnData(p)
	t.meta = nil
	if i := slices.IndexFunc(p.Types, func(typ *snapshot.Type) bool { return typ.Kind == finding.ProviderMeta }); i >= 0 {
		t.meta = p.Types[i].Schema("")
	}
}

package check

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Options adjusts a full check, which runs every rule that needs no source.
type Options struct {
	Ignores          []finding.Ignore
	WarningsAsErrors bool
	Models           []Model
	DryRun           bool
	Framework        snapshot.Framework
	Protocol5        bool
	// Settle, if set, has the last word on the findings that no ignore covers.
	Settle func([]finding.Finding) []finding.Finding
}

// Provider runs every rule on every schema of p, for the library.
func Provider(ctx context.Context, p provider.Provider, opts Options) []finding.Finding {
	r := newFullRun(opts)
	r.checkProvider(ctx, p)
	return r.finish(ctx, opts.Ignores)
}

// Snapshot is Provider for the command. It leaves notes and ignores to its
// caller, and also returns the schemas.
func Snapshot(ctx context.Context, p provider.Provider, opts Options) (*snapshot.Provider, []finding.Finding) {
	r := newFullRun(opts)
	r.snapshot = &snapshot.Provider{Framework: opts.Framework}
	r.checkProvider(ctx, p)
	return r.snapshot, r.found
}

// Schema runs every rule on a lone schema.
func Schema(ctx context.Context, value any, opts Options) []finding.Finding {
	r, s := newFullRun(opts), lone(value)
	r.checkSchema(ctx, &live.Subject{Live: s}, rule.Tests)
	r.loneModels(s.Owner)
	return r.finish(ctx, ignoresFor(s.Owner, opts.Ignores))
}

func lone(value any) inventory.Schema {
	return inventory.Schema{Owner: inventory.OwnerOf(tree.Unwrap(value)), Value: value}
}

// ignoresFor returns the ignores that are about a lone schema, which has no name.
func ignoresFor(o finding.Owner, ignores []finding.Ignore) []finding.Ignore {
	return slices.DeleteFunc(slices.Clone(ignores), func(i finding.Ignore) bool {
		return i.Name != "" || i.Kind != "" && i.Kind != o.Kind
	})
}

type fullRun struct {
	run
	opts  Options
	names map[finding.Kind]map[string]bool
	// models holds the models by the name of their type.
	models map[string][]Model
	// snapshot, if set, gains each type.
	snapshot *snapshot.Provider
}

func newFullRun(opts Options) *fullRun {
	r := &fullRun{opts: opts, names: map[finding.Kind]map[string]bool{}, models: map[string][]Model{}}
	for _, m := range opts.Models {
		r.models[m.Name] = append(r.models[m.Name], m)
	}
	return r
}

func (r *fullRun) checkProvider(ctx context.Context, p provider.Provider) {
	inv, resources := inventory.New(ctx, p), map[string]resource.Resource{}
	for _, kind := range inventory.Kinds() {
		r.names[kind] = map[string]bool{}
		listing := live.Listing{Resources: resources, Again: func() int { return len(slices.Collect(inv.Types(ctx, kind))) }}
		for t, repeated := range r.types(ctx, inv, kind) {
			if listing.Types = append(listing.Types, t); repeated {
				continue
			}
			if r.names[kind][t.Name] = true; kind == finding.Resource {
				resources[t.Name] = t.Impl.(resource.Resource)
			}
			r.checkType(ctx, t)
		}
		r.found = append(r.found, listing.Check(ctx)...)
	}
	if ctx.Err() == nil {
		r.strayModels()
	}
}

// checkType runs every rule on every schema of t.
func (r *fullRun) checkType(ctx context.Context, t inventory.Type) {
	if r.snapshot != nil {
		r.snapshot.Types = append(r.snapshot.Types, &snapshot.Type{Kind: t.Kind, Name: t.Name, Impl: snapshot.Outline(t.Impl)})
	}
	main := &live.Subject{Live: t.Main(ctx), History: t.History(ctx)}
	var upgradeTo *live.Subject
	if r.checkSchema(ctx, main, rule.Tests) && r.opts.DryRun {
		upgradeTo = main
	}
	identity, hasIdentity := t.Identity(ctx)
	if hasIdentity {
		r.checkSchema(ctx, &live.Subject{Live: identity, History: main.History}, rule.Tests)
	}
	for _, s := range main.History.Schemas {
		// The framework calls only the upgraders of earlier versions.
		label, version := s.Numbered()
		if label == finding.Prior && version >= main.Live.Version() || label == finding.IdentityPrior && version >= identity.Version() {
			continue
		}
		r.checkSchema(ctx, &live.Subject{Live: s, History: main.History, UpgradeTo: upgradeTo}, rule.Tests)
	}
}

// checkSchema completes s, and runs the rules of the given place and the model
// rules on it. It reports whether they ran.
func (r *fullRun) checkSchema(ctx context.Context, s *live.Subject, where rule.Where) (checked bool) {
	s.Owner, s.Models, s.Framework, s.Protocol5 = s.Live.Owner, r.modelsOf(s.Live.Owner), r.opts.Framework, r.opts.Protocol5
	if r.snapshot != nil || r.opts.DryRun {
		// A reader reuses its memory, and this tree must last.
		r.reader = tree.Reader{}
	}
	from := len(r.found)
	if s.Root = r.read(s.Live); s.Root != nil {
		checked = r.apply(ctx, s, func() {
			s.Check(ctx, where)
			s.CheckModels(ctx)
			r.keep(ctx, s)
		})
	}
	// The command finds each attribute's own line, in the source.
	if from < len(r.found) && r.snapshot == nil {
		file, line := s.Live.Source()
		for i := from; i < len(r.found); i++ {
			r.found[i].Position = finding.Position{File: file, Line: line}
		}
	}
	return checked
}

// keep adds s to the snapshot, if one is being taken.
func (r *fullRun) keep(ctx context.Context, s *live.Subject) {
	if r.snapshot == nil {
		return
	}
	taken := s.Snapshot(ctx)
	if s.Owner.Served() {
		taken.Extend(s.ConfigValidators(ctx))
		for version, runs := range s.History.Upgraders(s.Owner) {
			if runs {
				taken.Upgraders = append(taken.Upgraders, version)
			}
		}
		slices.Sort(taken.Upgraders)
	}
	t := r.snapshot.Types[len(r.snapshot.Types)-1]
	t.Schemas = append(t.Schemas, taken)
}

// finish applies the library's options, and sorts the findings. The library has
// no notes: it gives them as warnings.
func (r *fullRun) finish(ctx context.Context, ignores []finding.Ignore) []finding.Finding {
	found, complaints := live.ApplyIgnores(r.found, ignores)
	if ctx.Err() != nil {
		complaints = []finding.Finding{live.Stopped(context.Cause(ctx))}
	}
	if found = append(found, complaints...); r.opts.Settle != nil {
		found = r.opts.Settle(found)
	}
	for i := range found {
		switch f := &found[i]; {
		case f.Severity != finding.Error && r.opts.WarningsAsErrors:
			f.Severity, f.Closing = finding.Error, "This test's options make it an error."
		case f.Severity == finding.Note:
			f.Severity = finding.Warning
		}
	}
	finding.Sort(found)
	// Two validators or models may make the same mistake.
	return slices.CompactFunc(found, func(a, b finding.Finding) bool { return finding.Compare(a, b) == 0 })
}

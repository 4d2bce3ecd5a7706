package check

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// Options adjusts a check in a test.
type Options struct {
	Ignores          []finding.Ignore
	WarningsAsErrors bool
	Models           []Model
	DryRun           bool
}

// Provider runs every rule on every schema of p.
func Provider(ctx context.Context, p provider.Provider, opts Options) []finding.Finding {
	r := testRun{opts: opts, names: map[inventory.Kind]map[string]bool{}}
	inv := inventory.New(ctx, p)
	for _, kind := range inventory.Kinds() {
		r.names[kind] = map[string]bool{}
		var listed []inventory.Type
		for t, repeated := range r.types(ctx, inv, kind) {
			listed = append(listed, t)
			if !repeated {
				r.names[kind][t.Name] = true
				r.testType(ctx, t)
			}
		}
		r.found = append(r.found, rules.Names(ctx, listed, func(name string) bool { return r.names[inventory.Resource][name] })...)
	}
	if ctx.Err() == nil {
		r.strayModels()
	}
	return r.finish(ctx, opts.Ignores)
}

// Schema runs every rule on a lone schema.
func Schema(ctx context.Context, value any, opts Options) []finding.Finding {
	r, s := testRun{opts: opts}, lone(value)
	r.test(ctx, s, func(subject *rules.Subject, ctx context.Context) {
		subject.Test(ctx)
		r.checkModels(subject, ctx)
	})
	r.loneModels(s.Owner)
	return r.finish(ctx, ignoresFor(s.Owner, opts.Ignores))
}

func lone(value any) inventory.Schema {
	return inventory.Schema{Owner: inventory.OwnerOf(walk.Unwrap(value)), Value: value}
}

// testRun is the state of one check in a test.
type testRun struct {
	run
	opts  Options
	names map[inventory.Kind]map[string]bool
	// models holds the models by the name of their type.
	models map[string][]Model
}

// testType runs every rule on every schema of t.
func (r *testRun) testType(ctx context.Context, t inventory.Type) {
	main, history := t.Main(ctx), t.History(ctx)
	sound := false
	r.test(ctx, main, func(subject *rules.Subject, ctx context.Context) {
		subject.Test(ctx)
		subject.MissingUpgraders(history)
		r.checkModels(subject, ctx)
		sound = !subject.Faulty()
	})
	identity, hasIdentity := t.Identity(ctx)
	if hasIdentity {
		r.test(ctx, identity, func(subject *rules.Subject, ctx context.Context) {
			subject.Test(ctx)
			subject.MissingUpgraders(history)
		})
	}
	for _, s := range history.Schemas {
		// The framework calls only the upgraders of earlier versions.
		label, version := s.Numbered()
		if label == inventory.Prior && version >= main.Version() || label == inventory.IdentityPrior && version >= identity.Version() {
			continue
		}
		r.test(ctx, s, func(subject *rules.Subject, ctx context.Context) {
			subject.Test(ctx)
			if r.opts.DryRun && sound && label == inventory.Prior {
				subject.DryRun(ctx, history.State[version], main.Value.(schema.Schema))
			}
		})
	}
}

// test runs rules on all of s, and gives their findings its source.
func (r *testRun) test(ctx context.Context, s inventory.Schema, apply func(*rules.Subject, context.Context)) {
	from := len(r.found)
	if root := r.read(s); root != nil {
		r.apply(ctx, s, root, apply)
	}
	if from == len(r.found) {
		return
	}
	source := s.Source()
	for i := range r.found[from:] {
		r.found[from+i].Source = source
	}
}

// finish applies the options of a test, and sorts the findings.
func (r *testRun) finish(ctx context.Context, ignores []finding.Ignore) []finding.Finding {
	found, complaints := applyIgnores(r.found, ignores)
	if ctx.Err() != nil {
		complaints = []finding.Finding{finding.Stopped(context.Cause(ctx))}
	}
	found = append(found, complaints...)
	for i := range found {
		found[i].Warning = found[i].Warning && !r.opts.WarningsAsErrors
	}
	finding.Sort(found)
	// Two validators or models may make the same mistake.
	return slices.CompactFunc(found, func(a, b finding.Finding) bool { return a.Owner == b.Owner && a.Detail == b.Detail })
}

// Package check takes a provider's schemas through the walk and the rules.
package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// Options adjusts a check.
type Options struct {
	Ignores          []finding.Ignore
	WarningsAsErrors bool
}

// Serving runs the serving rules on the served schemas of the given kinds. It
// fails only if ctx ends.
func Serving(ctx context.Context, p provider.Provider, kinds []inventory.Kind, ignores []finding.Ignore) ([]finding.Finding, error) {
	var r run
	r.types(ctx, p, kinds, func(t inventory.Type) {
		r.screen(ctx, t.Main(ctx))
		if identity, ok := t.Identity(ctx); ok {
			r.screen(ctx, identity)
		}
	})
	found := slices.DeleteFunc(r.found, func(f finding.Finding) bool { return Ignored(f, ignores) })
	finding.Sort(found)
	return found, ctx.Err()
}

// Provider runs every rule on every schema of p.
func Provider(ctx context.Context, p provider.Provider, opts Options) []finding.Finding {
	r := run{opts: opts}
	r.types(ctx, p, inventory.Kinds, func(t inventory.Type) {
		r.test(ctx, t.Main(ctx))
		if identity, ok := t.Identity(ctx); ok {
			r.test(ctx, identity)
		}
		for _, s := range t.History(ctx).Schemas {
			r.test(ctx, s)
		}
	})
	return r.finish(ctx, opts.Ignores)
}

// Schema runs every rule on a lone schema.
func Schema(ctx context.Context, value any, opts Options) []finding.Finding {
	r, s := run{opts: opts}, lone(value)
	r.test(ctx, s)
	return r.finish(ctx, ignoresFor(s.Owner, opts.Ignores))
}

func lone(value any) inventory.Schema {
	return inventory.Schema{Owner: inventory.OwnerOf(walk.Unwrap(value)), Value: value}
}

// run is the state of one check.
type run struct {
	opts   Options
	reader walk.Reader
	found  []finding.Finding
}

// types visits each type that has a name not seen before. Some providers'
// lists repeat their names when called a second time.
func (r *run) types(ctx context.Context, p provider.Provider, kinds []inventory.Kind, visit func(inventory.Type)) {
	inv := inventory.New(ctx, p)
	for _, kind := range kinds {
		if ctx.Err() != nil {
			return
		}
		seen := map[string]bool{}
		for t := range inv.Types(ctx, kind) {
			switch {
			case ctx.Err() != nil:
				return
			case t.Err != nil:
				r.found = append(r.found, finding.NotChecked(inventory.Owner{Kind: kind}, t.Err))
			case !seen[t.Name]:
				seen[t.Name] = true
				visit(t)
			}
		}
	}
}

// screen runs the serving rules on the parts of s that are not plainly sound.
func (r *run) screen(ctx context.Context, s inventory.Schema) {
	if root := r.read(s); root != nil {
		if r.reader.Screen(ctx, root); len(root.Children) > 0 {
			r.apply(ctx, s, root, (*rules.Subject).Serving)
		}
	}
}

// test runs every rule on s.
func (r *run) test(ctx context.Context, s inventory.Schema) {
	from := len(r.found)
	if root := r.read(s); root != nil {
		r.apply(ctx, s, root, (*rules.Subject).Test)
	}
	r.locate(from, s)
}

// read returns the declarations of s, or reports why it cannot.
func (r *run) read(s inventory.Schema) (root *walk.Node) {
	err := s.Err
	if err == nil {
		root, err = r.reader.Read(s.Value)
	}
	if err != nil {
		r.found = append(r.found, finding.NotChecked(s.Owner, err))
		return nil
	}
	return root
}

// apply expands the tree of s and runs rules on it. They call provider code, so
// a panic becomes a finding.
func (r *run) apply(ctx context.Context, s inventory.Schema, root *walk.Node, run func(*rules.Subject, context.Context)) {
	subject := &rules.Subject{Schema: s, Root: root}
	err := walk.Expand(ctx, root)
	if err == nil {
		if err = safe.Call(func() { run(subject, ctx) }); err != nil {
			err = fmt.Errorf("a call to one of its types, defaults or validators ended in a %w", err)
		}
	}
	r.found = append(r.found, subject.Found...)
	if err != nil {
		r.found = append(r.found, finding.NotChecked(s.Owner, err))
	}
}

// locate gives the source of s to the findings from the given index on.
func (r *run) locate(from int, s inventory.Schema) {
	if from == len(r.found) {
		return
	}
	source := s.Source()
	for i := range r.found[from:] {
		r.found[from+i].Source = source
	}
}

// finish applies the options of a test, and sorts the findings.
func (r *run) finish(ctx context.Context, ignores []finding.Ignore) []finding.Finding {
	found, complaints := applyIgnores(r.found, ignores)
	if ctx.Err() != nil {
		complaints = []finding.Finding{finding.Stopped(context.Cause(ctx))}
	}
	found = append(found, complaints...)
	for i := range found {
		found[i].Warning = found[i].Warning && !r.opts.WarningsAsErrors
	}
	finding.Sort(found)
	return found
}

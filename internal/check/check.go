// Package check takes a provider's schemas through the walk and the rules.
package check

import (
	"context"
	"fmt"
	"iter"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// run is the state of one check.
type run struct {
	reader walk.Reader
	found  []finding.Finding
	seen   map[string]struct{}
}

// types yields the types of one kind, each with whether its name came before:
// some providers' lists repeat themselves when called a second time.
func (r *run) types(ctx context.Context, inv inventory.Lister, kind inventory.Kind) iter.Seq2[inventory.Type, bool] {
	return func(yield func(inventory.Type, bool) bool) {
		if ctx.Err() != nil {
			return
		}
		// There is room for the lists of most providers.
		if r.seen == nil {
			r.seen = make(map[string]struct{}, 200)
		}
		clear(r.seen)
		for t := range inv.Types(ctx, kind) {
			if t.Err != nil {
				r.found = append(r.found, finding.NotChecked(inventory.Owner{Kind: kind}, t.Err))
				continue
			}
			_, repeated := r.seen[t.Name]
			if r.seen[t.Name] = struct{}{}; !yield(t, repeated) || ctx.Err() != nil {
				return
			}
		}
	}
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
	var err error
	if panicked := safe.Call(func() {
		if err = walk.Expand(ctx, root); err == nil {
			run(subject, ctx)
		}
	}); panicked != nil {
		err = fmt.Errorf("a call to one of its types, defaults or validators ended in a %w", panicked)
	}
	r.found = append(r.found, subject.Found...)
	if err != nil {
		r.found = append(r.found, finding.NotChecked(s.Owner, err))
	}
}

// Package check takes a provider's schemas from the inventory through the rules.
package check

import (
	"context"
	"iter"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// run is the state of one check.
type run struct {
	reader tree.Reader
	found  []finding.Finding
	seen   map[string]struct{}
}

// types yields the types of one kind, each with whether its name came before:
// some providers' lists repeat themselves when called a second time.
func (r *run) types(ctx context.Context, lister inventory.Lister, kind finding.Kind) iter.Seq2[inventory.Type, bool] {
	return func(yield func(inventory.Type, bool) bool) {
		if ctx.Err() != nil {
			return
		}
		// There is room for the lists of most providers.
		if r.seen == nil {
			r.seen = make(map[string]struct{}, 200)
		}
		clear(r.seen)
		for t := range lister.Types(ctx, kind) {
			if t.Err != nil {
				r.found = append(r.found, live.NotChecked(finding.Owner{Kind: kind}, t.Err))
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
func (r *run) read(s inventory.Schema) (root *tree.Node) {
	err := s.Err
	if err == nil && !r.runOurCode(s.Owner, func() { root, err = r.reader.Read(s.Value) }) {
		return nil
	}
	if err != nil {
		r.found = append(r.found, live.NotChecked(s.Owner, err))
		return nil
	}
	return root
}

// apply expands the subject's tree and runs check on it. It reports whether that
// ran to its end.
func (r *run) apply(ctx context.Context, s *live.Subject, check func()) bool {
	var err error
	finished := r.runOurCode(s.Owner, func() {
		if err = tree.Expand(ctx, s.Root); err == nil {
			check()
		}
	})
	r.found = append(r.found, s.Found()...)
	if err != nil {
		r.found = append(r.found, live.NotChecked(s.Owner, err))
	}
	return finished && err == nil
}

// runOurCode keeps a bug of ours from ending the provider's process. Each call into
// provider code has a recover of its own, so a panic that gets this far is ours.
func (r *run) runOurCode(o finding.Owner, f func()) (finished bool) {
	err := safe.Call(f)
	if err != nil {
		r.found = append(r.found, live.OwnBug(o, err))
	}
	return err == nil
}

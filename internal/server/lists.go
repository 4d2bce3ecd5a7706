package server

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
)

// lists holds the provider's types where the inner server is not the
// framework's own, so that we must call its lists ourselves. A list may set up
// state that operations share, so it never runs once one has begun.
type lists struct {
	mu      sync.Mutex
	catalog inventory.Catalog
	// closed is set by the first call that may run an operation.
	closed atomic.Bool
}

// beforeCall must run before each call that may reach Configure or an operation.
// It is the last chance to call the lists.
func (w *wrapper) beforeCall(ctx context.Context) {
	if w.kept != nil || w.lists.closed.Load() {
		return
	}
	w.lists.mu.Lock()
	defer w.lists.mu.Unlock()
	if w.lists.catalog == nil && w.opts.watches() && !w.lists.closed.Load() {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(w.stopped, cancel)()
		// Some lists go wrong when called twice, so the framework has its turn first.
		w.announce(ctx)
		w.lists.catalog = inventory.NewCatalog(ctx, w.provider, w.kinds)
	}
	w.lists.closed.Store(true)
}

// lister returns the provider's types for the start-up check, which follows the
// inner server's GetProviderSchema. It has none if that comes after an operation.
func (w *wrapper) lister(ctx context.Context) inventory.Lister {
	if w.kept != nil {
		return w.kept
	}
	w.lists.mu.Lock()
	defer w.lists.mu.Unlock()
	if w.lists.catalog == nil && !w.lists.closed.Load() {
		catalog := inventory.NewCatalog(ctx, w.provider, w.kinds)
		if ctx.Err() != nil {
			return catalog
		}
		w.lists.catalog = catalog
	}
	return w.lists.catalog
}

// find returns a schema that a call has used.
func (w *wrapper) find(ctx context.Context, o finding.Owner) (inventory.Schema, bool) {
	if w.kept != nil {
		return w.kept.Find(ctx, o)
	}
	return w.lists.catalog.Find(ctx, o)
}

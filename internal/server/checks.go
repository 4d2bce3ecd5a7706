package server

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live/check"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server/wire"
)

// checkedSchema is what the check of one schema found.
type checkedSchema struct {
	owner finding.Owner
	// errors holds the ignored ones too.
	errors []finding.Finding
	// root is nil if the schema is not the provider's, or cannot be read.
	root *tree.Node
	// risky is set if the schema has an error or a dynamic type.
	risky bool
}

// checks checks each schema once, when a call first needs it.
type checks struct {
	mu      sync.RWMutex
	byOwner map[finding.Owner]*pendingCheck
	// served is what the inner server tells Terraform, once that has been asked.
	served atomic.Pointer[map[finding.Owner]tftypes.Type]
}

type pendingCheck struct {
	*task
	result checkedSchema
}

// checkOf returns the check of a schema. If that stalls, the result is empty and
// the call goes on as it would on the bare server.
func (w *wrapper) checkOf(ctx context.Context, o finding.Owner) checkedSchema {
	w.checks.mu.RLock()
	c := w.checks.byOwner[o]
	w.checks.mu.RUnlock()
	if c == nil {
		c = w.startCheck(ctx, o)
	}
	if !w.wait(ctx, c.task) {
		return checkedSchema{}
	}
	return c.result
}

func (w *wrapper) startCheck(ctx context.Context, o finding.Owner) *pendingCheck {
	w.checks.mu.Lock()
	defer w.checks.mu.Unlock()
	if c := w.checks.byOwner[o]; c != nil {
		return c
	}
	c := new(pendingCheck)
	c.task = w.start(ctx, func(ctx context.Context) {
		if s, ok := w.find(ctx, o); ok {
			root, found := check.One(ctx, s)
			logFindings(ctx, w.ignores.Uncovered(found))
			c.result = checkedSchema{owner: s.Owner, errors: finding.Errors(found), root: root}
			c.result.risky = root != nil && (len(c.result.errors) > 0 || wire.HasDynamic(root))
		}
		if ctx.Err() != nil {
			w.checks.mu.Lock()
			defer w.checks.mu.Unlock()
			delete(w.checks.byOwner, o)
		}
	})
	w.checks.byOwner[o] = c
	return c
}

package server

import (
	"context"
	"sync"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/check"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/wire"
)

// verdict is what the check of one schema found.
type verdict struct {
	owner inventory.Owner
	// errors holds the ignored ones too.
	errors []finding.Finding
	// root is kept only for a schema that has an error or a dynamic type.
	root *walk.Node
}

// verdicts checks schemas one at a time, as calls come to need them.
type verdicts struct {
	// inventory and types are guarded by Core.mu.
	inventory *inventory.Inventory
	types     map[inventory.Kind]map[string]inventory.Type

	// A call that finds its verdict here does not wait for another's check.
	mu    sync.RWMutex
	known map[inventory.Owner]verdict
}

func (v *verdicts) lookUp(o inventory.Owner) (verdict, bool) {
	v.mu.RLock()
	defer v.mu.RUnlock()
	found, ok := v.known[o]
	return found, ok
}

// verdictOn checks a schema, once. The provider and its meta schema go by kind
// alone, and a type that the provider lacks has an empty verdict.
func (c *Core) verdictOn(ctx context.Context, o inventory.Owner) verdict {
	if v, ok := c.verdicts.lookUp(o); ok {
		return v
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	v, ok := c.verdicts.lookUp(o)
	if ok {
		return v
	}
	// The verdict outlives this call, so the call's end must not cut it short.
	ctx = context.WithoutCancel(ctx)
	if s, ok := c.schema(ctx, o); ok {
		root, found := check.One(ctx, s)
		logFindings(ctx, check.Heeded(found, c.opts.Ignores))
		v = verdict{owner: s.Owner, errors: finding.Errors(found)}
		if root != nil && (len(v.errors) > 0 || wire.HasDynamic(root)) {
			v.root = root
		}
	}
	c.verdicts.mu.Lock()
	defer c.verdicts.mu.Unlock()
	c.verdicts.known[o] = v
	return v
}

// schema finds a schema, with one look at the provider's list of its kind.
func (c *Core) schema(ctx context.Context, o inventory.Owner) (inventory.Schema, bool) {
	v := &c.verdicts
	if v.inventory == nil {
		v.inventory = inventory.New(ctx, c.provider)
	}
	if v.types[o.Kind] == nil {
		v.types[o.Kind] = map[string]inventory.Type{}
		for t := range v.inventory.Types(ctx, o.Kind) {
			name := t.Name
			if o.Kind.IsSingle() {
				name = ""
			}
			if _, repeated := v.types[o.Kind][name]; t.Err == nil && !repeated {
				v.types[o.Kind][name] = t
			}
		}
	}
	switch t, ok := v.types[o.Kind][o.Name]; {
	case !ok:
		return inventory.Schema{}, false
	case o.Schema == inventory.Identity:
		return t.Identity(ctx)
	default:
		return t.Main(ctx), true
	}
}

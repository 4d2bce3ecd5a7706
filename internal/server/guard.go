package server

import (
	"context"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/wire"
)

// guards reports whether the results of o need to be inspected.
func (c *Core) guards(ctx context.Context, o inventory.Owner) bool {
	return c.opts.GuardResponses && c.verdictOn(ctx, o).root != nil
}

// inspect returns what Terraform could not decode in a result of o, and the
// result without it.
//
// It gives ignored findings too. An ignore lets a provider start, but here the
// call fails whatever we do, and the finding says why.
func (c *Core) inspect(ctx context.Context, o inventory.Owner, result []byte) (mended []byte, found []finding.Finding) {
	if !c.guards(ctx, o) {
		return result, nil
	}
	v := c.verdictOn(ctx, o)
	n, prefix := v.root, []string(nil)
	if o.Kind == inventory.Function {
		if n, prefix = n.Child("return"), []string{"return"}; n == nil {
			return result, nil
		}
	}
	mended, faults := wire.Inspect(result, n)
	for _, fault := range faults {
		bad := finding.BadResult(v.owner, fault)
		at := slices.Concat(prefix, bad.Path)
		causes := slices.DeleteFunc(slices.Clone(v.errors), func(f finding.Finding) bool {
			below := len(f.Path) >= len(at) && slices.Equal(f.Path[:len(at)], at)
			// A missing type is served as dynamic, and either changes the type around it.
			dynamic := f.Rule == finding.DynamicInCollection || f.Rule == finding.MissingType
			return !slices.Equal(trigger(f), at) && (!below || !dynamic)
		})
		if fault.Mixed() || len(causes) == 0 {
			found = append(found, bad)
		}
		found = append(found, causes...)
	}
	return mended, found
}

package tree

import (
	"cmp"
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// Decode returns t's value for content, which is nil for null or else as for
// tftypes.NewValue.
func Decode(ctx context.Context, t attr.Type, content any) (v attr.Value, err error) {
	panicked := safe.Call(func() { v, err = t.ValueFromTerraform(ctx, tftypes.NewValue(t.TerraformType(ctx), content)) })
	if err = cmp.Or(panicked, err); err == nil && v == nil {
		err = errors.New("a nil value")
	}
	if err != nil {
		return nil, err
	}
	return v, nil
}

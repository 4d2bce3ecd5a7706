package rules

import (
	"cmp"
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/attr/xattr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// typeWithValidate is xattr.TypeWithValidate, which is deprecated and which the
// framework still honours.
type typeWithValidate interface {
	Validate(context.Context, tftypes.Value, path.Path) diag.Diagnostics
}

// decode returns t's value for content, which is nil for null or else as for
// tftypes.NewValue.
func decode(ctx context.Context, t attr.Type, content any) (v attr.Value, err error) {
	panicked := safe.Call(func() { v, err = t.ValueFromTerraform(ctx, tftypes.NewValue(t.TerraformType(ctx), content)) })
	if err = cmp.Or(panicked, err); err == nil && v == nil {
		err = errors.New("a nil value")
	}
	if err != nil {
		return nil, err
	}
	return v, nil
}

// validate converts and validates v as the framework does on reading it. The
// error holds only a summary, since a detail may quote the value.
func validate(ctx context.Context, t attr.Type, v tftypes.Value, at path.Path) error {
	value, err := t.ValueFromTerraform(ctx, v)
	if err != nil {
		return errors.New("ValueFromTerraform returns an error")
	}
	var resp xattr.ValidateAttributeResponse
	if validating, ok := value.(xattr.ValidateableAttribute); ok {
		validating.ValidateAttribute(ctx, xattr.ValidateAttributeRequest{Path: at}, &resp)
	} else if validating, ok := t.(typeWithValidate); ok {
		resp.Diagnostics = validating.Validate(ctx, v, at)
	}
	if errs := resp.Diagnostics.Errors(); len(errs) > 0 {
		return errors.New(errs[0].Summary())
	}
	return nil
}

package live

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/attr/xattr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// typeWithValidate is xattr.TypeWithValidate, which is deprecated and which the
// framework still honours.
type typeWithValidate interface {
	Validate(context.Context, tftypes.Value, path.Path) diag.Diagnostics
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

package inventory

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

func init() {
	identityEntry = kindEntry{
		serverMethod: "ResourceIdentitySchema",
		describer: describedBy("IdentitySchema", resource.ResourceWithIdentity.IdentitySchema, func(r *resource.IdentitySchemaResponse) (identityschema.Schema, diag.Diagnostics) {
			return r.IdentitySchema, r.Diagnostics
		}),
	}
	historyParts = append(historyParts, func(ctx context.Context, t Type, h *History) {
		for version, u := range ask(ctx, t, h, "UpgradeIdentity", resource.ResourceWithUpgradeIdentity.UpgradeIdentity) {
			h.Identity[version] = u.IdentityUpgrader != nil
			if u.PriorSchema != nil {
				h.add(t, finding.IdentityPrior, version, "UpgradeIdentity", *u.PriorSchema)
			}
		}
	})
}

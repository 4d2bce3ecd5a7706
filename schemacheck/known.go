package schemacheck

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live/check"
)

// checkInTest checks p, with the known faults and the levels in the .schemacheck.yaml
// of the module in which the test runs.
func checkInTest(p provider.Provider, opts check.Options) ([]finding.Finding, error) {
	if root := config.RootAround("."); root != "" {
		settings, err := config.Read(root)
		if err != nil {
			return nil, fmt.Errorf("schemacheck: %w", err)
		}
		// Only the command can tell that an entry is stale: it runs every rule.
		opts.Settle = func(found []finding.Finding) (kept []finding.Finding) {
			for i, covered := range config.Match(settings.Entries, found).Covered {
				if !covered {
					kept = append(kept, found[i])
				}
			}
			return settings.Levelled(kept)
		}
	}
	return check.Provider(context.Background(), p, opts), nil
}

package server

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// The subsystem's level can be set alone, with TF_LOG_PROVIDER_SCHEMACHECK.
const subsystem = "schemacheck"

func logContext(ctx context.Context) context.Context {
	return tflog.NewSubsystem(ctx, subsystem, tflog.WithLevelFromEnv("TF_LOG_PROVIDER", subsystem), tflog.WithRootFields())
}

func logFindings(ctx context.Context, found []finding.Finding) {
	ctx = logContext(ctx)
	warnings := 0
	for _, f := range found {
		log := tflog.SubsystemError
		if f.Severity != finding.Error {
			log = tflog.SubsystemWarn
			warnings++
		}
		log(ctx, subsystem, f.Summary, map[string]any{
			"rule": string(f.Rule), "kind": string(f.Owner.Kind), "name": f.Owner.Name,
			"schema": f.Owner.Schema, "path": f.Dotted(), "detail": f.Detail(),
		})
	}
	tflog.SubsystemInfo(ctx, subsystem, "Checked schemas", map[string]any{"errors": len(found) - warnings, "warnings": warnings})
}

// logPanic logs a recovered value with its stack, and returns it as an error.
// It must be called from the deferred function that recovered.
func logPanic(ctx context.Context, recovered any) error {
	err := fmt.Errorf("panic: %v", recovered)
	tflog.SubsystemError(logContext(ctx), subsystem, "Recovered from a panic", map[string]any{"error": err.Error(), "stack": string(debug.Stack())})
	return err
}

func logUnforwarded(ctx context.Context, err error) {
	if err != nil {
		tflog.SubsystemError(logContext(ctx), subsystem, err.Error())
	}
}

// logOwnBug logs a panic of ours, which must not reach the provider's users.
func logOwnBug(ctx context.Context, err error) {
	tflog.SubsystemError(logContext(ctx), subsystem, "A check was skipped because of a bug in schemacheck", map[string]any{"error": err.Error()})
}

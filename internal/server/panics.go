package server

import (
	"context"
	"encoding/json"
	"os"
	"slices"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
)

// attempt runs a call for o. A panic in it goes on untouched, as on the bare
// server: recovering would leave the operation's locks held, and have Terraform
// save a state that the provider never wrote.
func (w *wrapper) attempt(ctx context.Context, o finding.Owner, call func()) {
	w.beforeCall(ctx)
	returned := false
	defer func() {
		if !returned {
			w.explainPanic(ctx, o)
		}
	}()
	call()
	returned = true
}

// processStderr is taken early, because the plugin server later points os.Stderr
// at a pipe that a dying process has no time to drain.
var processStderr = os.Stderr

// explainPanic puts the errors of o's schemas where the user will see them. It
// never looks at the panic, whose text may hold a secret.
func (w *wrapper) explainPanic(ctx context.Context, o finding.Owner) {
	if !w.opts.Explain {
		return
	}
	var found []finding.Finding
	for _, owner := range involved(o) {
		found = append(found, w.ignores.Uncovered(w.checkOf(ctx, owner).errors)...)
	}
	found = slices.DeleteFunc(found, func(f finding.Finding) bool { return f.Rule == live.Uncheckable })
	if len(found) == 0 {
		return
	}
	const most = 5
	text := "panic: these errors in the provider's schema may be the cause:\n"
	for _, p := range problems(found[:min(most, len(found))]) {
		text += "\n" + p.summary + "\n\n" + p.detail + "\n"
	}
	tflog.SubsystemError(logContext(ctx), subsystem, text)
	// After a crash Terraform prints a provider's debug log, from the first
	// entry that starts with "panic: ". Nobody is left to hear of a failed write.
	_ = json.NewEncoder(processStderr).Encode(map[string]string{"@level": "debug", "@message": text})
}

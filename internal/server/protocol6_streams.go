package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
)

func (w watcher6) ListResource(ctx context.Context, req *tfprotov6.ListResourceRequest) (stream *tfprotov6.ListResourceServerStream, err error) {
	o := inventory.Owner{Kind: inventory.ListResource, Name: req.TypeName}
	failure := func(found []finding.Finding) tfprotov6.ListResourceResult {
		return tfprotov6.ListResourceResult{Diagnostics: diagnostics6(problems(found)...)}
	}
	if found := w.core.attempt(ctx, o, func() { stream, err = w.server6.ListResource(ctx, req) }); found != nil {
		return &tfprotov6.ListResourceServerStream{Results: only(failure(found))}, nil
	}
	if err != nil || stream == nil || stream.Results == nil {
		return stream, err
	}
	results := stream.Results
	return &tfprotov6.ListResourceServerStream{Results: func(yield func(tfprotov6.ListResourceResult) bool) {
		listed := inventory.Owner{Kind: inventory.Resource, Name: req.TypeName}
		// A panic in yield is the reader's, and no error is heard after a stop.
		listening := true
		defer func() {
			if !listening || !w.core.opts.Explain {
				return
			}
			if found := w.core.explainPanic(ctx, o, recover()); found != nil {
				yield(failure(found))
			}
		}()
		for result := range results {
			w.core.review6(ctx, o, listed, parts6{diagnostics: &result.Diagnostics, config: req.Config, result: &result.Resource})
			listening = false
			if listening = yield(result); !listening {
				return
			}
		}
	}}, nil
}

// InvokeAction can recover only while the configuration is decoded. The
// framework then runs the action on a goroutine of its own.
func (w watcher6) InvokeAction(ctx context.Context, req *tfprotov6.InvokeActionRequest) (stream *tfprotov6.InvokeActionServerStream, err error) {
	o := inventory.Owner{Kind: inventory.Action, Name: req.ActionType}
	if found := w.core.attempt(ctx, o, func() { stream, err = w.server6.InvokeAction(ctx, req) }); found != nil {
		completed := tfprotov6.CompletedInvokeActionEventType{Diagnostics: diagnostics6(problems(found)...)}
		return &tfprotov6.InvokeActionServerStream{Events: only(tfprotov6.InvokeActionEvent{Type: completed})}, nil
	}
	if err != nil || stream == nil || stream.Events == nil {
		return stream, err
	}
	events := stream.Events
	return &tfprotov6.InvokeActionServerStream{Events: func(yield func(tfprotov6.InvokeActionEvent) bool) {
		for event := range events {
			if completed, ok := event.Type.(tfprotov6.CompletedInvokeActionEventType); ok {
				w.core.review6(ctx, o, o, parts6{diagnostics: &completed.Diagnostics, config: req.Config})
				event.Type = completed
			}
			if !yield(event) {
				return
			}
		}
	}}, nil
}

// Code generated from protocol6_streams.go by go generate. DO NOT EDIT.

package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
)

func (w watcher5) ListResource(ctx context.Context, req *tfprotov5.ListResourceRequest) (stream *tfprotov5.ListResourceServerStream, err error) {
	o := inventory.Owner{Kind: inventory.ListResource, Name: req.TypeName}
	failure := func(found []finding.Finding) tfprotov5.ListResourceResult {
		return tfprotov5.ListResourceResult{Diagnostics: diagnostics5(problems(found)...)}
	}
	if found := w.core.attempt(ctx, o, func() { stream, err = w.server5.ListResource(ctx, req) }); found != nil {
		return &tfprotov5.ListResourceServerStream{Results: only(failure(found))}, nil
	}
	if err != nil || stream == nil || stream.Results == nil {
		return stream, err
	}
	results := stream.Results
	return &tfprotov5.ListResourceServerStream{Results: func(yield func(tfprotov5.ListResourceResult) bool) {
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
			w.core.review5(ctx, o, listed, parts5{diagnostics: &result.Diagnostics, config: req.Config, result: &result.Resource})
			listening = false
			if listening = yield(result); !listening {
				return
			}
		}
	}}, nil
}

// InvokeAction can recover only while the configuration is decoded. The
// framework then runs the action on a goroutine of its own.
func (w watcher5) InvokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (stream *tfprotov5.InvokeActionServerStream, err error) {
	o := inventory.Owner{Kind: inventory.Action, Name: req.ActionType}
	if found := w.core.attempt(ctx, o, func() { stream, err = w.server5.InvokeAction(ctx, req) }); found != nil {
		completed := tfprotov5.CompletedInvokeActionEventType{Diagnostics: diagnostics5(problems(found)...)}
		return &tfprotov5.InvokeActionServerStream{Events: only(tfprotov5.InvokeActionEvent{Type: completed})}, nil
	}
	if err != nil || stream == nil || stream.Events == nil {
		return stream, err
	}
	events := stream.Events
	return &tfprotov5.InvokeActionServerStream{Events: func(yield func(tfprotov5.InvokeActionEvent) bool) {
		for event := range events {
			if completed, ok := event.Type.(tfprotov5.CompletedInvokeActionEventType); ok {
				w.core.review5(ctx, o, o, parts5{diagnostics: &completed.Diagnostics, config: req.Config})
				event.Type = completed
			}
			if !yield(event) {
				return
			}
		}
	}}, nil
}

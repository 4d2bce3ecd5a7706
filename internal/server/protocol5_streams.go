// Code generated from protocol6_streams.go by go generate. DO NOT EDIT.

package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

func (w watcher5) ListResource(ctx context.Context, req *tfprotov5.ListResourceRequest) (stream *tfprotov5.ListResourceServerStream, err error) {
	o := finding.Owner{Kind: finding.ListResource, Name: req.TypeName}
	w.core.attempt(ctx, o, func() { stream, err = w.server5.ListResource(ctx, req) })
	if err != nil || stream == nil || stream.Results == nil {
		return stream, err
	}
	results := stream.Results
	return &tfprotov5.ListResourceServerStream{Results: func(yield func(tfprotov5.ListResourceResult) bool) {
		listed := finding.Owner{Kind: finding.Resource, Name: req.TypeName}
		w.core.attempt(ctx, o, func() {
			for result := range results {
				w.core.review5(ctx, o, listed, parts5{diagnostics: &result.Diagnostics, config: req.Config, result: &result.Resource})
				if !yield(result) {
					return
				}
			}
		})
	}}, nil
}

// InvokeAction can explain a panic only while the configuration is decoded. The
// framework then runs the action on a goroutine of its own.
func (w watcher5) InvokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (stream *tfprotov5.InvokeActionServerStream, err error) {
	o := finding.Owner{Kind: finding.Action, Name: req.ActionType}
	w.core.attempt(ctx, o, func() { stream, err = w.server5.InvokeAction(ctx, req) })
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

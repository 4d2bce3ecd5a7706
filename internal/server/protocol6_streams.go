package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

func (w watcher6) ListResource(ctx context.Context, req *tfprotov6.ListResourceRequest) (stream *tfprotov6.ListResourceServerStream, err error) {
	o := finding.Owner{Kind: finding.ListResource, Name: req.TypeName}
	w.core.attempt(ctx, o, func() { stream, err = w.server6.ListResource(ctx, req) })
	if err != nil || stream == nil || stream.Results == nil {
		return stream, err
	}
	results := stream.Results
	return &tfprotov6.ListResourceServerStream{Results: func(yield func(tfprotov6.ListResourceResult) bool) {
		listed := finding.Owner{Kind: finding.Resource, Name: req.TypeName}
		w.core.attempt(ctx, o, func() {
			for result := range results {
				w.core.review6(ctx, o, listed, parts6{diagnostics: &result.Diagnostics, config: req.Config, result: &result.Resource})
				if !yield(result) {
					return
				}
			}
		})
	}}, nil
}

// InvokeAction can explain a panic only while the configuration is decoded. The
// framework then runs the action on a goroutine of its own.
func (w watcher6) InvokeAction(ctx context.Context, req *tfprotov6.InvokeActionRequest) (stream *tfprotov6.InvokeActionServerStream, err error) {
	o := finding.Owner{Kind: finding.Action, Name: req.ActionType}
	w.core.attempt(ctx, o, func() { stream, err = w.server6.InvokeAction(ctx, req) })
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

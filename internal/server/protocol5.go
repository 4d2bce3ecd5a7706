// Code generated from protocol6.go by go generate. DO NOT EDIT.

package server

import (
	"cmp"
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// Wrap5 wraps a protocol 5 server.
func (c *Core) Wrap5(inner tfprotov5.ProviderServer) tfprotov5.ProviderServer {
	s := &server5{ProviderServer: inner, core: c.newWrapper(inner, kinds5)}
	s.core.announce, s.core.servedTypes = s.announce, s.servedTypes
	s.ListResourceServer = as[tfprotov5.ListResourceServer](inner, absent5{})
	s.ActionServer = as[tfprotov5.ActionServer](inner, absent5{})
	s.stores5 = as[stores5](inner, absent5{})
	if c.opts.watches() || s.core.kept == nil {
		return watcher5{s}
	}
	return s
}

// Unforwarded5 returns an error if inner has calls that Wrap5 would hide.
func Unforwarded5(inner tfprotov5.ProviderServer) error { return unforwarded[forwarded5](inner) }

type forwarded5 interface {
	tfprotov5.ProviderServer
	tfprotov5.ListResourceServer
	tfprotov5.ActionServer
	stores5
}

// server5 adds to GetProviderSchema, and forwards every other call untouched.
type server5 struct {
	tfprotov5.ProviderServer
	optional5
	core *wrapper
}

// optional5 holds the interfaces that callers find by type assertion. They are
// embedded one level down so that they can later join ProviderServer without
// becoming ambiguous.
type optional5 struct {
	tfprotov5.ListResourceServer
	tfprotov5.ActionServer
	stores5
}

func (s *server5) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (resp *tfprotov5.GetProviderSchemaResponse, err error) {
	if s.ProviderServer == nil {
		return &tfprotov5.GetProviderSchemaResponse{Diagnostics: diagnostics5(noServer)}, nil
	}
	logUnforwarded(ctx, Unforwarded5(s.ProviderServer))
	added := s.core.schemaProblems(ctx, func() bool {
		resp, err = s.ProviderServer.GetProviderSchema(ctx, req)
		return resp != nil && failed5(resp.Diagnostics)
	})
	if err != nil || len(added) == 0 {
		return resp, err
	}
	// The inner server may keep its response.
	out := *cmp.Or(resp, &tfprotov5.GetProviderSchemaResponse{})
	out.Diagnostics = slices.Concat(out.Diagnostics, diagnostics5(added...))
	return &out, nil
}

func (s *server5) StopProvider(ctx context.Context, req *tfprotov5.StopProviderRequest) (*tfprotov5.StopProviderResponse, error) {
	s.core.stop()
	return s.ProviderServer.StopProvider(ctx, req)
}

func (s *server5) announce(ctx context.Context) {
	// A failure here comes again in the call that Terraform makes.
	_, _ = s.GetMetadata(ctx, &tfprotov5.GetMetadataRequest{})
}

func (s *server5) servedTypes(ctx context.Context) map[finding.Owner]tftypes.Type {
	resp, err := s.ProviderServer.GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{})
	if err != nil || resp == nil {
		return nil
	}
	served := map[finding.Owner]tftypes.Type{}
	for kind, schemas := range map[finding.Kind]map[string]*tfprotov5.Schema{
		finding.Resource: resp.ResourceSchemas, finding.DataSource: resp.DataSourceSchemas, finding.EphemeralResource: resp.EphemeralResourceSchemas,
	} {
		for name, schema := range schemas {
			served[finding.Owner{Kind: kind, Name: name}] = schema.ValueType()
		}
	}
	for name, f := range resp.Functions {
		if f != nil && f.Return != nil {
			served[finding.Owner{Kind: finding.Function, Name: name}] = f.Return.Type
		}
	}
	return served
}

func failed5(diags []*tfprotov5.Diagnostic) bool { return slices.ContainsFunc(diags, isError5) }

func isError5(d *tfprotov5.Diagnostic) bool {
	return d != nil && d.Severity == tfprotov5.DiagnosticSeverityError
}

func diagnostics5(problems ...problem) []*tfprotov5.Diagnostic {
	var diags []*tfprotov5.Diagnostic
	for _, p := range problems {
		diags = append(diags, &tfprotov5.Diagnostic{Severity: tfprotov5.DiagnosticSeverityError, Summary: p.summary, Detail: p.detail})
	}
	return diags
}

// absent5 answers the optional calls that the inner server lacks.
type absent5 struct{}

func notImplemented5(call string) []*tfprotov5.Diagnostic {
	return diagnostics5(notImplemented(call))
}

func (absent5) ValidateListResourceConfig(context.Context, *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	return &tfprotov5.ValidateListResourceConfigResponse{Diagnostics: notImplemented5("ValidateListResourceConfig")}, nil
}

func (absent5) ListResource(context.Context, *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	return &tfprotov5.ListResourceServerStream{Results: only(tfprotov5.ListResourceResult{Diagnostics: notImplemented5("ListResource")})}, nil
}

func (absent5) ValidateActionConfig(context.Context, *tfprotov5.ValidateActionConfigRequest) (*tfprotov5.ValidateActionConfigResponse, error) {
	return &tfprotov5.ValidateActionConfigResponse{Diagnostics: notImplemented5("ValidateActionConfig")}, nil
}

func (absent5) PlanAction(context.Context, *tfprotov5.PlanActionRequest) (*tfprotov5.PlanActionResponse, error) {
	return &tfprotov5.PlanActionResponse{Diagnostics: notImplemented5("PlanAction")}, nil
}

func (absent5) InvokeAction(context.Context, *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	completed := tfprotov5.CompletedInvokeActionEventType{Diagnostics: notImplemented5("InvokeAction")}
	return &tfprotov5.InvokeActionServerStream{Events: only(tfprotov5.InvokeActionEvent{Type: completed})}, nil
}

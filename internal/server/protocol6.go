package server

import (
	"cmp"
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// Wrap6 wraps a protocol 6 server.
func (c *Core) Wrap6(inner tfprotov6.ProviderServer) tfprotov6.ProviderServer {
	s := &server6{ProviderServer: inner, core: c.newWrapper(inner, kinds6)}
	s.core.announce, s.core.servedTypes = s.announce, s.servedTypes
	s.ListResourceServer = as[tfprotov6.ListResourceServer](inner, absent6{})
	s.ActionServer = as[tfprotov6.ActionServer](inner, absent6{})
	s.stores6 = as[stores6](inner, absent6{})
	if c.opts.watches() || s.core.kept == nil {
		return watcher6{s}
	}
	return s
}

// Unforwarded6 returns an error if inner has calls that Wrap6 would hide.
func Unforwarded6(inner tfprotov6.ProviderServer) error { return unforwarded[forwarded6](inner) }

type forwarded6 interface {
	tfprotov6.ProviderServer
	tfprotov6.ListResourceServer
	tfprotov6.ActionServer
	stores6
}

// server6 adds to GetProviderSchema, and forwards every other call untouched.
type server6 struct {
	tfprotov6.ProviderServer
	optional6
	core *wrapper
}

// optional6 holds the interfaces that callers find by type assertion. They are
// embedded one level down so that they can later join ProviderServer without
// becoming ambiguous.
type optional6 struct {
	tfprotov6.ListResourceServer
	tfprotov6.ActionServer
	stores6
}

func (s *server6) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (resp *tfprotov6.GetProviderSchemaResponse, err error) {
	if s.ProviderServer == nil {
		return &tfprotov6.GetProviderSchemaResponse{Diagnostics: diagnostics6(noServer)}, nil
	}
	logUnforwarded(ctx, Unforwarded6(s.ProviderServer))
	added := s.core.schemaProblems(ctx, func() bool {
		resp, err = s.ProviderServer.GetProviderSchema(ctx, req)
		return resp != nil && failed6(resp.Diagnostics)
	})
	if err != nil || len(added) == 0 {
		return resp, err
	}
	// The inner server may keep its response.
	out := *cmp.Or(resp, &tfprotov6.GetProviderSchemaResponse{})
	out.Diagnostics = slices.Concat(out.Diagnostics, diagnostics6(added...))
	return &out, nil
}

func (s *server6) StopProvider(ctx context.Context, req *tfprotov6.StopProviderRequest) (*tfprotov6.StopProviderResponse, error) {
	s.core.stop()
	return s.ProviderServer.StopProvider(ctx, req)
}

func (s *server6) announce(ctx context.Context) {
	// A failure here comes again in the call that Terraform makes.
	_, _ = s.GetMetadata(ctx, &tfprotov6.GetMetadataRequest{})
}

func (s *server6) servedTypes(ctx context.Context) map[finding.Owner]tftypes.Type {
	resp, err := s.ProviderServer.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil || resp == nil {
		return nil
	}
	served := map[finding.Owner]tftypes.Type{}
	for kind, schemas := range map[finding.Kind]map[string]*tfprotov6.Schema{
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

func failed6(diags []*tfprotov6.Diagnostic) bool { return slices.ContainsFunc(diags, isError6) }

func isError6(d *tfprotov6.Diagnostic) bool {
	return d != nil && d.Severity == tfprotov6.DiagnosticSeverityError
}

func diagnostics6(problems ...problem) []*tfprotov6.Diagnostic {
	var diags []*tfprotov6.Diagnostic
	for _, p := range problems {
		diags = append(diags, &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityError, Summary: p.summary, Detail: p.detail})
	}
	return diags
}

// absent6 answers the optional calls that the inner server lacks.
type absent6 struct{}

func notImplemented6(call string) []*tfprotov6.Diagnostic {
	return diagnostics6(notImplemented(call))
}

func (absent6) ValidateListResourceConfig(context.Context, *tfprotov6.ValidateListResourceConfigRequest) (*tfprotov6.ValidateListResourceConfigResponse, error) {
	return &tfprotov6.ValidateListResourceConfigResponse{Diagnostics: notImplemented6("ValidateListResourceConfig")}, nil
}

func (absent6) ListResource(context.Context, *tfprotov6.ListResourceRequest) (*tfprotov6.ListResourceServerStream, error) {
	return &tfprotov6.ListResourceServerStream{Results: only(tfprotov6.ListResourceResult{Diagnostics: notImplemented6("ListResource")})}, nil
}

func (absent6) ValidateActionConfig(context.Context, *tfprotov6.ValidateActionConfigRequest) (*tfprotov6.ValidateActionConfigResponse, error) {
	return &tfprotov6.ValidateActionConfigResponse{Diagnostics: notImplemented6("ValidateActionConfig")}, nil
}

func (absent6) PlanAction(context.Context, *tfprotov6.PlanActionRequest) (*tfprotov6.PlanActionResponse, error) {
	return &tfprotov6.PlanActionResponse{Diagnostics: notImplemented6("PlanAction")}, nil
}

func (absent6) InvokeAction(context.Context, *tfprotov6.InvokeActionRequest) (*tfprotov6.InvokeActionServerStream, error) {
	completed := tfprotov6.CompletedInvokeActionEventType{Diagnostics: notImplemented6("InvokeAction")}
	return &tfprotov6.InvokeActionServerStream{Events: only(tfprotov6.InvokeActionEvent{Type: completed})}, nil
}

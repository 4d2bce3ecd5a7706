package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server/wire"
)

// Each call here only tells watch6 where its parts are.

func (w watcher6) ValidateProviderConfig(ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Provider}, w.server6.ValidateProviderConfig, req, func(resp *tfprotov6.ValidateProviderConfigResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher6) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Provider}, w.server6.ConfigureProvider, req, func(resp *tfprotov6.ConfigureProviderResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher6) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server6.ValidateResourceConfig, req, func(resp *tfprotov6.ValidateResourceConfigResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher6) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server6.PlanResourceChange, req, func(resp *tfprotov6.PlanResourceChangeResponse) parts6 {
		return parts6{
			diagnostics: &resp.Diagnostics, config: req.Config, planned: req.ProposedNewState,
			prior: state6{value: req.PriorState}, result: &resp.PlannedState,
		}
	})
}

func (w watcher6) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server6.ApplyResourceChange, req, func(resp *tfprotov6.ApplyResourceChangeResponse) parts6 {
		return parts6{
			diagnostics: &resp.Diagnostics, config: req.Config, planned: req.PlannedState,
			prior: state6{value: req.PriorState}, result: &resp.NewState, use: wire.Saved,
		}
	})
}

func (w watcher6) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server6.ReadResource, req, func(resp *tfprotov6.ReadResourceResponse) parts6 {
		return parts6{
			diagnostics: &resp.Diagnostics, refreshes: true, use: wire.Saved,
			prior:  state6{req.CurrentState, req.Private, req.CurrentIdentity},
			result: &resp.NewState, private: &resp.Private, identity: &resp.NewIdentity,
		}
	})
}

func (w watcher6) ImportResourceState(ctx context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server6.ImportResourceState, req, func(resp *tfprotov6.ImportResourceStateResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, imported: &resp.ImportedResources}
	})
}

func (w watcher6) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server6.UpgradeResourceState, req, func(resp *tfprotov6.UpgradeResourceStateResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, old: req.RawState, result: &resp.UpgradedState, use: wire.Saved}
	})
}

func (w watcher6) UpgradeResourceIdentity(ctx context.Context, req *tfprotov6.UpgradeResourceIdentityRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server6.UpgradeResourceIdentity, req, func(resp *tfprotov6.UpgradeResourceIdentityResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics}
	})
}

func (w watcher6) MoveResourceState(ctx context.Context, req *tfprotov6.MoveResourceStateRequest) (*tfprotov6.MoveResourceStateResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TargetTypeName}, w.server6.MoveResourceState, req, func(resp *tfprotov6.MoveResourceStateResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, old: req.SourceState, result: &resp.TargetState, use: wire.Saved}
	})
}

func (w watcher6) GenerateResourceConfig(ctx context.Context, req *tfprotov6.GenerateResourceConfigRequest) (*tfprotov6.GenerateResourceConfigResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server6.GenerateResourceConfig, req, func(resp *tfprotov6.GenerateResourceConfigResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, planned: req.State, result: &resp.Config}
	})
}

func (w watcher6) ValidateDataResourceConfig(ctx context.Context, req *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.DataSource, Name: req.TypeName}, w.server6.ValidateDataResourceConfig, req, func(resp *tfprotov6.ValidateDataResourceConfigResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher6) ReadDataSource(ctx context.Context, req *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.DataSource, Name: req.TypeName}, w.server6.ReadDataSource, req, func(resp *tfprotov6.ReadDataSourceResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, config: req.Config, result: &resp.State, use: wire.Saved}
	})
}

func (w watcher6) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov6.ValidateEphemeralResourceConfigRequest) (*tfprotov6.ValidateEphemeralResourceConfigResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.EphemeralResource, Name: req.TypeName}, w.server6.ValidateEphemeralResourceConfig, req, func(resp *tfprotov6.ValidateEphemeralResourceConfigResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher6) OpenEphemeralResource(ctx context.Context, req *tfprotov6.OpenEphemeralResourceRequest) (*tfprotov6.OpenEphemeralResourceResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.EphemeralResource, Name: req.TypeName}, w.server6.OpenEphemeralResource, req, func(resp *tfprotov6.OpenEphemeralResourceResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, config: req.Config, result: &resp.Result}
	})
}

func (w watcher6) ValidateListResourceConfig(ctx context.Context, req *tfprotov6.ValidateListResourceConfigRequest) (*tfprotov6.ValidateListResourceConfigResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.ListResource, Name: req.TypeName}, w.server6.ValidateListResourceConfig, req, func(resp *tfprotov6.ValidateListResourceConfigResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher6) ValidateActionConfig(ctx context.Context, req *tfprotov6.ValidateActionConfigRequest) (*tfprotov6.ValidateActionConfigResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Action, Name: req.ActionType}, w.server6.ValidateActionConfig, req, func(resp *tfprotov6.ValidateActionConfigResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher6) PlanAction(ctx context.Context, req *tfprotov6.PlanActionRequest) (*tfprotov6.PlanActionResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.Action, Name: req.ActionType}, w.server6.PlanAction, req, func(resp *tfprotov6.PlanActionResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

// CallFunction has one error in place of diagnostics, so ours go into its text.
func (w watcher6) CallFunction(ctx context.Context, req *tfprotov6.CallFunctionRequest) (resp *tfprotov6.CallFunctionResponse, err error) {
	o := finding.Owner{Kind: finding.Function, Name: req.Name}
	w.core.attempt(ctx, o, func() { resp, err = w.server6.CallFunction(ctx, req) })
	var found []finding.Finding
	var original tfprotov6.FunctionError
	if resp != nil && resp.Error != nil {
		if original = *resp.Error; w.core.opts.Explain {
			found = w.core.explain(ctx, o, nil, []complaint{{text: original.Text}})
		}
	}
	if resp != nil && resp.Result != nil {
		_, faults := w.core.inspect(ctx, o, resp.Result.MsgPack, wire.Decoded)
		found = append(found, faults...)
	}
	if found == nil {
		return resp, err
	}
	var text string
	for _, p := range problems(found) {
		text += p.summary + ": " + p.detail + "\n\n"
	}
	return &tfprotov6.CallFunctionResponse{Error: &tfprotov6.FunctionError{Text: text + original.Text, FunctionArgument: original.FunctionArgument}}, err
}

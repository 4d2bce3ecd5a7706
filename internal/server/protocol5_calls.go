// Code generated from protocol6_calls.go by go generate. DO NOT EDIT.

package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server/wire"
)

// Each call here only tells watch5 where its parts are.

func (w watcher5) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Provider}, w.server5.PrepareProviderConfig, req, func(resp *tfprotov5.PrepareProviderConfigResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher5) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Provider}, w.server5.ConfigureProvider, req, func(resp *tfprotov5.ConfigureProviderResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher5) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server5.ValidateResourceTypeConfig, req, func(resp *tfprotov5.ValidateResourceTypeConfigResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher5) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server5.PlanResourceChange, req, func(resp *tfprotov5.PlanResourceChangeResponse) parts5 {
		return parts5{
			diagnostics: &resp.Diagnostics, config: req.Config, planned: req.ProposedNewState,
			prior: state5{value: req.PriorState}, result: &resp.PlannedState,
		}
	})
}

func (w watcher5) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server5.ApplyResourceChange, req, func(resp *tfprotov5.ApplyResourceChangeResponse) parts5 {
		return parts5{
			diagnostics: &resp.Diagnostics, config: req.Config, planned: req.PlannedState,
			prior: state5{value: req.PriorState}, result: &resp.NewState, use: wire.Saved,
		}
	})
}

func (w watcher5) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server5.ReadResource, req, func(resp *tfprotov5.ReadResourceResponse) parts5 {
		return parts5{
			diagnostics: &resp.Diagnostics, refreshes: true, use: wire.Saved,
			prior:  state5{req.CurrentState, req.Private, req.CurrentIdentity},
			result: &resp.NewState, private: &resp.Private, identity: &resp.NewIdentity,
		}
	})
}

func (w watcher5) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server5.ImportResourceState, req, func(resp *tfprotov5.ImportResourceStateResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, imported: &resp.ImportedResources}
	})
}

func (w watcher5) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server5.UpgradeResourceState, req, func(resp *tfprotov5.UpgradeResourceStateResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, old: req.RawState, result: &resp.UpgradedState, use: wire.Saved}
	})
}

func (w watcher5) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server5.UpgradeResourceIdentity, req, func(resp *tfprotov5.UpgradeResourceIdentityResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics}
	})
}

func (w watcher5) MoveResourceState(ctx context.Context, req *tfprotov5.MoveResourceStateRequest) (*tfprotov5.MoveResourceStateResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TargetTypeName}, w.server5.MoveResourceState, req, func(resp *tfprotov5.MoveResourceStateResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, old: req.SourceState, result: &resp.TargetState, use: wire.Saved}
	})
}

func (w watcher5) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Resource, Name: req.TypeName}, w.server5.GenerateResourceConfig, req, func(resp *tfprotov5.GenerateResourceConfigResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, planned: req.State, result: &resp.Config}
	})
}

func (w watcher5) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.DataSource, Name: req.TypeName}, w.server5.ValidateDataSourceConfig, req, func(resp *tfprotov5.ValidateDataSourceConfigResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher5) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.DataSource, Name: req.TypeName}, w.server5.ReadDataSource, req, func(resp *tfprotov5.ReadDataSourceResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, config: req.Config, result: &resp.State, use: wire.Saved}
	})
}

func (w watcher5) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov5.ValidateEphemeralResourceConfigRequest) (*tfprotov5.ValidateEphemeralResourceConfigResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.EphemeralResource, Name: req.TypeName}, w.server5.ValidateEphemeralResourceConfig, req, func(resp *tfprotov5.ValidateEphemeralResourceConfigResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher5) OpenEphemeralResource(ctx context.Context, req *tfprotov5.OpenEphemeralResourceRequest) (*tfprotov5.OpenEphemeralResourceResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.EphemeralResource, Name: req.TypeName}, w.server5.OpenEphemeralResource, req, func(resp *tfprotov5.OpenEphemeralResourceResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, config: req.Config, result: &resp.Result}
	})
}

func (w watcher5) ValidateListResourceConfig(ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.ListResource, Name: req.TypeName}, w.server5.ValidateListResourceConfig, req, func(resp *tfprotov5.ValidateListResourceConfigResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher5) ValidateActionConfig(ctx context.Context, req *tfprotov5.ValidateActionConfigRequest) (*tfprotov5.ValidateActionConfigResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Action, Name: req.ActionType}, w.server5.ValidateActionConfig, req, func(resp *tfprotov5.ValidateActionConfigResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher5) PlanAction(ctx context.Context, req *tfprotov5.PlanActionRequest) (*tfprotov5.PlanActionResponse, error) {
	return watch5(ctx, w.core, finding.Owner{Kind: finding.Action, Name: req.ActionType}, w.server5.PlanAction, req, func(resp *tfprotov5.PlanActionResponse) parts5 {
		return parts5{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

// CallFunction has one error in place of diagnostics, so ours go into its text.
func (w watcher5) CallFunction(ctx context.Context, req *tfprotov5.CallFunctionRequest) (resp *tfprotov5.CallFunctionResponse, err error) {
	o := finding.Owner{Kind: finding.Function, Name: req.Name}
	w.core.attempt(ctx, o, func() { resp, err = w.server5.CallFunction(ctx, req) })
	var found []finding.Finding
	var original tfprotov5.FunctionError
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
	return &tfprotov5.CallFunctionResponse{Error: &tfprotov5.FunctionError{Text: text + original.Text, FunctionArgument: original.FunctionArgument}}, err
}

package server

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
)

// State stores exist only in protocol 6.

var (
	kinds6 = inventory.Kinds()
	kinds5 = slices.DeleteFunc(slices.Clone(kinds6), func(k finding.Kind) bool { return k == finding.StateStore })
)

type (
	stores6 interface{ tfprotov6.StateStoreServer }
	stores5 interface{}
)

func (absent6) ReadStateBytes(context.Context, *tfprotov6.ReadStateBytesRequest) (*tfprotov6.ReadStateBytesStream, error) {
	return &tfprotov6.ReadStateBytesStream{Chunks: only(tfprotov6.ReadStateByteChunk{Diagnostics: notImplemented6("ReadStateBytes")})}, nil
}

func (absent6) WriteStateBytes(context.Context, *tfprotov6.WriteStateBytesStream) (*tfprotov6.WriteStateBytesResponse, error) {
	return &tfprotov6.WriteStateBytesResponse{Diagnostics: notImplemented6("WriteStateBytes")}, nil
}

func (absent6) ValidateStateStoreConfig(context.Context, *tfprotov6.ValidateStateStoreConfigRequest) (*tfprotov6.ValidateStateStoreConfigResponse, error) {
	return &tfprotov6.ValidateStateStoreConfigResponse{Diagnostics: notImplemented6("ValidateStateStoreConfig")}, nil
}

func (absent6) ConfigureStateStore(context.Context, *tfprotov6.ConfigureStateStoreRequest) (*tfprotov6.ConfigureStateStoreResponse, error) {
	return &tfprotov6.ConfigureStateStoreResponse{Diagnostics: notImplemented6("ConfigureStateStore")}, nil
}

func (absent6) GetStates(context.Context, *tfprotov6.GetStatesRequest) (*tfprotov6.GetStatesResponse, error) {
	return &tfprotov6.GetStatesResponse{Diagnostics: notImplemented6("GetStates")}, nil
}

func (absent6) DeleteState(context.Context, *tfprotov6.DeleteStateRequest) (*tfprotov6.DeleteStateResponse, error) {
	return &tfprotov6.DeleteStateResponse{Diagnostics: notImplemented6("DeleteState")}, nil
}

func (absent6) LockState(context.Context, *tfprotov6.LockStateRequest) (*tfprotov6.LockStateResponse, error) {
	return &tfprotov6.LockStateResponse{Diagnostics: notImplemented6("LockState")}, nil
}

func (absent6) UnlockState(context.Context, *tfprotov6.UnlockStateRequest) (*tfprotov6.UnlockStateResponse, error) {
	return &tfprotov6.UnlockStateResponse{Diagnostics: notImplemented6("UnlockState")}, nil
}

func (w watcher6) ValidateStateStoreConfig(ctx context.Context, req *tfprotov6.ValidateStateStoreConfigRequest) (*tfprotov6.ValidateStateStoreConfigResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.StateStore, Name: req.TypeName}, w.server6.ValidateStateStoreConfig, req, func(resp *tfprotov6.ValidateStateStoreConfigResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

func (w watcher6) ConfigureStateStore(ctx context.Context, req *tfprotov6.ConfigureStateStoreRequest) (*tfprotov6.ConfigureStateStoreResponse, error) {
	return watch6(ctx, w.core, finding.Owner{Kind: finding.StateStore, Name: req.TypeName}, w.server6.ConfigureStateStore, req, func(resp *tfprotov6.ConfigureStateStoreResponse) parts6 {
		return parts6{diagnostics: &resp.Diagnostics, config: req.Config}
	})
}

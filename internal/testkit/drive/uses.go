package drive

import (
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
)

const thing = fixture.Thing

// Validate validates a resource.
func Validate(s *Session) {
	config := s.config(s.schemas.ResourceSchemas[thing])
	check("validate", must(s.server.ValidateResourceConfig(s.ctx, &tfprotov6.ValidateResourceConfigRequest{
		TypeName: thing, Config: config, ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	})).Diagnostics)
}

// Resource validates, plans, creates and reads a resource, and plans again.
func Resource(s *Session) {
	Validate(s)
	Create(s)
}

// Create is Resource without the validation.
func Create(s *Session) {
	served := s.schemas.ResourceSchemas[thing]
	t, config := served.ValueType(), s.config(served)
	none := Encode(t, tftypes.NewValue(t, nil))
	var meta *tfprotov6.DynamicValue
	if s.schemas.ProviderMeta != nil {
		meta = s.config(s.schemas.ProviderMeta)
	}
	kept := config
	if slices.ContainsFunc(served.Block.Attributes, func(a *tfprotov6.SchemaAttribute) bool { return a.WriteOnly }) {
		kept = nil
	}

	plan := must(s.server.PlanResourceChange(s.ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: thing, Config: config, ProposedNewState: config, PriorState: none, ProviderMeta: meta,
	}))
	planned := accept("plan", plan.Diagnostics, t, kept, plan.PlannedState)

	apply := must(s.server.ApplyResourceChange(s.ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: thing, Config: config, PlannedState: planned, PriorState: none, ProviderMeta: meta,
	}))
	state := accept("apply", apply.Diagnostics, t, kept, apply.NewState)

	read := must(s.server.ReadResource(s.ctx, &tfprotov6.ReadResourceRequest{
		TypeName: thing, CurrentState: state, CurrentIdentity: apply.NewIdentity, ProviderMeta: meta,
	}))
	state = accept("read", read.Diagnostics, t, kept, read.NewState)

	// Only now does a plan hold computed values.
	plan = must(s.server.PlanResourceChange(s.ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: thing, Config: config, ProposedNewState: state, PriorState: state, PriorIdentity: read.NewIdentity, ProviderMeta: meta,
	}))
	accept("second plan", plan.Diagnostics, t, nil, plan.PlannedState)
}

// Plan plans to create a resource.
func Plan(s *Session) {
	served := s.schemas.ResourceSchemas[thing]
	t, config := served.ValueType(), s.config(served)
	check("plan", must(s.server.PlanResourceChange(s.ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: thing, Config: config, ProposedNewState: config, PriorState: Encode(t, tftypes.NewValue(t, nil)),
	})).Diagnostics)
}

// PlanToDestroy plans to destroy a resource whose state is its configuration.
func PlanToDestroy(s *Session) {
	served := s.schemas.ResourceSchemas[thing]
	none := Encode(served.ValueType(), tftypes.NewValue(served.ValueType(), nil))
	check("plan", must(s.server.PlanResourceChange(s.ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: thing, Config: none, ProposedNewState: none, PriorState: s.config(served),
	})).Diagnostics)
}

// Update updates a resource whose state is its configuration, and leaves the named
// attribute unknown in the plan, as the framework does with a computed one.
func Update(unknown string) Use {
	return func(s *Session) {
		served := s.schemas.ResourceSchemas[thing]
		t, config := served.ValueType(), s.config(served)
		resp := must(s.server.ApplyResourceChange(s.ctx, &tfprotov6.ApplyResourceChangeRequest{
			TypeName: thing, Config: config, PriorState: config, PlannedState: Encode(t, Config{Unknown: []string{unknown}}.Of(served)),
		}))
		accept("apply", resp.Diagnostics, t, config, resp.NewState)
	}
}

// Change plans and applies an update in which one attribute gets a new value. The state is
// the configuration as it was.
func Change(attribute string, value any) Use {
	return func(s *Session) {
		served := s.schemas.ResourceSchemas[thing]
		t, prior := served.ValueType(), s.config(served)
		s.Config.Values = map[string]any{attribute: value}
		config := s.config(served)
		plan := must(s.server.PlanResourceChange(s.ctx, &tfprotov6.PlanResourceChangeRequest{TypeName: thing, Config: config, ProposedNewState: config, PriorState: prior}))
		planned := accept("plan", plan.Diagnostics, t, config, plan.PlannedState)
		if len(plan.RequiresReplace) > 0 && forcesReplacement(plan.RequiresReplace, t, prior, planned) {
			panic(failure{errors.New("plan: must be replaced")})
		}
		resp := must(s.server.ApplyResourceChange(s.ctx, &tfprotov6.ApplyResourceChangeRequest{TypeName: thing, Config: config, PriorState: prior, PlannedState: planned}))
		accept("apply", resp.Diagnostics, t, config, resp.NewState)
	}
}

// forcesReplacement reports whether a plan changes what any of the paths names.
func forcesReplacement(paths []*tftypes.AttributePath, t tftypes.Type, prior, planned *tfprotov6.DynamicValue) bool {
	return slices.ContainsFunc(paths, func(p *tftypes.AttributePath) bool {
		before, _, missedBefore := tftypes.WalkAttributePath(must(prior.Unmarshal(t)), p)
		after, _, missedAfter := tftypes.WalkAttributePath(must(planned.Unmarshal(t)), p)
		if missedBefore != nil && missedAfter != nil {
			panic(failure{errors.New("plan: Provider produced invalid plan")})
		}
		return missedBefore != nil || missedAfter != nil || !before.(tftypes.Value).Equal(after.(tftypes.Value))
	})
}

// Apply creates a resource whose plan is its configuration.
func Apply(s *Session) {
	served := s.schemas.ResourceSchemas[thing]
	t, config := served.ValueType(), s.config(served)
	resp := must(s.server.ApplyResourceChange(s.ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: thing, Config: config, PlannedState: config, PriorState: Encode(t, tftypes.NewValue(t, nil)),
	}))
	accept("apply", resp.Diagnostics, t, config, resp.NewState)
}

// Refresh reads a resource whose state is its configuration.
func Refresh(s *Session) {
	served := s.schemas.ResourceSchemas[thing]
	resp := must(s.server.ReadResource(s.ctx, &tfprotov6.ReadResourceRequest{TypeName: thing, CurrentState: s.config(served)}))
	accept("read", resp.Diagnostics, served.ValueType(), nil, resp.NewState)
}

// Generate asks for the configuration of a resource's state.
func Generate(s *Session) {
	served := s.schemas.ResourceSchemas[thing]
	resp := must(s.server.GenerateResourceConfig(s.ctx, &tfprotov6.GenerateResourceConfigRequest{TypeName: thing, State: s.config(served)}))
	accept("generate", resp.Diagnostics, served.ValueType(), nil, resp.Config)
}

// ImportByIdentity is Import for a user who gives an identity.
func ImportByIdentity(s *Session) {
	t := must(s.server.GetResourceIdentitySchemas(s.ctx, &tfprotov6.GetResourceIdentitySchemasRequest{})).IdentitySchemas[thing].ValueType()
	identity := &tfprotov6.ResourceIdentityData{IdentityData: Encode(t, fixture.Sample("", t, 0))}
	check("import", must(s.server.ImportResourceState(s.ctx, &tfprotov6.ImportResourceStateRequest{TypeName: thing, Identity: identity})).Diagnostics)
}

// Import imports a resource.
func Import(s *Session) {
	resp := must(s.server.ImportResourceState(s.ctx, &tfprotov6.ImportResourceStateRequest{TypeName: thing, ID: "one"}))
	for _, r := range resp.ImportedResources {
		accept("import", resp.Diagnostics, s.schemas.ResourceSchemas[thing].ValueType(), nil, r.State)
	}
	check("import", resp.Diagnostics)
}

// Upgrade returns the use that upgrades old state, given as JSON. The result must
// keep all that the JSON want has, if that is not empty.
func Upgrade(version int64, old, want string) Use {
	return func(s *Session) {
		resp := must(s.server.UpgradeResourceState(s.ctx, &tfprotov6.UpgradeResourceStateRequest{
			TypeName: thing, Version: version, RawState: &tfprotov6.RawState{JSON: []byte(old)},
		}))
		s.acceptOld("upgrade", resp.Diagnostics, want, resp.UpgradedState)
	}
}

// Move is Upgrade for state that is moved from another type.
func Move(old, want string) Use {
	return func(s *Session) {
		resp := must(s.server.MoveResourceState(s.ctx, &tfprotov6.MoveResourceStateRequest{
			TargetTypeName: thing, SourceTypeName: "other_thing", SourceProviderAddress: "example.com/example/other",
			SourceState: &tfprotov6.RawState{JSON: []byte(old)},
		}))
		s.acceptOld("move", resp.Diagnostics, want, resp.TargetState)
	}
}

func (s *Session) acceptOld(step string, diags []*tfprotov6.Diagnostic, want string, result *tfprotov6.DynamicValue) {
	t := s.schemas.ResourceSchemas[thing].ValueType()
	accept(step, diags, t, nil, result)
	if want != "" && !keeps(must(ctyjson.Unmarshal([]byte(want), Type(t))), must(Decode(result.MsgPack, Type(t)))) {
		panic(failure{errors.New(step + ": a value is silently lost")})
	}
}

// UpgradeIdentity returns the use that upgrades an old identity, given as JSON.
func UpgradeIdentity(version int64, old string) Use {
	return func(s *Session) {
		check("upgrade identity", must(s.server.UpgradeResourceIdentity(s.ctx, &tfprotov6.UpgradeResourceIdentityRequest{
			TypeName: thing, Version: version, RawIdentity: &tfprotov6.RawState{JSON: []byte(old)},
		})).Diagnostics)
	}
}

// DataSource validates and reads a data source.
func DataSource(s *Session) {
	ValidateData(s)
	Read(s)
}

// ValidateData validates a data source.
func ValidateData(s *Session) {
	config := s.config(s.schemas.DataSourceSchemas[thing])
	check("validate", must(s.server.ValidateDataResourceConfig(s.ctx, &tfprotov6.ValidateDataResourceConfigRequest{TypeName: thing, Config: config})).Diagnostics)
}

// Read is DataSource without the validation.
func Read(s *Session) {
	served := s.schemas.DataSourceSchemas[thing]
	resp := must(s.server.ReadDataSource(s.ctx, &tfprotov6.ReadDataSourceRequest{TypeName: thing, Config: s.config(served)}))
	accept("read", resp.Diagnostics, served.ValueType(), s.config(served), resp.State)
}

// ValidateProvider validates the provider's configuration.
func ValidateProvider(s *Session) {
	check("validate", must(s.server.ValidateProviderConfig(s.ctx, &tfprotov6.ValidateProviderConfigRequest{Config: s.config(s.schemas.Provider)})).Diagnostics)
}

// Configure configures the provider.
func Configure(s *Session) {
	check("configure", must(s.server.ConfigureProvider(s.ctx, &tfprotov6.ConfigureProviderRequest{Config: s.config(s.schemas.Provider)})).Diagnostics)
}

// ValidateEphemeral validates an ephemeral resource.
func ValidateEphemeral(s *Session) {
	config := s.config(s.schemas.EphemeralResourceSchemas[thing])
	check("validate", must(s.server.ValidateEphemeralResourceConfig(s.ctx, &tfprotov6.ValidateEphemeralResourceConfigRequest{TypeName: thing, Config: config})).Diagnostics)
}

// Open opens an ephemeral resource.
func Open(s *Session) {
	served := s.schemas.EphemeralResourceSchemas[thing]
	resp := must(s.server.OpenEphemeralResource(s.ctx, &tfprotov6.OpenEphemeralResourceRequest{TypeName: thing, Config: s.config(served)}))
	accept("open", resp.Diagnostics, served.ValueType(), nil, resp.Result)
}

// ValidateList validates a list resource.
func ValidateList(s *Session) {
	config := s.config(s.schemas.ListResourceSchemas[thing])
	check("validate", must(s.server.(tfprotov6.ListResourceServer).ValidateListResourceConfig(s.ctx, &tfprotov6.ValidateListResourceConfigRequest{TypeName: thing, Config: config})).Diagnostics)
}

// List lists resources, of which there must be some.
func List(s *Session) {
	results := slices.Collect(must(s.server.(tfprotov6.ListResourceServer).ListResource(s.ctx, &tfprotov6.ListResourceRequest{
		TypeName: thing, Config: s.config(s.schemas.ListResourceSchemas[thing]), IncludeResource: true, Limit: 10,
	})).Results)
	for _, r := range append(results, tfprotov6.ListResourceResult{})[:max(len(results), 1)] {
		accept("list", r.Diagnostics, s.schemas.ResourceSchemas[thing].ValueType(), nil, r.Resource)
	}
}

// ValidateAction validates an action.
func ValidateAction(s *Session) {
	config := s.config(s.schemas.ActionSchemas[thing].Schema)
	check("validate", must(s.server.(tfprotov6.ActionServer).ValidateActionConfig(s.ctx, &tfprotov6.ValidateActionConfigRequest{ActionType: thing, Config: config})).Diagnostics)
}

// PlanAction plans an action.
func PlanAction(s *Session) {
	config := s.config(s.schemas.ActionSchemas[thing].Schema)
	check("plan", must(s.server.(tfprotov6.ActionServer).PlanAction(s.ctx, &tfprotov6.PlanActionRequest{ActionType: thing, Config: config})).Diagnostics)
}

// Invoke invokes an action, which must report progress and then complete.
func Invoke(s *Session) {
	config := s.config(s.schemas.ActionSchemas[thing].Schema)
	events := slices.Collect(must(s.server.(tfprotov6.ActionServer).InvokeAction(s.ctx, &tfprotov6.InvokeActionRequest{ActionType: thing, Config: config})).Events)
	check("invoke", events[len(events)-1].Type.(tfprotov6.CompletedInvokeActionEventType).Diagnostics)
	if len(events) < 2 {
		panic(failure{errors.New("invoke: no progress")})
	}
}

// ValidateStore validates a state store.
func ValidateStore(s *Session) {
	config := s.config(s.schemas.StateStoreSchemas[thing])
	check("validate", must(s.server.(tfprotov6.StateStoreServer).ValidateStateStoreConfig(s.ctx, &tfprotov6.ValidateStateStoreConfigRequest{TypeName: thing, Config: config})).Diagnostics)
}

// Call calls the function "thing" with an argument for each parameter.
func Call(s *Session) {
	served := s.schemas.Functions["thing"]
	req := &tfprotov6.CallFunctionRequest{Name: "thing"}
	for _, p := range served.Parameters {
		argument := fixture.Sample(p.Name, p.Type, 0)
		if slices.Contains(s.Config.Unset, p.Name) {
			argument = tftypes.NewValue(p.Type, nil)
		} else if slices.Contains(s.Config.Unknown, p.Name) {
			argument = tftypes.NewValue(p.Type, tftypes.UnknownValue)
		}
		req.Arguments = append(req.Arguments, Encode(p.Type, argument))
	}
	resp := must(s.server.CallFunction(s.ctx, req))
	if resp.Error != nil {
		panic(failure{errors.New("call: " + resp.Error.Text)})
	}
	accept("call", nil, served.Return.Type, nil, resp.Result)
}

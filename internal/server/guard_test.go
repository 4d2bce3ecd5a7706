package server_test

import (
	"context"
	"strings"
	"testing"

	eschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

// mixed returns a collection of objects whose "n" is a number and then a string.
func mixed(kind string) tftypes.Value {
	element := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"n": tftypes.DynamicPseudoType}}
	a := tftypes.NewValue(element, map[string]tftypes.Value{"n": tftypes.NewValue(tftypes.Number, 1)})
	b := tftypes.NewValue(element, map[string]tftypes.Value{"n": tftypes.NewValue(tftypes.String, "hidden")})
	if kind == "map" {
		return tftypes.NewValue(tftypes.Map{ElementType: element}, map[string]tftypes.Value{"alice": a, "bob": b})
	}
	return tftypes.NewValue(Either[tftypes.Type](kind == "set", tftypes.Set{ElementType: element}, tftypes.List{ElementType: element}), []tftypes.Value{a, b})
}

// spoiling returns a usage that puts bad in place of every "child".
func spoiling(bad tftypes.Value) fixture.Usage {
	return fixture.Usage{Result: func(_ string, result tftypes.Value) tftypes.Value {
		return Must(tftypes.Transform(result, func(p *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
			return Either(p.LastStep() == tftypes.AttributeName("child"), bad, v), nil
		}))
	}}
}

func guarding(p provider.Provider, opts ...schemacheck.ServeOption) tfprotov6.ProviderServer {
	return schemacheck.NewProtocol6(p, append(opts, schemacheck.WithResponseGuard())...)()
}

func TestGuardMessages(t *testing.T) {
	for _, c := range []struct {
		kind      string
		sensitive bool
		want      string
	}{
		{"list", false, `apply: Provider Returned Elements of Different Types: Resource "examplecloud_thing" returned a list for "outer.child" whose elements differ in type.

  element 0: "n" is a number
  element 1: "n" is a string

Terraform would crash with "inconsistent list element types", so the value was withheld.
`},
		{"set", false, `returned a set for "outer.child"`},
		{"map", false, "  element \"alice\": \"n\" is a number\n  element \"bob\":   \"n\" is a string\n"},
		{"map", true, "for a part of the sensitive \"outer.child\" whose elements differ in type.\n\n  one element: a part is a number\n  another:     a part is a string\n"},
	} {
		r := Within(schema.DynamicAttribute{Computed: true, Sensitive: c.sensitive})
		r.Usage = spoiling(mixed(c.kind))
		ExpectFailure(t, "the bare server", drive.Run(t.Context(), Bare(fixture.Of(r)), drive.Config{}, drive.Apply), "inconsistent "+c.kind+" element types")
		ExpectFailure(t, "the guard", drive.Run(t.Context(), guarding(fixture.Of(r)), drive.Config{}, drive.Apply), c.want)
	}
}

func TestGuardHidesWhatLiesBelowASensitiveChild(t *testing.T) {
	element := schema.NestedAttributeObject{Attributes: Attrs{"n": schema.DynamicAttribute{Computed: true, Sensitive: true}}}
	r := ResourceOf(Attrs{"child": schema.ListNestedAttribute{Computed: true, CustomType: fixture.List(element.Type()), NestedObject: element}})
	withKey := func(name string) tftypes.Value {
		secret := fixture.Sample("", tftypes.Object{AttributeTypes: map[string]tftypes.Type{name: tftypes.Bool}}, 0)
		return tftypes.NewValue(element.Type().TerraformType(t.Context()), map[string]tftypes.Value{"n": secret})
	}
	r.Usage = spoiling(tftypes.NewValue(tftypes.List{ElementType: withKey("a").Type()}, []tftypes.Value{withKey("alice"), withKey("bob")}))
	err := drive.Run(t.Context(), guarding(fixture.Of(r), schemacheck.WithExplainOnly()), drive.Config{}, drive.Apply)
	if ExpectFailure(t, "the guard", err, `element 0: a part of "n" is a bool`); strings.Contains(err.Error(), "alice") || !strings.Contains(err.Error(), "dynamic-in-collection") {
		t.Errorf("a name is shown, or the finding is not: %v", err)
	}
}

// Terraform takes no null for a list of blocks.
func TestGuardEmptiesABadBlock(t *testing.T) {
	r := fixture.Resource{Def: schema.Schema{Blocks: Blocks{"child": schema.ListNestedBlock{
		CustomType: fixture.List(Object(PairTypes(true))), NestedObject: schema.NestedBlockObject{Attributes: Pair()},
	}}}}
	r.Usage = spoiling(fixture.Sample("", tftypes.List{ElementType: Object(PairTypes(true)).TerraformType(t.Context())}, 0))
	const noBlocks = "\x81\xa5child\x90"
	given := &tfprotov6.DynamicValue{MsgPack: []byte(noBlocks)}
	resp := Must(guarding(fixture.Of(r)).ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{TypeName: fixture.Thing, Config: given, PlannedState: given, PriorState: given}))
	if string(resp.NewState.MsgPack) != noBlocks || len(resp.Diagnostics) != 1 || !strings.Contains(resp.Diagnostics[0].Detail, `"child.second"`) {
		t.Errorf("got % x and %v", resp.NewState.MsgPack, resp.Diagnostics)
	}
}

func TestGuardNullsOnlyTheOffendingAttribute(t *testing.T) {
	r := Outer(schema.SingleNestedAttribute{Optional: true, Attributes: Attrs{"name": OptionalString, "child": schema.DynamicAttribute{Optional: true}}})
	r.Usage = spoiling(mixed("list"))
	served := r.Def.Type().TerraformType(t.Context())
	given := drive.Encode(served, fixture.Sample("", served, 0))
	s := Must(schemacheck.NewProtocol6WithError(fixture.Of(r))())

	apply := Must(s.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{TypeName: fixture.Thing, Config: given, PlannedState: given, PriorState: given}))
	state := Must(drive.Decode(apply.NewState.MsgPack, drive.Type(served))).GetAttr("outer")
	if len(apply.Diagnostics) != 1 || !state.GetAttr("child").IsNull() || state.GetAttr("name").IsNull() {
		t.Errorf("got %#v and %v", state, apply.Diagnostics)
	}
	read := Must(s.ReadResource(t.Context(), &tfprotov6.ReadResourceRequest{TypeName: fixture.Thing, CurrentState: given}))
	if len(read.Diagnostics) != 1 || read.NewState != given {
		t.Errorf("the prior state was not kept: %+v", read)
	}
}

func TestGuardCoversEveryResult(t *testing.T) {
	usage := spoiling(mixed("list"))
	spoilt := func(ctx context.Context, state *tfsdk.State) {
		state.Raw = usage.Result("", fixture.Sample("", state.Schema.Type().TerraformType(ctx), 0))
	}
	child := schema.DynamicAttribute{Optional: true}
	r := ResourceOf(Attrs{"id": OptionalString, "child": child})
	r.Usage, r.Def.Version = usage, 1
	r.Upgraders = map[int64]resource.StateUpgrader{0: {StateUpgrader: func(ctx context.Context, _ resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
		spoilt(ctx, &resp.State)
	}}}
	r.Movers = []resource.StateMover{{StateMover: func(ctx context.Context, _ resource.MoveStateRequest, resp *resource.MoveStateResponse) {
		spoilt(ctx, &resp.TargetState)
	}}}
	identity := identityschema.Schema{Attributes: map[string]identityschema.Attribute{"id": identityschema.StringAttribute{RequiredForImport: true}}}
	result := Must(types.DynamicType.ValueFromTerraform(t.Context(), mixed("list")))
	for name, c := range map[string]struct {
		p   provider.Provider
		use drive.Use
	}{
		"plan":        {fixture.Of(Planning(r)), drive.Create},
		"apply":       {fixture.Of(r), drive.Apply},
		"read":        {fixture.Of(r), drive.Refresh},
		"import":      {fixture.Of(fixture.Importable{Resource: r}), drive.Import},
		"upgrade":     {fixture.Of(r), drive.Upgrade(0, "{}", "")},
		"move":        {fixture.Of(r), drive.Move("{}", "")},
		"data source": {fixture.Of(DataOf(r)), drive.Read},
		"open":        {fixture.Of(fixture.Ephemeral{Usage: usage, Def: eschema.Schema{Attributes: map[string]eschema.Attribute{"child": child}}}), drive.Open},
		"list":        {fixture.Of(fixture.Identified{Resource: r, Identity: identity}, fixture.Lister{Usage: usage}), drive.List},
		"call":        {fixture.Of(fixture.Function{Result: result, Def: function.Definition{Return: function.DynamicReturn{}}}), drive.Call},
	} {
		t.Run(name, func(t *testing.T) {
			ExpectFailure(t, "the bare server", drive.Run(t.Context(), Bare(c.p), drive.Config{}, c.use), Rejected)
			ExpectFailure(t, "the guard", drive.Run(t.Context(), guarding(c.p), drive.Config{}, c.use), "Provider Returned Elements of Different Types")
		})
	}
}

// Terraform expects a type beside a list of blocks that hold something dynamic.
func TestGuardExplainsAMissingTypeInABlock(t *testing.T) {
	p := fixture.Of(fixture.Resource{Def: schema.Schema{Blocks: Blocks{"outer": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
		Attributes: Attrs{"child": schema.SetAttribute{Computed: true, CustomType: fixture.Set(nil)}},
	}}}}})
	err := drive.Run(t.Context(), guarding(p, schemacheck.WithExplainOnly()), LeftUnset, drive.Create)
	ExpectFailure(t, "the guard", err, `plan: Type Is Missing: Resource "examplecloud_thing" has no type for each element of "outer.child"`)
}

func TestGuardExplainsAResultThatDoesNotFit(t *testing.T) {
	p := fixture.Of(DataOf(Outer(ComputedList(fixture.List(Object(StringTypes("first", "zone")))))))
	s := guarding(p, schemacheck.WithIgnore(schemacheck.Ignore{Rule: schemacheck.RuleExtraAttribute, Reason: "known"}))
	ExpectFailure(t, "the guard", drive.Run(t.Context(), s, drive.Config{}, drive.Read), `read: Custom Type Has an Undeclared Attribute: Data source "examplecloud_thing" does not declare "outer.zone"`)
}

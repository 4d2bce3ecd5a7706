package server_test

import (
	"bytes"
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	lschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/metaschema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

func explaining(p provider.Provider, opts ...schemacheck.ServeOption) tfprotov6.ProviderServer {
	return schemacheck.NewProtocol6(p, append(opts, schemacheck.WithExplainOnly())...)()
}

// everywhere has a fault, or none, in every kind of schema but identities and
// provider meta.
func everywhere(fault bool) *fixture.Provider {
	p := fixture.Everywhere(fixture.Object(PairTypes(fault)), types.StringType)
	p.Meta = metaschema.Schema{}
	Edit(p, func(f *fixture.Function) {
		f.Def, f.Result = function.Definition{Return: function.ListReturn{CustomType: fixture.List(types.StringType), ElementType: Either[attr.Type](fault, types.BoolType, types.StringType)}}, []string{"a"}
	})
	Edit(p, func(r *fixture.Identified) {
		prior := Outer(PairObject(PairTypes(false))).Def
		copyTo := func(ctx context.Context, old *tfsdk.State, to *tfsdk.State, identity *tfsdk.ResourceIdentity) diag.Diagnostics {
			if identity != nil {
				identity.Raw = fixture.Sample("", identity.Schema.Type().TerraformType(ctx), 0)
			}
			return CopyPair(ctx, old, to)
		}
		r.Upgraders[0] = resource.StateUpgrader{PriorSchema: &prior, StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			resp.Diagnostics = copyTo(ctx, req.State, &resp.State, nil)
		}}
		r.Movers[0] = resource.StateMover{SourceSchema: &prior, StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
			resp.Diagnostics = copyTo(ctx, req.SourceState, &resp.TargetState, resp.TargetIdentity)
		}}
	})
	return p
}

var everyUse = map[string]drive.Use{
	"validate provider": drive.ValidateProvider, "configure": drive.Configure,
	"validate": drive.Validate, "plan": drive.Create, "apply": drive.Apply,
	"upgrade": drive.Upgrade(0, OldPair, OldPair), "move": drive.Move(OldPair, OldPair),
	"validate data source": drive.ValidateData, "read data source": drive.Read,
	"validate ephemeral": drive.ValidateEphemeral, "open": drive.Open,
	"validate list": drive.ValidateList, "list": drive.List,
	"validate action": drive.ValidateAction, "plan action": drive.PlanAction, "invoke": drive.Invoke,
	"validate store": drive.ValidateStore, "call": drive.Call,
}

// expectExplained fails unless the explained failure is our message and then all
// of the bare one.
func expectExplained(t *testing.T, p provider.Provider, c drive.Config, use drive.Use, want string) {
	t.Helper()
	before, after := drive.Run(t.Context(), Bare(p), c, use), drive.Run(t.Context(), explaining(p), c, use)
	if before == nil || after == nil {
		t.Fatalf("both should fail: %v, %v", before, after)
	}
	_, original, _ := strings.Cut(before.Error(), ": ")
	if ours, whole := strings.CutSuffix(after.Error(), original); !whole || !strings.Contains(ours, want) || strings.Count(ours, "[schemacheck: ") != 1 {
		t.Errorf("got\n%v\nwant one finding with %s, and then\n%v", after, want, original)
	}
}

func TestExplainOnlyCoversEveryCall(t *testing.T) {
	for name, use := range everyUse {
		t.Run(name, func(t *testing.T) {
			expectExplained(t, everywhere(true), drive.Config{}, use, Either(name == "call", `"return"`, `"outer.second"`))
			for _, s := range []tfprotov6.ProviderServer{
				schemacheck.NewProtocol6(everywhere(false))(), explaining(everywhere(false), schemacheck.WithResponseGuard()),
			} {
				ExpectFailure(t, "the sound provider", drive.Run(t.Context(), s, drive.Config{}, use), "")
			}
		})
	}
	t.Run("read", func(t *testing.T) {
		expectExplained(t, fixture.Of(Outer(PairObject(PairTypes(true)))), drive.Config{}, drive.Refresh, `"outer.second"`)
	})
	t.Run("import", func(t *testing.T) {
		r := Outer(PairObject(PairTypes(true)))
		expectExplained(t, fixture.Of(importing{r}), drive.Config{}, drive.Import, `"outer.second"`)
	})
	t.Run("generate configuration", func(t *testing.T) {
		expectExplained(t, fixture.Of(Outer(PairObject(PairTypes(true)))), drive.Config{}, drive.Generate, `"outer.second"`)
	})
	t.Run("upgrade identity", func(t *testing.T) {
		p := fixture.Everywhere(fixture.Object(PairTypes(false)), nil)
		Edit(p, func(r *fixture.Identified) {
			r.IdentityUpgraders[0] = resource.IdentityUpgrader{IdentityUpgrader: func(ctx context.Context, _ resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
				resp.Diagnostics = resp.Identity.Set(ctx, One[types.List]{Outer: types.ListNull(types.StringType)})
			}}
		})
		expectExplained(t, p, drive.Config{}, drive.UpgradeIdentity(0, `{"outer": ["a"]}`), `The identity of resource "examplecloud_thing" has no type`)
	})
	t.Run("provider meta", func(t *testing.T) {
		p := fixture.Of(Outer(OptionalString))
		p.Meta = fixture.Everywhere(fixture.Object(PairTypes(true)), types.StringType).Meta
		expectExplained(t, p, drive.Config{}, drive.Create, `Provider meta "examplecloud" declares "outer.second"`)
	})
}

type importing struct{ fixture.Resource }

func (importing) ImportState(ctx context.Context, _ resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resp.Diagnostics = resp.State.Set(ctx, One[PairModel]{})
}

// twoFaults returns a resource whose "outer" and "other" are both faulty, and
// whose operations end as fail says.
func twoFaults(fail func(string) diag.Diagnostics) fixture.Resource {
	r := ResourceOf(Attrs{"name": OptionalString, "outer": PairObject(PairTypes(true)), "other": PairObject(PairTypes(true))})
	r.Fail = fail
	return r
}

func TestExplainOnlyLeavesOutWhatIsNotSet(t *testing.T) {
	p := fixture.Of(twoFaults(func(string) diag.Diagnostics {
		return diag.Diagnostics{diag.NewAttributeErrorDiagnostic(path.Root("outer"), "API Error", "Quota exceeded.")}
	}))
	expectExplained(t, p, drive.Config{Unset: []string{"other"}}, drive.Validate, `"outer.second"`)

	for _, c := range []drive.Config{{Unset: []string{"outer", "other"}}, {Unknown: []string{"outer", "other"}}} {
		if err := drive.Run(t.Context(), explaining(p), c, drive.Apply); err == nil || err.Error() != "apply: API Error: Quota exceeded." {
			t.Errorf("with %+v, got %v", c, err)
		}
	}

	ignore := schemacheck.WithIgnore(schemacheck.Ignore{Rule: schemacheck.RuleMissingAttribute, Reason: "known"})
	if err := drive.Run(t.Context(), explaining(p, ignore), drive.Config{}, drive.Validate); err == nil || strings.Contains(err.Error(), "schemacheck") {
		t.Errorf("with the findings ignored, got %v", err)
	}
}

// The child is null, and the framework names it without its parent.
func TestExplainOnlyFollowsAPartialPath(t *testing.T) {
	r := Outer(Holding(schema.DynamicAttribute{Computed: true}, types.StringType))
	expectExplained(t, fixture.Of(r), drive.Config{}, drive.Create, `"outer.child"`)
}

func TestExplainOnlyExplainsAPanicInsideAList(t *testing.T) {
	for _, fault := range []bool{true, false} {
		p := everywhere(fault)
		Edit(p, func(l *fixture.Lister) {
			l.Def, l.Result = lschema.Schema{}, func(string, tftypes.Value) tftypes.Value { panic("no client") }
		})
		var logged bytes.Buffer
		err := drive.Run(tflogtest.RootLogger(t.Context(), &logged), explaining(p), drive.Config{}, drive.List)
		if ExpectFailure(t, "the list", err, "panic: no client"); strings.Contains(logged.String(), "may be the cause") != fault {
			t.Errorf("with a fault: %v; the log has %s", fault, &logged)
		}
	}
}

func TestAStreamCanBeLeftEarly(t *testing.T) {
	s, empty := explaining(everywhere(false)), &tfprotov6.DynamicValue{JSON: []byte("{}")}
	seen := 0
	for range Must(s.(tfprotov6.ListResourceServer).ListResource(t.Context(), &tfprotov6.ListResourceRequest{TypeName: fixture.Thing, Config: empty})).Results {
		seen++
		break
	}
	for range Must(s.(tfprotov6.ActionServer).InvokeAction(t.Context(), &tfprotov6.InvokeActionRequest{ActionType: fixture.Thing, Config: empty})).Events {
		seen++
		break
	}
	if seen != 2 {
		t.Errorf("saw %d items", seen)
	}
}

// counting counts the calls to a provider's list of resources.
type counting struct {
	*fixture.Provider
	lists *atomic.Int64
}

func (c counting) Resources(ctx context.Context) []func() resource.Resource {
	c.lists.Add(1)
	return c.Provider.Resources(ctx)
}

func TestEachSchemaIsCheckedOnceAndOnlyWhenNeeded(t *testing.T) {
	for _, c := range []struct {
		name    string
		opts    []schemacheck.ServeOption
		config  drive.Config
		use     drive.Use
		checked int64
	}{
		{"success", nil, drive.Config{Unset: []string{"outer", "other"}}, drive.Resource, 0},
		{"failure", nil, drive.Config{}, drive.Validate, 1},
		{"guarded success", []schemacheck.ServeOption{schemacheck.WithResponseGuard()}, drive.Config{Unset: []string{"outer", "other"}}, drive.Resource, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			// The framework has made all its own calls once the bare server has been used.
			var lists, used, unused atomic.Int64
			r := twoFaults(nil)
			r.OnSchema = func(*resource.SchemaResponse) { used.Add(1) }
			p := counting{fixture.Of(r, fixture.Resource{Name: "examplecloud_unused", OnSchema: func(*resource.SchemaResponse) { unused.Add(1) }}), &lists}
			inner := cachedSchemas{Bare(p), Must(Bare(p).GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{}))}
			want := drive.Run(t.Context(), inner, c.config, c.use)
			before := [3]int64{lists.Load(), used.Load(), unused.Load()}

			newServer := schemacheck.WrapProtocol6(func() tfprotov6.ProviderServer { return inner }, p, append(c.opts, schemacheck.WithExplainOnly())...)
			var calls sync.WaitGroup
			for range 100 {
				calls.Go(func() {
					if err := drive.Run(t.Context(), newServer(), c.config, c.use); (err == nil) != (want == nil) || err != nil && !strings.Contains(err.Error(), `"outer.second"`) {
						t.Errorf("got %v", err)
					}
				})
			}
			calls.Wait()
			if got := [3]int64{lists.Load() - before[0], used.Load() - before[1], unused.Load() - before[2]}; got != [3]int64{1, c.checked, 0} {
				t.Errorf("added calls to the list, the schema and another schema: %v", got)
			}
		})
	}
}

// cachedSchemas answers GetProviderSchema without the server, as Terraform does
// for the processes that validate, plan and apply.
type cachedSchemas struct {
	tfprotov6.ProviderServer
	schemas *tfprotov6.GetProviderSchemaResponse
}

func (c cachedSchemas) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return c.schemas, nil
}

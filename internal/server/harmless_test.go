package server_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/gen"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

// These tests hold the promise of the release mode: nothing is ever worse than
// under the bare server.

// foreign is a server that is not the framework's own, as a mux server is not.
type foreign struct{ tfprotov6.ProviderServer }

func releaseAround(inner tfprotov6.ProviderServer, p provider.Provider) tfprotov6.ProviderServer {
	return schemacheck.WrapProtocol6(func() tfprotov6.ProviderServer { return inner }, p, ReleaseOptions...)()
}

// journal is a provider that notes each call to its lists and to Configure.
type journal struct {
	*fixture.Provider
	note func(string)
}

func (j journal) Resources(ctx context.Context) []func() resource.Resource {
	j.note("list")
	return j.Provider.Resources(ctx)
}

func (j journal) DataSources(ctx context.Context) []func() datasource.DataSource {
	j.note("list")
	return j.Provider.DataSources(ctx)
}

func (j journal) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
	j.note("configure")
}

// noting returns a provider of r and a data source like it, and the calls so far
// to its lists, its Schema methods and its operations.
func noting(r fixture.Resource) (provider.Provider, *[]string) {
	calls := new([]string)
	note := func(call string) { *calls = append(*calls, call) }
	r.OnSchema = func(*resource.SchemaResponse) { note("schema") }
	r.Fail = func(operation string) diag.Diagnostics { note(operation); return nil }
	return journal{fixture.Of(r, DataOf(r)), note}, calls
}

// recording keeps the responses that carry a value.
type recording struct {
	cachedSchemas
	seen *[]string
}

func (r recording) record(state *tfprotov6.DynamicValue, diags []*tfprotov6.Diagnostic) {
	served := drive.Type(r.schemas.ResourceSchemas[fixture.Thing].ValueType())
	*r.seen = append(*r.seen, Must(drive.Decode(state.MsgPack, served)).GoString(), string(Must(json.Marshal(diags))))
}

func (r recording) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	resp := Must(r.ProviderServer.PlanResourceChange(ctx, req))
	r.record(resp.PlannedState, resp.Diagnostics)
	return resp, nil
}

func (r recording) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	resp := Must(r.ProviderServer.ApplyResourceChange(ctx, req))
	r.record(resp.NewState, resp.Diagnostics)
	return resp, nil
}

func (r recording) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	resp := Must(r.ProviderServer.ReadResource(ctx, req))
	r.record(resp.NewState, resp.Diagnostics)
	return resp, nil
}

func (r recording) ReadDataSource(ctx context.Context, req *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	resp := Must(r.ProviderServer.ReadDataSource(ctx, req))
	r.record(resp.State, resp.Diagnostics)
	return resp, nil
}

func schemasOf(t interface{ Context() context.Context }, p provider.Provider) *tfprotov6.GetProviderSchemaResponse {
	return Must(Bare(p).GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{}))
}

func TestReleaseAndBareAreAlikeForSoundProviders(t *testing.T) {
	Seeded(t, 200, func(t *rapid.T) {
		r := fixture.Resource{Def: gen.Schema(gen.Tree(t), nil, gen.Plain)}
		uses := rapid.SliceOfN(rapid.SampledFrom([]drive.Use{drive.Configure, drive.Resource, drive.DataSource}), 1, 4).Draw(t, "uses")
		config := drive.Config{Sparse: rapid.Bool().Draw(t, "sparse")}
		run := func(Serve func(provider.Provider) tfprotov6.ProviderServer) (responses, calls []string) {
			p, noted := noting(r)
			s := recording{cachedSchemas{Serve(p), schemasOf(t, fixture.Of(r, DataOf(r)))}, &responses}
			for _, use := range uses {
				if err := drive.Run(t.Context(), s, config, use); err != nil {
					t.Fatal(err)
				}
			}
			return responses, *noted
		}
		wantResponses, wantCalls := run(Bare)
		if responses, calls := run(Release); !slices.Equal(responses, wantResponses) || !slices.Equal(calls, wantCalls) {
			t.Fatalf("release: %q\n%q\nbare: %q\n%q", calls, responses, wantCalls, wantResponses)
		}
	})
}

func TestStartUpCallsEachListAsOftenAsTheBareServer(t *testing.T) {
	p, calls := noting(Outer(OptionalString))
	ExpectFailure(t, "the resource", drive.Run(t.Context(), schemacheck.NewProtocol6(p)(), drive.Config{}, drive.Resource), "")
	if got := strings.Count(strings.Join(*calls, " "), "list"); got != 2 {
		t.Errorf("the two lists ran %d times: %q", got, *calls)
	}
}

func TestNoListRunsAfterConfigureAroundAnotherServer(t *testing.T) {
	r := Outer(schema.DynamicAttribute{Optional: true})
	p, calls := noting(r)
	s := releaseAround(foreign{Bare(p)}, p)
	for _, use := range []drive.Use{drive.Configure, drive.Resource, drive.DataSource} {
		ExpectFailure(t, "a use", drive.Run(t.Context(), cachedSchemas{s, schemasOf(t, fixture.Of(r, DataOf(r)))}, drive.Config{}, use), "")
	}
	if after := (*calls)[slices.Index(*calls, "configure"):]; slices.Contains(after, "list") {
		t.Errorf("the calls were %q", *calls)
	}

	// The start-up check gives way too.
	p, calls = noting(r)
	s = schemacheck.WrapProtocol6(func() tfprotov6.ProviderServer { return cachedSchemas{Bare(p), schemasOf(t, fixture.Of(r))} }, p)()
	Must(s.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{}))
	if Must(s.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})); !slices.Equal(*calls, []string{"configure"}) {
		t.Errorf("the calls were %q", *calls)
	}
}

func TestAStalledSchemaHoldsUpNoOtherTypeAndOutlastsNoStop(t *testing.T) {
	for _, end := range []string{"cancel", "stop"} {
		stalled, forever := make(chan struct{}), t.Context().Done()
		calls := 0
		slow := fixture.Resource{Name: "slow", OnSchema: func(*resource.SchemaResponse) {
			if calls++; calls > 1 {
				close(stalled)
				<-forever
			}
		}}
		p := fixture.Of(slow, fixture.Resource{})
		s := releaseAround(foreign{Bare(p)}, p)
		read := func(ctx context.Context, name string) {
			resp := Must(s.ReadResource(ctx, &tfprotov6.ReadResourceRequest{TypeName: name, CurrentState: &tfprotov6.DynamicValue{JSON: []byte("{}")}}))
			if resp.NewState == nil || len(resp.Diagnostics) > 0 {
				t.Errorf("%s gives %+v", name, resp)
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		var slowRead sync.WaitGroup
		slowRead.Go(func() { read(ctx, "slow") })
		<-stalled
		if read(t.Context(), fixture.Thing); end == "stop" {
			Must(s.StopProvider(t.Context(), &tfprotov6.StopProviderRequest{}))
		} else {
			cancel()
		}
		slowRead.Wait()
		cancel()
	}
}

func TestAPanicGoesOnAndOurLogHoldsNoneOfIt(t *testing.T) {
	secret := errors.New("hunter2")
	r := twoFaults(func(string) diag.Diagnostics { panic(secret) })
	state := &tfprotov6.DynamicValue{JSON: []byte("{}")}
	var logged bytes.Buffer
	defer func() {
		if got := recover(); got != any(secret) {
			t.Errorf("the panic became %v", got)
		}
		if text := logged.String(); strings.Contains(text, "hunter2") || !strings.Contains(text, "may be the cause") || !strings.Contains(text, "outer.second") {
			t.Errorf("the log has %s", text)
		}
	}()
	Must(Release(fixture.Of(r)).ReadResource(tflogtest.RootLogger(t.Context(), &logged), &tfprotov6.ReadResourceRequest{TypeName: fixture.Thing, CurrentState: state}))
}

func TestAParameterNamedReturn(t *testing.T) {
	p := fixture.Of(fixture.Function{Result: types.DynamicValue(types.BoolValue(true)), Def: function.Definition{
		Parameters: []function.Parameter{function.StringParameter{Name: "return"}}, Return: function.DynamicReturn{},
	}})
	ExpectFailure(t, "the call", drive.Run(t.Context(), Release(p), drive.Config{}, drive.Call), "")
}

// Middleware may add attributes, at any level, to what the provider describes.
func TestAResultOfTheServedTypePasses(t *testing.T) {
	own := Within(schema.DynamicAttribute{Optional: true})
	for name, served := range map[string]fixture.Resource{
		"root":   ResourceOf(Attrs{"outer": own.Def.Attributes["outer"], "region": OptionalString}),
		"nested": Outer(schema.SingleNestedAttribute{Optional: true, Attributes: Attrs{"child": schema.DynamicAttribute{Optional: true}, "region": OptionalString}}),
	} {
		s := releaseAround(foreign{Bare(fixture.Of(served))}, fixture.Of(own))
		ExpectFailure(t, name, drive.Run(t.Context(), s, drive.Config{}, drive.Resource), "")
	}
}

// unsavable holds results that lose a created resource.
var unsavable = map[string]struct {
	attribute schema.Attribute
	value     tftypes.Value
	bare, our string
}{
	"decomposed name": {
		schema.DynamicAttribute{Computed: true}, fixture.Sample("", tftypes.Object{AttributeTypes: map[string]tftypes.Type{"cafe\u0301": tftypes.Bool}}, 0),
		"unsupported attribute", "Not Normalized",
	},
	"dynamic infinity": {schema.DynamicAttribute{Computed: true}, tftypes.NewValue(tftypes.Number, math.Inf(1)), "cannot serialize infinity", "Infinite Number"},
	"infinity":         {schema.NumberAttribute{Computed: true}, tftypes.NewValue(tftypes.Number, math.Inf(-1)), "cannot serialize infinity", "Infinite Number"},
}

func returning(choices []string) provider.Provider {
	r := ResourceOf(Attrs{"name": OptionalString, "child": unsavable[choices[0]].attribute})
	r.Usage = spoiling(unsavable[choices[0]].value)
	return fixture.Of(r)
}

func TestGuardWithholdsWhatCannotBeSaved(t *testing.T) {
	for name, c := range unsavable {
		ExpectFailure(t, name, drive.Run(t.Context(), Release(returning([]string{name})), drive.Config{}, drive.Apply), c.our)
	}
	// A function's result is not saved.
	p := fixture.Of(fixture.Function{Result: big.NewFloat(math.Inf(1)), Def: function.Definition{Return: function.NumberReturn{}}})
	ExpectFailure(t, "the call", drive.Run(t.Context(), Release(p), drive.Config{}, drive.Call), "")
}

func init() {
	ServedProviders["returning"] = returning
	ServedProviders["list fills a map"] = func([]string) provider.Provider {
		endpoints := map[int]bool{}
		d := DataOf(Outer(OptionalString))
		d.Fail = func(string) diag.Diagnostics {
			for i := range 200_000 {
				_ = endpoints[i]
			}
			return nil
		}
		return journal{fixture.Of(d), func(call string) {
			for i := 0; call == "list" && i < 50_000; i++ {
				endpoints[i] = true
			}
		}}
	}
	ServedProviders["panics under a lock"] = func([]string) provider.Provider {
		var mu sync.Mutex
		return fixture.Of(twoFaults(func(string) diag.Diagnostics {
			mu.Lock()
			panic("no client")
		}))
	}
}

func TestReleaseModeDoesNoHarmUnderCLI(t *testing.T) {
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		d := Serve(t, cli, "list fills a map", "").Write("main.tf", `data "examplecloud_thing" "a" { count = 30 }`)
		for range 20 {
			d.Passes("plan")
		}

		d = Serve(t, cli, "panics under a lock", "").Write("main.tf", `resource "examplecloud_thing" "a" { count = 2 }`)
		if cli.Name == "tofu" {
			// It shows nothing of a provider's crash, but in the log.
			d.Env = append(d.Env, "TF_LOG=ERROR")
		}
		d.Fails("apply", "panic: no client", `declares "outer.second"`)

		for name, c := range unsavable {
			const hcl = `resource "examplecloud_thing" "a" { name = "kept" }`
			d := Serve(t, cli, "returning", name+",bare").Write("main.tf", hcl)
			if d.Fails("apply", c.bare); strings.Contains(d.State(), "kept") {
				t.Errorf("%s: the bare server saves the resource", name)
			}
			d = Serve(t, cli, "returning", name).Write("main.tf", hcl)
			if d.Fails("apply", c.our); !strings.Contains(d.State(), "kept") {
				t.Errorf("%s: the resource is lost", name)
			}
			d.Fails("destroy", c.our)
			d.Passes("destroy", "-refresh=false")
		}
	})
}

package schemacheck_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/bench"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
)

func TestASoundProviderIsServedAsItIs(t *testing.T) {
	p := fixture.Everywhere(whole, types.StringType)
	bare := must(providerserver.NewProtocol6(p)().GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{}))
	if got := must(schemacheck.NewProtocol6(p)().GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})); !reflect.DeepEqual(got, bare) {
		t.Errorf("got %+v, want %+v", got, bare)
	}
	states := must(schemacheck.NewProtocol6(p)().(tfprotov6.StateStoreServer).GetStates(t.Context(), &tfprotov6.GetStatesRequest{TypeName: fixture.Thing}))
	if !slices.Equal(states.StateIDs, []string{"default"}) {
		t.Errorf("the state store answers %+v", states)
	}
}

func TestProtocol5(t *testing.T) {
	for fixed, want := range map[bool]int{false: 1, true: 0} {
		s := schemacheck.NewProtocol5(testprovider.Provider{Fixed: fixed, BlocksOnly: true})()
		if got := must(s.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})); len(got.Diagnostics) != want || len(got.ResourceSchemas) != 1 {
			t.Errorf("got %+v", got)
		}
	}
}

func TestErrorsGoBesideTheFrameworksOwn(t *testing.T) {
	dynamic := fixture.Resource{Name: "dynamic", Def: outer(schema.ListAttribute{Optional: true, ElementType: types.DynamicType})}
	got := served(t.Context(), fixture.Of(dynamic, faultyResource("other")))
	if len(got) != 2 || strings.Contains(got[0].Detail, "schemacheck") || !strings.Contains(got[1].Detail, `"outer.second"`) {
		t.Errorf("want the framework's error once, and then ours; got %v", got)
	}
}

func TestOnlyFiftyErrorsAreListed(t *testing.T) {
	got := served(t.Context(), fixture.Of(fixture.Resource{Def: bench.Wide(57, false)}))
	if len(got) != 51 {
		t.Fatalf("got %d", len(got))
	}
	expectIn(t, got[50].Detail, "7 more errors")
}

func TestFindingsGoToTheLog(t *testing.T) {
	var out bytes.Buffer
	warned := fixture.Resource{Name: "warned", Def: outer(schema.ListAttribute{Optional: true, ElementType: types.BoolType, CustomType: fixture.List(types.StringType)})}
	if got := served(tflogtest.RootLogger(t.Context(), &out), fixture.Of(warned, faultyResource("faulty"))); len(got) != 1 {
		t.Errorf("the warning must not reach users: %v", got)
	}
	var got []string
	for _, entry := range must(tflogtest.MultilineJSONDecode(&out)) {
		if entry["@module"] == "provider.schemacheck" {
			got = append(got, fmt.Sprint(entry["@level"], " ", cmp.Or(entry["rule"], entry["errors"]), " ", cmp.Or(entry["path"], entry["warnings"])))
		}
	}
	if want := []string{"error missing-attribute outer.second", "warn element-type-mismatch outer", "info 1 1"}; !slices.Equal(got, want) {
		t.Errorf("logged %q, want %q", got, want)
	}
}

// fragile has a list that goes wrong when it is called again.
type fragile struct {
	*fixture.Provider
	again func(*fixture.Provider)
	calls int
}

func (f *fragile) Resources(ctx context.Context) []func() resource.Resource {
	if f.calls++; f.calls > 1 {
		f.again(f.Provider)
	}
	return f.Provider.Resources(ctx)
}

func TestBeingCheckedBreaksNoProvider(t *testing.T) {
	for name, again := range map[string]func(*fixture.Provider){
		"list doubles": func(p *fixture.Provider) { p.Types = append(p.Types, p.Types...) },
		"list panics":  func(*fixture.Provider) { panic("registered twice") },
	} {
		if got := served(t.Context(), &fragile{Provider: fixture.Of(fixture.Resource{Def: outer(pair(whole))}), again: again}); len(got) > 0 {
			t.Errorf("%s: served with %v", name, got[0])
		}
	}
}

// narrow hides the optional calls of a server.
type narrow struct{ tfprotov6.ProviderServer }

func TestACallThatTheInnerServerLacks(t *testing.T) {
	p := testprovider.Fixed()
	for _, opts := range [][]schemacheck.ServeOption{nil, {schemacheck.WithExplainOnly()}} {
		s := reflect.ValueOf(schemacheck.WrapProtocol6(func() tfprotov6.ProviderServer { return narrow{providerserver.NewProtocol6(p)()} }, p, opts...)())
		for _, optional := range []reflect.Type{reflect.TypeFor[tfprotov6.ListResourceServer](), reflect.TypeFor[tfprotov6.ActionServer](), reflect.TypeFor[tfprotov6.StateStoreServer]()} {
			for i := range optional.NumMethod() {
				call := optional.Method(i)
				var answer any
				switch resp := s.MethodByName(call.Name).Call([]reflect.Value{reflect.ValueOf(t.Context()), reflect.New(call.Type.In(1).Elem())})[0].Interface().(type) {
				case *tfprotov6.ListResourceServerStream:
					answer = slices.Collect(resp.Results)
				case *tfprotov6.InvokeActionServerStream:
					answer = slices.Collect(resp.Events)
				case *tfprotov6.ReadStateBytesStream:
					answer = slices.Collect(resp.Chunks)
				default:
					answer = resp
				}
				expectIn(t, string(must(json.Marshal(answer))), call.Name+" Not Implemented")
			}
		}
	}
}

// newer has a call from a later version of the protocol.
type newer struct{ tfprotov6.ProviderServer }

func (newer) Teleport(context.Context, *struct{}) (*struct{}, error) { return nil, nil }

func TestACallThatIsNotForwarded(t *testing.T) {
	p := testprovider.Fixed()
	inner := newer{providerserver.NewProtocol6(p)()}
	_, err := schemacheck.WrapProtocol6WithError(func() (tfprotov6.ProviderServer, error) { return inner, nil }, p)()
	expectIn(t, fmt.Sprint(err), "does not forward", "Teleport")

	var out bytes.Buffer
	s := schemacheck.WrapProtocol6(func() tfprotov6.ProviderServer { return inner }, p)()
	if got := must(s.GetProviderSchema(tflogtest.RootLogger(t.Context(), &out), &tfprotov6.GetProviderSchemaRequest{})); len(got.Diagnostics) > 0 {
		t.Errorf("served with %v", got.Diagnostics)
	}
	expectIn(t, out.String(), "Teleport")
}

func TestTheGuardChecksOnceAndReturnsEveryError(t *testing.T) {
	var checks atomic.Int64
	counted := faultyResource("one")
	counted.OnSchema = func(*resource.SchemaResponse) { checks.Add(1) }
	factory := schemacheck.NewProtocol6WithError(fixture.Of(counted, fixture.Resource{Name: "two", Def: bench.Wide(60, false)}))
	var calls sync.WaitGroup
	for range 20 {
		calls.Go(func() {
			if s, err := factory(); s != nil || strings.Count(fmt.Sprint(err), "[schemacheck: ") != 61 {
				t.Errorf("got %v, %.200v", s, err)
			}
		})
	}
	if calls.Wait(); checks.Load() != 1 {
		t.Errorf("checked %d times", checks.Load())
	}
}

func TestServeRefusesWhatTheFrameworkRefuses(t *testing.T) {
	for _, opts := range []providerserver.ServeOpts{{}, {Address: "a/b"}, {Address: "a//c"}, {Address: testprovider.Address, ProtocolVersion: 4}} {
		got, want := schemacheck.Serve(t.Context(), testprovider.Fixed, opts), providerserver.Serve(t.Context(), testprovider.Fixed, opts)
		if got == nil || got.Error() != want.Error() {
			t.Errorf("%+v: got %v, want %v", opts, got, want)
		}
	}
	if fields := reflect.TypeFor[providerserver.ServeOpts]().NumField(); fields != 3 {
		t.Errorf("ServeOpts has %d fields now: teach Serve the new ones", fields)
	}
}

func TestTheFactoryChecksAgainAfterGoexit(t *testing.T) {
	r := faultyResource("one")
	exits := true
	r.OnSchema = func(*resource.SchemaResponse) {
		if exits {
			exits = false
			runtime.Goexit()
		}
	}
	factory := schemacheck.NewProtocol6WithError(fixture.Of(r))
	var first sync.WaitGroup
	first.Go(func() { must(factory()) })
	first.Wait()
	_, err := factory()
	expectIn(t, fmt.Sprint(err), `"outer.second"`)
}

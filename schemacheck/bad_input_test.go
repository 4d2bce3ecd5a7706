package schemacheck_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
)

func TestNilInput(t *testing.T) {
	expect(t, schemacheck.ValidateProvider(t.Context(), nil), "Error uncheckable provider")
	expect(t, schemacheck.ValidateProvider(t.Context(), (*testprovider.Provider)(nil), nil), "Error uncheckable provider")
	expect(t, schemacheck.ValidateSchema(t.Context(), nil), "Error uncheckable")
	expect(t, schemacheck.ValidateSchema(t.Context(), (*schema.Schema)(nil)), "Error uncheckable")
	expect(t, schemacheck.ValidateModel(t.Context(), nil, nameModel{}), "Error uncheckable")
	if got := served(t.Context(), nil); len(got) != 1 || !strings.Contains(got[0].Detail, "it is nil") {
		t.Errorf("a nil provider is served with %v", got)
	}
	if _, err := schemacheck.NewProtocol6WithError(nil)(); err == nil {
		t.Error("the guard passes a nil provider")
	}
	resp := must(schemacheck.WrapProtocol6(nil, testprovider.Fixed())().GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{}))
	if len(resp.Diagnostics) != 1 || resp.Diagnostics[0].Summary != "Provider Has No Server" {
		t.Errorf("a nil factory is served with %v", resp.Diagnostics)
	}
	if err := schemacheck.Serve(t.Context(), nil, providerserver.ServeOpts{Address: testprovider.Address}); err == nil {
		t.Error("Serve takes a nil constructor")
	}
}

type panicsInType struct {
	fixture.ObjectType[fixture.Sound]
}

func (panicsInType) TerraformType(context.Context) tftypes.Type { panic("no registry") }

func TestFailingProviderCodeIsAFinding(t *testing.T) {
	for _, c := range []struct {
		name   string
		broken any
		want   string
		text   []string
	}{
		{"nil constructor", (func() resource.Resource)(nil), "Error uncheckable resource", []string{"index 0 of Resources is nil"}},
		{"constructor returns nil", func() resource.Resource { return nil }, "Error uncheckable resource", []string{"returned nil"}},
		{"constructor panics", func() resource.Resource { panic("no registry") }, "Error uncheckable resource", []string{"TestFailingProviderCodeIsAFinding", "panic: no registry"}},
		{"Metadata panics", (*fixture.Resource)(nil), "Error uncheckable resource", []string{"Metadata method of *fixture.Resource"}},
		{
			"Schema panics", fixture.Resource{Name: "broken", OnSchema: func(*resource.SchemaResponse) { panic("no registry") }},
			"Error uncheckable resource broken", []string{`"broken"`, "panic: no registry"},
		},
		{
			"type panics", fixture.Resource{Name: "broken", Def: outer(schema.ObjectAttribute{Optional: true, CustomType: panicsInType{}})},
			"Error uncheckable resource broken", []string{`"broken"`, "panic: no registry"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := fixture.Of(c.broken, faultyResource("other"))
			diags := schemacheck.ValidateProvider(t.Context(), p)
			expect(t, diags, c.want, "Error missing-attribute resource other outer.second")
			expectIn(t, diags[0].Detail(), c.text...)

			// The bare framework would panic.
			got := served(t.Context(), p)
			if len(got) != 2 {
				t.Fatalf("served with %v", got)
			}
			expectIn(t, got[0].Detail, c.text...)
		})
	}
}

type panicsInUpgradeState struct{ fixture.Resource }

func (panicsInUpgradeState) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	panic("no registry")
}

func TestAPanicInUpgradeStateIsNoMissingUpgrader(t *testing.T) {
	diags := schemacheck.ValidateProvider(t.Context(), fixture.Of(panicsInUpgradeState{fixture.Resource{Def: schema.Schema{Version: 1}}}))
	expect(t, diags, "Error uncheckable resource examplecloud_thing")
	expectIn(t, diags[0].Detail(), "UpgradeState method", "panic: no registry")
}

// crashing is a server that panics for a reason of its own.
type crashing struct{ tfprotov6.ProviderServer }

func (crashing) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	panic("no registry")
}

func TestAPanicAtStartUp(t *testing.T) {
	if got := served(t.Context(), fixture.Of(fixture.Resource{Def: outer(nil)}), schemacheck.WithExplainOnly()); len(got) != 1 || !strings.Contains(got[0].Detail, `"outer" as nil`) {
		t.Errorf("a nil attribute is explained with %v", got)
	}
	ask := func(opts ...schemacheck.ServeOption) (*tfprotov6.GetProviderSchemaResponse, error) {
		s := schemacheck.WrapProtocol6(func() tfprotov6.ProviderServer { return crashing{} }, testprovider.Fixed(), opts...)()
		return safe.Get(func() *tfprotov6.GetProviderSchemaResponse {
			return must(s.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{}))
		})
	}
	expectIn(t, must(ask()).Diagnostics[0].Detail, "panic: no registry")
	if _, err := ask(schemacheck.WithExplainOnly()); err == nil {
		t.Error("a panic that no error explains should pass on")
	}
}

func TestErrorsFromSchemaAreNotRepeated(t *testing.T) {
	p := fixture.Of(fixture.Resource{OnSchema: func(resp *resource.SchemaResponse) { resp.Diagnostics.AddError("No Registry", "It is down.") }})
	diags := schemacheck.ValidateProvider(t.Context(), p)
	expect(t, diags, "Error uncheckable resource examplecloud_thing")
	expectIn(t, diags[0].Detail(), "No Registry: It is down.")
	if got := served(t.Context(), p); len(got) != 1 || got[0].Summary != "No Registry" {
		t.Errorf("served with %v", got)
	}
}

type panicsInString struct {
	fixture.ObjectType[fixture.Sound]
}

func (panicsInString) String() string { panic("no name") }

func TestATypeWhoseStringPanics(t *testing.T) {
	got := served(t.Context(), fixture.Of(fixture.Resource{Def: outer(pair(panicsInString{lacking}))}))
	if len(got) != 1 {
		t.Fatalf("got %v", got)
	}
	expectIn(t, got[0].Detail, `"outer.second"`, "schemacheck_test.panicsInString, with first")
}

func TestCancellingIsNeverClean(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	later := 0
	p := fixture.Of(
		fixture.Resource{Name: "one", OnSchema: func(*resource.SchemaResponse) { cancel() }},
		fixture.Resource{Name: "two", OnSchema: func(*resource.SchemaResponse) { later++ }},
	)
	if expect(t, schemacheck.ValidateProvider(ctx, p), "Error uncheckable provider"); later > 0 {
		t.Error("the check went on")
	}
	expect(t, schemacheck.ValidateSchema(ctx, schema.Schema{}), "Error uncheckable provider")
	expect(t, schemacheck.ValidateModel(ctx, schema.Schema{}, struct{}{}), "Error uncheckable provider")

	// What a cancelled run found is not kept.
	newServer := schemacheck.NewProtocol6(fixture.Of(faultyResource("one")))
	for _, c := range []struct {
		ctx  context.Context
		want string
	}{{ctx, "Schema Check Was Stopped"}, {t.Context(), "Custom Type Is Missing an Attribute"}} {
		if got := must(newServer().GetProviderSchema(c.ctx, &tfprotov6.GetProviderSchemaRequest{})).Diagnostics; len(got) != 1 || got[0].Summary != c.want {
			t.Errorf("got %v, want %s", got, c.want)
		}
	}
}

func TestNamesStayQuoted(t *testing.T) {
	const name = "a\"b\n\x1b[31m"
	declared := schema.SingleNestedAttribute{Optional: true, CustomType: fixture.Object(members(name + "other name")), Attributes: attrs{name: optionalString}}
	p := fixture.Of(fixture.Resource{Name: name, Def: schema.Schema{Attributes: attrs{name: declared}}})
	diags := schemacheck.ValidateProvider(t.Context(), p,
		schemacheck.WithModel(schemacheck.KindResource, name, struct{}{}), schemacheck.WithModel(schemacheck.Kind(name), name, struct{}{}),
		schemacheck.WithIgnore(schemacheck.Ignore{Rule: name, Name: name, Path: name}))
	if len(diags) < 5 {
		t.Fatalf("got %v", diags)
	}
	for _, d := range diags {
		if text := d.Summary() + d.Detail(); strings.Contains(text, "b\n") || strings.Contains(text, "\x1b") {
			t.Errorf("a name is not quoted in %q", text)
		}
	}
}

func TestANilAttributeThatTheModelLacks(t *testing.T) {
	expect(t, schemacheck.ValidateSchema(t.Context(), outer(nil), schemacheck.WithModel(schemacheck.KindResource, "", struct{}{})),
		"Error missing-type resource outer", "Error model-field resource outer")
}

type panicsInFlags struct{ schema.StringAttribute }

func (panicsInFlags) IsRequired() bool { panic("no registry") }

func TestAPanicInAnAttributeIsTheProviders(t *testing.T) {
	diags := schemacheck.ValidateSchema(t.Context(), outer(panicsInFlags{optionalString}))
	expect(t, diags, "Error uncheckable resource")
	expectIn(t, diags[0].Detail(), `asking "outer" for its flags`, "panic: no registry")
}

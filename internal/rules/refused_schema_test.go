package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/function"
	pschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

func identified(r fixture.Resource) fixture.Identified {
	return fixture.Identified{Resource: r, Identity: identityschema.Schema{Attributes: map[string]identityschema.Attribute{"id": identityschema.StringAttribute{RequiredForImport: true}}}}
}

func withFunction(name, parameter string) any {
	return fixture.Of(fixture.Resource{}, fixture.Function{Name: name, Result: "a", Def: function.Definition{
		Parameters: []function.Parameter{function.StringParameter{Name: parameter}}, Return: function.StringReturn{},
	}})
}

// reserved returns the verdict on a name that a configuration cannot use.
func reserved(what, name, fails, hcl string, build func(name string) any) verdict {
	return verdict{
		name: what + " named " + name, want: "error refused-schema " + name, fails: fails, hcl: hcl,
		fixedHCL: strings.Replace(hcl, name, "other", 1), build: func(fault bool) any { return build(Either(fault, name, "other")) },
	}
}

func providerOf(def pschema.Schema) any {
	return &fixture.Provider{Def: def, Types: []any{fixture.Resource{}}}
}

func reservedNames() (all []verdict) {
	configured := func(body string) string { return "provider \"examplecloud\" {\n" + body + "\n}\n" + thing("") }
	for _, name := range []string{"count", "depends_on", "source"} {
		all = append(all, reserved("provider argument", name, "Reserved argument name in provider block", configured(name+` = "a"`), func(name string) any {
			return providerOf(pschema.Schema{Attributes: map[string]pschema.Attribute{name: pschema.StringAttribute{Optional: true}}})
		}))
	}
	all = append(all, reserved("provider block", "locals", "Reserved block type name", configured("locals {}"), func(name string) any {
		return providerOf(pschema.Schema{Blocks: map[string]pschema.Block{name: pschema.SingleNestedBlock{}}})
	}))
	for name, fails := range map[string]string{"locals": "Reserved block type name", "dynamic": "Missing type for dynamic"} {
		all = append(all, reserved("block", name, fails, thing(name+" {}"), func(name string) any {
			return fixture.Resource{Def: schema.Schema{Blocks: Blocks{name: schema.ListNestedBlock{}}}}
		}))
	}
	return all
}

// importable lends a resource's attribute to an identity, whose own package has no
// map, set or object.
type importable struct{ schema.Attribute }

func (importable) IsRequiredForImport() bool { return true }

func refusedIdentities() (all []verdict) {
	for _, refused := range []struct {
		kind      string
		attribute schema.Attribute
	}{
		{"a map", schema.MapAttribute{ElementType: types.StringType}},
		{"a set", schema.SetAttribute{ElementType: types.StringType}},
		{"an object", schema.ObjectAttribute{AttributeTypes: fixture.Attrs{"name": types.StringType}}},
	} {
		all = append(all, verdict{
			name: "identity holds " + refused.kind, want: "error refused-schema id", fails: "which is not allowed", hcl: thing(""), onlyTerraform: true,
			build: func(fault bool) any {
				list := identityschema.ListAttribute{ElementType: types.StringType, RequiredForImport: true}
				return fixture.Identified{Identity: identityschema.Schema{Attributes: map[string]identityschema.Attribute{
					"id": Either[identityschema.Attribute](fault, importable{refused.attribute}, list),
				}}}
			},
		})
	}
	return all
}

func init() {
	prove(slices.Concat(reservedNames(), refusedIdentities(), []verdict{
		{
			name: "function's name is no identifier", want: "error refused-schema", fails: "declares function with invalid name", hcl: thing(""), onlyTerraform: true,
			build: func(fault bool) any { return withFunction(Either(fault, "parse id", "parse_id"), "id") },
		},
		{
			name: "parameter's name is no identifier", want: "error refused-schema the id", fails: "declares invalid name", hcl: thing(""), onlyTerraform: true,
			build: func(fault bool) any { return withFunction("parse", Either(fault, "the id", "id")) },
		},
		{
			name: "negative version", want: "error refused-schema", fails: "invalid negative schema version", hcl: thing(""),
			build: func(fault bool) any {
				return fixture.Resource{Def: schema.Schema{Version: Either[int64](fault, -1, 0)}}
			},
		},
		{
			name: "empty identity", want: "error refused-schema", fails: "Missing Resource Identity After Create",
			build: func(fault bool) any { return Either(fault, fixture.Identified{}, identified(fixture.Resource{})) },
		},
		{
			name: "listed resource has no identity", want: "error refused-schema", fails: nilPanic, unquoted: true, use: drive.List,
			build: func(fault bool) any {
				return fixture.Of(fixture.Lister{}, Either[any](fault, Outer(OptionalString), identified(Outer(OptionalString))))
			},
		},
	}))
}

func TestNestedAttributesAreRefusedOnProtocol5(t *testing.T) {
	const fails = "protocol version 5 cannot have Attributes set"
	p := fixture.Of(Within(OptionalString))
	bare := Must(providerserver.NewProtocol5(p)().GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{}))
	if len(bare.Diagnostics) == 0 || !strings.Contains(bare.Diagnostics[0].Detail, fails) {
		t.Errorf("the framework gives %v", bare.Diagnostics)
	}
	_, err := schemacheck.NewProtocol5WithError(p)()
	ExpectFailure(t, "protocol 5", err, fails)
	_, err = schemacheck.NewProtocol6WithError(p)()
	ExpectFailure(t, "protocol 6", err, "")
}

func TestAQueryNeedsAnIdentityUnderCLI(t *testing.T) {
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		if cli.Name == "tofu" {
			t.Skip("OpenTofu has no queries")
		}
		Serve(t, cli, "listed resource has no identity", "fault,bare").
			Write("main.tfquery.hcl", "list \"examplecloud_thing\" \"a\" {\n  provider = examplecloud\n}\n").Fails("query", "Identity schema not found")
	})
}

package rules_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	eschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

const emptyHCL = `resource "examplecloud_thing" "a" {}`

func flags(name, fails, hcl string, faulty schema.StringAttribute) verdict {
	return verdict{
		name: name, want: "error attribute-flags outer.child", fails: fails, hcl: hcl,
		build: func(fault bool) any { return Within(Either(fault, faulty, OptionalString)) },
	}
}

var writeOnly = schema.StringAttribute{Optional: true, WriteOnly: true}

type (
	unnamed   struct{ fixture.Resource }
	rawLister struct{ fixture.Lister }
)

func (unnamed) Metadata(context.Context, resource.MetadataRequest, *resource.MetadataResponse) {}

func (rawLister) RawV6Schemas(_ context.Context, _ list.RawV6SchemaRequest, resp *list.RawV6SchemaResponse) {
	resp.ProtoV6Schema, resp.ProtoV6IdentitySchema = &tfprotov6.Schema{}, &tfprotov6.ResourceIdentitySchema{}
}

// flagged returns a provider in which one kind of schema has an attribute with
// the flags that the choices name.
func flagged(choices []string) provider.Provider {
	has := func(choice string) bool { return slices.Contains(choices, choice) }
	a := schema.StringAttribute{Required: has("required"), Optional: has("optional"), Computed: has("computed")}
	p := fixture.Everywhere(fixture.Object(PairTypes(false)), types.StringType)
	switch choices[0] {
	case "provider":
		p.Def.Attributes["flagged"] = a
	case "meta":
		p.Meta.Attributes["flagged"] = a
	case "identity":
		Edit(p, func(r *fixture.Identified) {
			r.Identity.Attributes = map[string]identityschema.Attribute{"flagged": identityschema.StringAttribute{RequiredForImport: a.Required, OptionalForImport: a.Optional}}
		})
	case "data":
		Edit(p, func(d *fixture.DataSource) { d.Def.Attributes["flagged"] = a })
	case "ephemeral":
		Edit(p, func(e *fixture.Ephemeral) { e.Def.Attributes = map[string]eschema.Attribute{"flagged": a} })
	case "list":
		Edit(p, func(l *fixture.Lister) { l.Def.Attributes["flagged"] = a })
	case "action":
		Edit(p, func(x *fixture.Action) { x.Def.Attributes["flagged"] = a })
	case "store":
		Edit(p, func(s *fixture.Store) { s.Def.Attributes["flagged"] = a })
	}
	return p
}

func init() { ServedProviders["flagged"] = flagged }

// Tofu reads no identity or list resource, so terraform alone can judge
// those.
func TestFlagsInEveryKindUnderCLI(t *testing.T) {
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		for _, kind := range []string{"provider", "meta", "identity", "data", "ephemeral", "list", "action", "store"} {
			if cli.Name == "tofu" && (kind == "identity" || kind == "list") {
				continue
			}
			for _, set := range []string{"none", "optional", "required,optional", "required,computed"} {
				t.Run(kind+","+set, func(t *testing.T) {
					t.Parallel()
					diags := schemacheck.ValidateProvider(t.Context(), flagged(strings.Split(kind+","+set, ",")))
					out, err := Serve(t, cli, "flagged", kind+","+set+",bare").Write("main.tf", emptyHCL).Run("validate")
					if refused := err != nil && strings.Contains(out, "schema"); refused != diags.HasError() {
						t.Errorf("we say %v, and the program says: %s", Brief(diags), out)
					}
				})
			}
		}
	})
}

func init() {
	prove([]verdict{
		flags("no flags", "must have Required, Optional, or Computed set", "", schema.StringAttribute{}),
		flags("required and optional", "cannot set both Optional and Required", emptyHCL, schema.StringAttribute{Required: true, Optional: true}),
		flags("required and computed", "cannot set both Computed and Required", emptyHCL, schema.StringAttribute{Required: true, Computed: true}),
		flags("write-only and computed", "WriteOnly Attributes cannot be set with Computed", "", schema.StringAttribute{Optional: true, Computed: true, WriteOnly: true}),
		flags("default without computed", "must be computed when using default", "", schema.StringAttribute{Optional: true, Default: stringdefault.StaticString("a")}),
		{
			name: "readable inside write-only", want: "error attribute-flags outer.child", fails: "Invalid Schema Implementation",
			build: func(fault bool) any {
				return Outer(schema.SingleNestedAttribute{Optional: true, WriteOnly: true, Attributes: Attrs{"child": Either(fault, OptionalString, writeOnly)}})
			},
		},
		{
			name: "write-only inside a set", want: "error attribute-flags outer.child", fails: "Invalid Schema Implementation",
			build: func(fault bool) any {
				return Outer(schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: Attrs{"child": Either(fault, writeOnly, OptionalString)}}})
			},
		},
		{
			name: "write-only inside computed", want: "error attribute-flags outer.child", fails: "Invalid Schema Implementation",
			build: func(fault bool) any {
				return Outer(schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: Attrs{"child": Either(fault, writeOnly, OptionalString)}})
			},
		},
		{
			name: "attribute and block share a name", want: "error attribute-flags outer", fails: "name defined as both attribute and child block type", hcl: emptyHCL,
			build: func(fault bool) any {
				r := Outer(OptionalString)
				r.Def.Blocks = Blocks{Either(fault, "outer", "rule"): schema.SingleNestedBlock{Attributes: Pair()}}
				return r
			},
		},
		{
			name: "list resource describes its resource itself", use: func(*drive.Session) {},
			build: func(bool) any { return fixture.Of(rawLister{}) },
		},
	})
}

package server_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
)

// mixing returns a provider whose "list_of_objects" comes back with elements of
// different types from the operation that the choices name. With the choice
// "valid" it is one dynamic attribute, which no rule objects to.
func mixing(choices []string) provider.Provider {
	r := DynamicList(true, true, true)
	a := r.Def.Attributes["list_of_objects"].(schema.ListNestedAttribute)
	a.Computed = true
	r.Def.Attributes = Attrs{
		"id": schema.StringAttribute{Computed: true}, "name": OptionalString,
		"list_of_objects": Either[schema.Attribute](slices.Contains(choices, "valid"), schema.DynamicAttribute{Optional: true, Computed: true}, a),
	}
	element := a.NestedObject.Type().TerraformType(context.Background())
	item := func(name string, dynamic tftypes.Value) tftypes.Value {
		return tftypes.NewValue(element, map[string]tftypes.Value{"name": tftypes.NewValue(tftypes.String, name), "dynamic_attribute": dynamic})
	}
	r.Result = func(operation string, result tftypes.Value) tftypes.Value {
		items := []tftypes.Value{item("first", tftypes.NewValue(tftypes.Number, 123456))}
		if slices.Contains(choices, operation) {
			items = append(items, item("second", tftypes.NewValue(tftypes.DynamicPseudoType, nil)))
		} else if operation == "plan" {
			return result
		}
		var members map[string]tftypes.Value
		if err := result.As(&members); err != nil {
			panic(err)
		}
		members = maps.Clone(members)
		members["list_of_objects"] = tftypes.NewValue(tftypes.List{ElementType: element}, items)
		return tftypes.NewValue(result.Type(), members)
	}
	return fixture.Of(Either[any](slices.Contains(choices, "import"), fixture.Importable{Resource: r}, Planning(r)), DataOf(r))
}

func init() { ServedProviders["mixing"] = mixing }

func TestResponseGuardUnderCLI(t *testing.T) {
	const (
		resourceHCL = `resource "examplecloud_thing" "a" { name = "kept" }`
		crash       = "inconsistent list element types"
	)
	steps := []struct{ name, operation, hcl, command string }{
		{"plan", "none", MixedListHCL, "plan"},
		{"modified plan", "plan", resourceHCL, "plan"},
		{"apply", "apply", resourceHCL, "apply"},
		{"apply, valid schema", "apply,valid", resourceHCL, "apply"},
		{"apply, protocol 5", "apply,valid,protocol5", resourceHCL, "apply"},
		{"read", "read", resourceHCL, "apply -refresh-only"},
		{"import", "import", resourceHCL, "import examplecloud_thing.a one"},
		{"data source", "read", `data "examplecloud_thing" "a" {}`, "plan"},
	}
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		for _, step := range steps {
			t.Run(step.name, func(t *testing.T) {
				t.Parallel()
				dir := func(choices string) *tfcli.Dir {
					d := Serve(t, cli, "mixing", choices).Write("main.tf", step.hcl)
					if step.name == "read" {
						d.Passes("apply")
					}
					return d
				}
				if out := dir(step.operation+",bare").Fails(step.command, crash); !strings.Contains(out, "CRASH") && !strings.Contains(out, "panic") {
					t.Errorf("the bare provider should crash it: %s", out)
				}

				d := dir(step.operation)
				out := d.Fails(step.command, "Provider Returned Elements of Different Types", `"examplecloud_thing" returned a list for "list_of_objects"`,
					`element 0: "dynamic_attribute" is a number`, `element 1: "dynamic_attribute" is dynamic`)
				if strings.Contains(out, "CRASH") || strings.Contains(out, "goroutine") || step.name != "read" && strings.Contains(out, "123456") {
					t.Errorf("it crashed, or a value is printed: %s", out)
				}
				for _, want := range map[string][]string{"apply": {`"status":"tainted"`, `"name":"kept"`}, "read": {"123456"}}[strings.Split(step.name, ",")[0]] {
					if !strings.Contains(d.State(), want) {
						t.Errorf("the state lacks %s:\n%s", want, d.State())
					}
				}
			})
		}
	})
}

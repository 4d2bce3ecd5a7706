package bench_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/bench"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

func BenchmarkStartUp(b *testing.B) { bench.StartUp(b, "generated", bench.Generated(1000)) }

func BenchmarkScale(b *testing.B) {
	for _, s := range bench.Scales {
		for times, size := range []int{s.Size, 10 * s.Size} {
			p := s.Provider(size)
			b.Run(fmt.Sprintf("provider=%s/mode=x%d", s.Name, 1+9*times), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					bench.Check(b.Context(), p)
				}
			})
		}
	}
}

// BenchmarkRead measures a call that succeeds, for a resource of 100 objects with
// a string in each, and then for one that holds them in a dynamic attribute.
func BenchmarkRead(b *testing.B) {
	element := types.ObjectType{AttrTypes: fixture.Attrs{"name": types.StringType}}
	items := tftypes.NewValue(tftypes.List{ElementType: element.TerraformType(b.Context())}, slices.Repeat([]tftypes.Value{fixture.Sample("", element.TerraformType(b.Context()), 0)}, 100))
	for name, a := range map[string]schema.Attribute{
		"static":  schema.ListAttribute{Optional: true, ElementType: element},
		"dynamic": schema.DynamicAttribute{Optional: true},
	} {
		s := schema.Schema{Attributes: map[string]schema.Attribute{"items": a}}
		t := s.Type().TerraformType(b.Context())
		state, err := tfprotov6.NewDynamicValue(t, tftypes.NewValue(t, map[string]tftypes.Value{"items": items}))
		if err != nil {
			b.Fatal(err)
		}
		read := func(mode bench.Mode) func() {
			wrapped := mode.New(fixture.Of(fixture.Resource{Def: s}))
			return func() {
				resp, err := wrapped.ReadResource(b.Context(), &tfprotov6.ReadResourceRequest{TypeName: fixture.Thing, CurrentState: &state})
				if err != nil || len(resp.Diagnostics) > 0 {
					b.Fatal(err, resp)
				}
			}
		}
		for _, mode := range bench.Modes {
			b.Run("provider="+name+"/mode="+mode.Name, func(b *testing.B) { bench.Paired(b, read(bench.Modes[0]), read(mode)) })
		}
	}
}

// BenchmarkOptions measures a test in which every resource has an ignore, and a
// model under a name that the provider lacks.
func BenchmarkOptions(b *testing.B) {
	for times, size := range []int{500, 5000} {
		p := fixture.Of()
		var opts []schemacheck.Option
		for i := range size {
			name := "thing_" + strconv.Itoa(i)
			p.Types = append(p.Types, fixture.Resource{Name: "examplecloud_" + name, Def: bench.Wide(2, false)})
			opts = append(opts, schemacheck.WithModel(schemacheck.KindResource, name, struct{}{}),
				schemacheck.WithIgnore(schemacheck.Ignore{Rule: schemacheck.RuleMissingAttribute, Name: "examplecloud_" + name, Reason: "known"}))
		}
		b.Run(fmt.Sprintf("provider=options/mode=x%d", 1+9*times), func(b *testing.B) {
			for b.Loop() {
				schemacheck.ValidateProvider(b.Context(), p, opts...)
			}
		})
	}
}

package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/bench"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// generated returns a provider of some resources, each of which passes its model
// through calls that are nested to a depth.
func generated(b *testing.B, resources, depth int) *workspace {
	code := trial.Code{
		Attributes:   `"name": required, "id": computed, "zones": names`,
		Declarations: "type model$ struct {\nName types.String `tfsdk:\"name\"`\nID types.String `tfsdk:\"id\"`\nZones types.List `tfsdk:\"zones\"`\n}\nfunc fill$x0(m *model$) { m.ID = types.StringValue(\"a\") }\n",
		Methods:      map[string]string{"Create": fmt.Sprintf("var m model$\nd.Append(req.Plan.Get(ctx, &m)...)\nfill$x%d(&m)\nd.Append(resp.State.Set(ctx, m)...)", depth)},
	}
	for i := range depth {
		code.Declarations += fmt.Sprintf("func fill$x%d(m *model$) { if apiHas() { m.Name = types.StringValue(\"b\") }; fill$x%d(m) }\n", i+1, i)
	}
	w := &workspace{t: b, root: trial.Provider(b, slices.Repeat([]trial.Code{code}, resources))}
	w.write("main.go", "package main\nimport (\"github.com/hashicorp/terraform-plugin-framework/providerserver\"; \""+trial.Path+"/types\")\n"+
		"func main() { providerserver.Serve(nil, types.New, providerserver.ServeOpts{}) }\n")
	return w
}

// sizes holds the arguments of generated: a base, and ten times each of them.
var sizes = [][2]int{{100, 3}, {1000, 3}, {100, 30}}

// BenchmarkCommand gives the command's time as a multiple of that of go build, with a warm cache.
func BenchmarkCommand(b *testing.B) {
	for _, size := range sizes {
		b.Run(fmt.Sprintf("provider=%dx%d/mode=command", size[0], size[1]), func(b *testing.B) {
			w := generated(b, size[0], size[1])
			build, check := func() { w.do("go", "build", "-o", filepath.Join(b.TempDir(), "provider"), ".") }, func() { w.run(nil, passed) }
			build()
			check()
			bench.Paired(b, build, check)
		})
	}
}

// BenchmarkAgainst gives the time with -against as a multiple of that without.
func BenchmarkAgainst(b *testing.B) {
	b.Run("provider=100x3/mode=against", func(b *testing.B) {
		w := generated(b, 100, 3)
		w.commit("v1.0.0")
		// The build cache knows the release by its folder, which is below this one.
		w.env = []string{"TMPDIR=" + b.TempDir()}
		compare := func() { w.run(args("-against", "v1.0.0"), passed) }
		w.run(nil, passed)
		compare()
		bench.Paired(b, func() { w.run(nil, passed) }, compare)
	})
}

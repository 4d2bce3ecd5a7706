package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFindingTheProvider(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	w.do("go", "mod", "vendor")
	w.run(nil, failed, attr2)
	if err := os.RemoveAll(filepath.Join(w.root, "vendor")); err != nil {
		t.Fatal(err)
	}
	w.do("go", "work", "init", ".")
	w.run(nil, failed, attr2)

	// Two providers, as a mux has them. One is in package main, and takes a list.
	w.write("main.go", `package main
		import (
			"context"
			"github.com/hashicorp/terraform-plugin-framework/provider"
			"github.com/hashicorp/terraform-plugin-framework/providerserver"
			"github.com/hashicorp/terraform-plugin-framework/resource"
			"example.com/cloud/internal/cloud"
		)
		type second struct { provider.Provider; all []func() resource.Resource }
		func (s second) Resources(context.Context) []func() resource.Resource { return s.all }
		func (second) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) { resp.TypeName = "second" }
		func newSecond(all []func() resource.Resource) provider.Provider { return second{cloud.New("")(), all} }
		func resources() []func() resource.Resource { return cloud.New("")().Resources(nil) }
		func main() { _ = []any{providerserver.NewProtocol6(cloud.New("dev")()), providerserver.NewProtocol6(newSecond(resources()))} }`)
	w.run(nil, failed, "second_widget", "Checked 4 types")

	w.write("main.go", "package main\nfunc main() {}\n")
	w.write("internal/cloud/other.go", "package cloud\nimport \"github.com/hashicorp/terraform-plugin-framework/provider\"\nfunc Other() provider.Provider { return cloud{} }\n")
	w.run(nil, couldNotCheck, "-provider 'example.com/cloud/internal/cloud.Other'")
	w.run(args("-provider", "example.com/cloud/internal/cloud.Other"), failed, attr2)
	w.run(args("-provider", "example.com/cloud/internal/cloud.Othr"), couldNotCheck, "did you mean Other?")
}

// addSecondProvider writes a provider with an error, and a program that serves it.
func (w *workspace) addSecondProvider() {
	w.write("internal/two/two.go", `package two
		import ("context"; "github.com/hashicorp/terraform-plugin-framework/provider"; "github.com/hashicorp/terraform-plugin-framework/provider/schema"; "example.com/cloud/internal/cloud")
		type two struct{ provider.Provider }
		func New() provider.Provider { return two{cloud.New("")()} }
		func (two) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) { resp.TypeName = "two" }
		func (two) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
			resp.Schema.Attributes = map[string]schema.Attribute{"token": schema.StringAttribute{}}
		}`)
	w.write("cmd/two/main.go", strings.NewReplacer("internal/cloud", "internal/two", `cloud.New("dev")`, "two.New").Replace(w.read("main.go")))
}

func TestASecondProviderIsNotPassedUnseen(t *testing.T) {
	t.Parallel()
	w := released(t)
	w.write("tools/serve/main.go", w.read("main.go"))
	w.expectClosing(nil, "1 of 1 call.")
	w.write("tools/serve/broken.go", "package main\nvar _ = missing\n")
	w.expectClosing(nil, "Not checked: any other provider that example.com/cloud/tools/serve may serve.")
	w.remove("tools")

	w.addSecondProvider()
	w.run(nil, couldNotCheck, "example.com/cloud/cmd/two serves another", "-provider 'example.com/cloud/internal/two.New'", "internal/cloud.New'")
	w.run(args("-provider", "example.com/cloud/internal/cloud.New"), passed)
	for _, folder := range []string{"cmd/two", "internal/two"} {
		w.run(args(folder, "-against", "v1.0.0"), failed, "[attribute-flags]", "1 error,", "Not compared with v1.0.0, which has only another provider.")
	}
}

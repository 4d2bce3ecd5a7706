package main

import (
	"path/filepath"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
)

const siteDataSource = `package cloud

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
)

type client struct{ region string }

type site struct{ client *client }

func (*site) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "examplecloud_site"
}
func (*site) Schema(context.Context, datasource.SchemaRequest, *datasource.SchemaResponse) {}
func (s *site) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	if req.ProviderData != nil {
		s.client = req.ProviderData.(*client)
	}
}
func (s *site) Read(_ context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	resp.Diagnostics.AddWarning("Read", s.client.region)
}
`

// The verdicts in internal/rules share one provider, so they cannot vary its Configure.
func TestAKindThatGetsNoClientCrashesUnderCLI(t *testing.T) {
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		w := sound(t)
		w.write("internal/cloud/site.go", siteDataSource)
		w.edit(providerFile, "{ return nil }", "{ return []func() datasource.DataSource{func() datasource.DataSource { return new(site) }} }")
		w.edit(providerFile, "(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}",
			"(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) { resp.ResourceData = new(client) }")
		served := func() *tfcli.Dir {
			program := filepath.Join(t.TempDir(), "provider")
			w.do("go", "build", "-o", program, ".")
			return cli.NewDir(t, program).Write("main.tf", `data "examplecloud_site" "a" {}`)
		}
		w.run(nil, passed, "never sets DataSourceData", "0 errors, 2 warnings")
		served().Fails("plan", "Plugin did not respond")

		w.edit(providerFile, "new(client)", "new(client); resp.DataSourceData = resp.ResourceData")
		w.run(nil, passed, "0 errors, 1 warning")
		served().Passes("plan")
	})
}

package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func TestGoldenFormats(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	w.commit("")
	for _, format := range []string{"text", "json", "github"} {
		Golden(t, "testdata/"+format+".golden", w.run(args("-format", format), failed))
	}
	w.run(args("internal/shared"), failed, attr2)
	w.run(args("./..."), failed, attr2)
	if changed := w.do("git", "status", "--porcelain", "--ignored"); changed != "" {
		t.Errorf("it wrote in the module:\n%s", changed)
	}
}

func TestTheReadmeShowsRealOutput(t *testing.T) {
	t.Parallel()
	checkout := &workspace{t: t, root: Must(filepath.Abs("../.."))}
	_, shown, _ := strings.Cut(checkout.read("README.md"), "$ schemacheck\n")
	if shown, _, _ = strings.Cut(shown, "```"); shown == "" {
		t.Fatal("the README shows no output")
	}
	checkout.run(args("testprovider/cmd/terraform-provider-examplecloud"), failed, shown)
}

func TestOldFrameworks(t *testing.T) {
	t.Parallel()
	for _, version := range []string{"1.8.0", "1.15.0"} {
		w := newProvider(t, version)
		Golden(t, "testdata/text.golden", w.run(nil, failed))
		// This finding repeats the framework's own words.
		w.edit(thingFile, "ListNull(types.StringType)", "ListNull(types.BoolType)")
		w.run(nil, failed, "[invalid-default]", "3 errors")
	}
	newProvider(t, "1.7.0").run(nil, couldNotCheck, "needs v1.8.0 or later", "go get")
}

func TestEmbeddingIsJudgedByTheProvidersOwnFramework(t *testing.T) {
	t.Parallel()
	for version, fails := range map[string]bool{"1.8.0": true, "1.15.0": false} {
		w := newProvider(t, version)
		w.write("internal/cloud/embedded.go", `package cloud
			import ("context"; "github.com/hashicorp/terraform-plugin-framework/attr"; "github.com/hashicorp/terraform-plugin-framework/diag"; "github.com/hashicorp/terraform-plugin-framework/types")
			type Named struct { Name string `+"`tfsdk:\"name\"`"+` }
			func Embed(ctx context.Context) diag.Diagnostics {
				_, diags := types.ObjectValueFrom(ctx, map[string]attr.Type{"name": types.StringType}, struct{ Named }{})
				return diags
			}`)
		w.edit(thingFile, "req.Plan.Get(ctx, new(model))", "Embed(ctx)")
		if out := w.run(nil, failed); strings.Contains(out, "needs framework 1.11") != fails {
			t.Errorf("on %s, got:\n%s", version, out)
		}
		w.write("try/main.go", `package main; import ("context"; "fmt"; "example.com/cloud/internal/cloud"); func main() { fmt.Print(cloud.Embed(context.Background())) }`)
		if out := w.do("go", "run", "./try"); strings.Contains(out, "Value Conversion Error") != fails {
			t.Errorf("framework %s gives %s", version, out)
		}
	}
}

func TestBadInput(t *testing.T) {
	t.Parallel()
	empty := &workspace{t: t, root: t.TempDir()}
	for text, given := range map[string][]string{
		"no go.mod": nil, "did you mean -pedantic?": args("-pedantik"), `did you mean "sarif"?`: args("-format", "serif"),
		`did you mean "zero-value"?`: args("-explain", "zero-valu"), "is not a folder": args("nowhere"), "needs a value": args("-accept", ""),
		"followed by the flag -strict": args("-accept", "-strict"), "followed by the flag --format=json": args("-tags", "--format=json"), "needs a reason": args("-accept", "./..."),
	} {
		empty.run(given, couldNotCheck, text)
	}
	empty.run(args("-rules"), passed, "stranded-state")
	empty.run(args("-explain", "zero-value"), passed, "MISSING TYPE")
	empty.env = []string{"PATH="}
	empty.run(nil, couldNotCheck, "not on the PATH")

	w := newProvider(t, "1.19.0")
	for text, content := range map[string]string{
		`.schemacheck.yaml:2: unknown key "ignores"; did you mean "ignore"?`: "\nignores: []",
		`.schemacheck.yaml:2: unknown rule "model-fields"`:                   "ignore:\n- rule: model-fields",
	} {
		w.write(config.Name, content)
		w.run(nil, couldNotCheck, text)
	}
	w.write(config.Name, "")
	w.edit(thingFile, "t.name", "t.title")
	w.run(nil, couldNotCheck, "does not compile", "t.title undefined")

	sdk := &workspace{t: t, root: t.TempDir()}
	sdk.write("go.mod", "module example.com/old\n\ngo 1.21\n")
	sdk.write("main.go", "package main\nimport _ \"github.com/hashicorp/terraform-plugin-sdk/v2/plugin\"\nfunc main() {}\n")
	sdk.run(nil, couldNotCheck, "SDKv2")
}

func TestUnrulyProviderCode(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	inInit := func(code string) {
		w.write("internal/cloud/init.go", "package cloud\nimport (\"flag\"; \"os\"; \"time\")\nvar _, _, _ = flag.Parse, os.Exit, time.Sleep\nfunc init() { "+code+" }\n")
	}
	inInit(`flag.Parse(); os.Stdout.WriteString("{noise")`)
	Golden(t, "testdata/json.golden", w.run(args("-format", "json"), failed))
	inInit("os.Exit(0)")
	w.run(nil, couldNotCheck, "ended the program")
	inInit(`panic("no credentials")`)
	w.run(nil, couldNotCheck, "no credentials")
	inInit("time.Sleep(time.Hour)")
	w.env = []string{"TEST_TIME_LIMIT=200ms"}
	w.run(nil, couldNotCheck, "hangs")
}

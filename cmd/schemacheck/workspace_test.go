package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/extract"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// TestMain lets the tests run their own binary as the command.
func TestMain(m *testing.M) {
	if limit, isCommand := os.LookupEnv("TEST_TIME_LIMIT"); isCommand {
		extract.TimeLimit = Must(time.ParseDuration(limit))
		main()
	}
	os.Exit(m.Run())
}

// checkout is the root of our own module.
var checkout = Must(filepath.Abs("../.."))

// workspace is a provider's module on disk.
type workspace struct {
	t    testing.TB
	root string
	env  []string
}

// newProvider writes the provider in testdata, on one version of the framework.
func newProvider(t testing.TB, framework string) *workspace {
	w := &workspace{t: t, root: filepath.Join(t.TempDir(), "my provider")}
	for _, f := range Must(txtar.ParseFile("testdata/provider.txtar")).Files {
		w.write(f.Name, string(f.Data))
	}
	w.write("go.mod", "module example.com/cloud\n\ngo 1.21\n\nrequire github.com/hashicorp/terraform-plugin-framework v"+framework+"\n")
	w.do("go", "mod", "tidy")
	return w
}

// sound is newProvider without the errors. It keeps the warning of a missing upgrader.
func sound(t testing.TB) *workspace {
	w := newProvider(t, "1.19.0")
	w.edit("internal/shared/nested.go", `"attr_1": types.StringType`, `"attr_1": types.StringType, "attr_2": types.StringType`)
	w.edit(thingFile, regionField, "")
	return w
}

// importing makes a file import some of the framework's packages.
func (w *workspace) importing(file string, packages ...string) {
	for _, name := range packages {
		w.edit(file, `"context"`, `"context"; "github.com/hashicorp/terraform-plugin-framework/`+name+`"`)
	}
}

// declareGadget writes a resource of its own Go type, whose schema has the given fields.
func (w *workspace) declareGadget(fields string) {
	w.write(gadgetFile, `package cloud
		import ("context"; "github.com/hashicorp/terraform-plugin-framework/resource"; "github.com/hashicorp/terraform-plugin-framework/resource/schema")
		type gadget struct{ thing }
		func newGadget() resource.Resource { return gadget{thing{"gadget"}} }
		func (gadget) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) { resp.Schema = schema.Schema{`+fields+`} }
		func (gadget) Create(context.Context, resource.CreateRequest, *resource.CreateResponse) {}`)
}

// addGadget declares that resource, and has the provider list it.
func (w *workspace) addGadget(fields string) {
	w.declareGadget(fields)
	w.list("newGadget")
}

// list puts a constructor first in the provider's Resources.
func (w *workspace) list(constructor string) {
	w.edit(providerFile, "return []func() resource.Resource{", "return []func() resource.Resource{\n"+constructor+",")
}

func (w *workspace) write(name, text string) { trial.Write(w.t, w.root, map[string]string{name: text}) }

func (w *workspace) read(name string) string {
	return string(Must(os.ReadFile(filepath.Join(w.root, name))))
}

func (w *workspace) remove(name string) {
	if err := os.RemoveAll(filepath.Join(w.root, name)); err != nil {
		w.t.Fatal(err)
	}
}

func (w *workspace) edit(name, old, now string) {
	w.t.Helper()
	if !strings.Contains(w.read(name), old) {
		w.t.Fatalf("%s lacks %q", name, old)
	}
	w.write(name, strings.Replace(w.read(name), old, now, 1))
}

func (w *workspace) do(program string, args ...string) string {
	return trial.Run(w.t, w.root, program, args...)
}

func (w *workspace) commit(tag string) {
	w.do("git", "init", "--quiet")
	w.do("git", "add", "--all")
	w.do("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--allow-empty", "--message", "Release")
	if tag != "" {
		w.do("git", "tag", tag)
	}
}

// command returns the command, and the folder that it is to use for temporary files.
func (w *workspace) command(args ...string) (cmd *exec.Cmd, temp string) {
	cmd, temp = exec.CommandContext(w.t.Context(), Must(os.Executable()), args...), w.t.TempDir()
	cmd.Dir, cmd.Env = w.root, slices.Concat(os.Environ(), []string{"TEST_TIME_LIMIT=1m", "TMPDIR=" + temp}, w.env)
	return cmd, temp
}

// run runs the command, which must exit with the code, print each text and leave no
// file behind. It returns the standard output.
func (w *workspace) run(args []string, code int, texts ...string) string {
	w.t.Helper()
	var stdout, stderr strings.Builder
	cmd, temp := w.command(args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	all := stdout.String() + stderr.String()
	if cmd.ProcessState.ExitCode() != code || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(all, text) }) {
		w.t.Errorf("%q should exit with %d and print %q; got %v:\n%s", args, code, texts, err, all)
	}
	if left := Must(os.ReadDir(temp)); len(left) > 0 {
		w.t.Errorf("%q leaves %v behind", args, left)
	}
	return stdout.String()
}

func args(all ...string) []string { return all }

const (
	providerFile = "internal/cloud/provider.go"
	gadgetFile   = "internal/cloud/gadget.go"
	thingFile    = "internal/cloud/thing.go"
	// These are two lines of thingFile. The first is the fault in its model.
	regionField  = "\tRegion types.String `tfsdk:\"region\"`\n"
	readsThePlan = "resp.Diagnostics.Append(req.Plan.Get(ctx, new(model))...)"
	// attr2 is how the report of the fault in the custom type starts.
	attr2 = "nested.go:17:3: error: Custom Type Is Missing an Attribute"
)

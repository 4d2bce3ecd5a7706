package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
)

// expectClosing runs the command, which must pass and end its last line so.
func (w *workspace) expectClosing(args []string, end string) {
	w.t.Helper()
	if out := w.run(args, passed); !strings.HasSuffix(out, end+"\n") {
		w.t.Errorf("it should end in %q:\n%s", end, out)
	}
}

// panicIn makes a method panic, given the end of its first line.
func (w *workspace) panicIn(file, method string) {
	w.edit(file, method, method+`; panic("no client");`)
}

const (
	resourcesMethod = "Resources(context.Context) []func() resource.Resource {"
	schemaMethod    = "resp *resource.SchemaResponse) {"
)

func TestCheckingNothingIsNoPass(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.edit(providerFile, resourcesMethod, resourcesMethod+" if true { return nil };")
	w.run(nil, couldNotCheck, "lists no resource", "-provider")
	w.run(args("-accept", "known"), couldNotCheck)
	if _, err := os.Stat(filepath.Join(w.root, config.Name)); err == nil {
		t.Error("it wrote the file")
	}
	w.edit(providerFile, "if true { return nil };", "")
	w.panicIn(thingFile, schemaMethod)
	w.write(config.Name, "ignore:\n- {rule: uncheckable, reason: known}\n")
	w.run(nil, couldNotCheck, "no type could be checked", "no client")
}

func TestTheClosingLineSaysWhatWasLeftOut(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.expectClosing(nil, "0 errors, 1 warning. Checked 2 types, and 1 of 1 call.")

	w.write("internal/cloud/unused.go", `package cloud
		import ("github.com/hashicorp/terraform-plugin-framework/attr"; "github.com/hashicorp/terraform-plugin-framework/types")
		func Unused() { types.ObjectValueMust(map[string]attr.Type{"a": types.StringType}, map[string]attr.Value{}) }`)
	w.run(nil, passed, "0 errors, 1 warning, and 1 note that -pedantic shows. Checked")
	w.run(args("-pedantic"), passed, "0 errors, 1 warning, 1 note. Checked")

	w.declareGadget("")
	w.write("internal/other/other.go", `package other
		import ("context"; "github.com/hashicorp/terraform-plugin-framework/datasource")
		type site struct{}
		func (s *site) Schema(_ context.Context, _ datasource.SchemaRequest, _ *datasource.SchemaResponse) {}`)
	w.expectClosing(nil, "Not checked: cloud.gadget, other.site, which the provider does not list.")
	w.remove("internal/other")

	w.list("newGadget")
	w.panicIn("internal/cloud/gadget.go", schemaMethod)
	w.expectClosing(args("-accept", "known"), "Not checked: examplecloud_gadget.")
	w.run(args("-format", "json"), passed, `"not_checked": [`, "Not checked: examplecloud_gadget.")
}

func TestAReleaseThatCannotBeReadIsNoPass(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.addGadget("")
	working := w.read(providerFile)
	w.panicIn(providerFile, resourcesMethod)
	w.commit("v1.0.0")
	w.write(providerFile, working)
	w.panicIn("internal/cloud/gadget.go", schemaMethod)
	w.commit("v1.1.0")
	w.declareGadget("")
	w.run(args("-against", "v1.0.0"), couldNotCheck, "cannot read the release v1.0.0", "no client")
	w.run(args("-against", "v1.1.0"), failed, "Release Cannot Be Compared", "1 error,")
	w.expectClosing(args("-against", "v1.1.0", "-accept", "it never worked"), "Compared with v1.1.0. Not compared: examplecloud_gadget.")
}

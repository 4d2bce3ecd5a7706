package integration_test

import (
	"bufio"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
)

const (
	thingHCL = `resource "examplecloud_thing" "a" {
  nested_attr = { attr_1 = "one", attr_2 = "two" }
}
`
	gatewayHCL = `resource "examplecloud_gateway" "a" {
  rule {
    prefix = "/"
  }
}
`
	widgetHCL = `resource "examplecloud_widget" "a" {
  name     = "one"
  settings = { size = "large" }
}
`
	plainWidgetHCL = `resource "examplecloud_widget" "a" { name = "one" }`
	regionsHCL     = `data "examplecloud_regions" "all" {}` + "\n"
)

// buildProvider builds the provider command in dir, and returns its path.
func buildProvider(t testing.TB, pkg string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "provider")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-o", binary, pkg).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return binary
}

// withExamplecloud runs test on each program, with a way to make a directory for
// some choices and a configuration.
func withExamplecloud(t *testing.T, test func(t *testing.T, dir func(choices, hcl string) *tfcli.Dir)) {
	build := sync.OnceValue(func() string {
		return buildProvider(t, "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider/cmd/terraform-provider-examplecloud")
	})
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		test(t, func(choices, hcl string) *tfcli.Dir {
			return cli.NewDir(t, build(), "EXAMPLECLOUD="+choices).Write("main.tf", hcl)
		})
	})
}

func appliesAndDestroys(t *testing.T, d *tfcli.Dir, inState string) {
	t.Helper()
	if d.Passes("apply"); !strings.Contains(d.State(), inState) {
		t.Errorf("%q is not in the state:\n%s", inState, d.State())
	}
	d.Passes("plan", "-detailed-exitcode")
	if d.Passes("destroy"); strings.Contains(d.State(), inState) {
		t.Errorf("%q is still in the state", inState)
	}
}

func TestStartUpCheckUnderCLI(t *testing.T) {
	withExamplecloud(t, func(t *testing.T, dir func(choices, hcl string) *tfcli.Dir) {
		if out := dir("bare", thingHCL).Fails("validate", CannotConvert, "expected 1 attributes, got 2"); strings.Contains(out, `"nested_attr.attr_2"`) {
			t.Errorf("the framework names the attribute itself: %s", out)
		}
		dir("", thingHCL).Fails("validate", "Custom Type Is Missing an Attribute", `"nested_attr.attr_2"`, "xtypes.CustomObjectType", `Add "attr_2": types.StringType`)
		appliesAndDestroys(t, dir("fixed", thingHCL+gatewayHCL+widgetHCL+regionsHCL), "thing-1")

		dir("bare,protocol5", gatewayHCL).Fails("validate", CannotConvert)
		dir("protocol5", gatewayHCL).Fails("validate", "Custom Type Misspells an Attribute", `"rule.prefix"`)
		appliesAndDestroys(t, dir("fixed,protocol5", gatewayHCL), "gateway-1")
	})
}

func TestExplainOnlyUnderCLI(t *testing.T) {
	withExamplecloud(t, func(t *testing.T, dir func(choices, hcl string) *tfcli.Dir) {
		appliesAndDestroys(t, dir("explain", plainWidgetHCL), "widget-1")
		dir("explain", "\n\n"+widgetHCL).Fails("validate", "on main.tf line 3", `declares "settings.size" as a string`, CannotConvert)

		appliesAndDestroys(t, dir("explain,guard,protocol5", `resource "examplecloud_gateway" "a" {}`), "gateway-1")
		dir("explain,protocol5", gatewayHCL).Fails("plan", "on main.tf line 1", `"rule.prefix"`, CannotConvert)

		dir("bare", regionsHCL).Fails("plan", "an object with 1 attributes is required")
		dir("explain,guard", regionsHCL).Fails("plan", "on main.tf line 1", `does not declare "regions.zone"`)
	})
}

func TestLogUnderCLI(t *testing.T) {
	withExamplecloud(t, func(t *testing.T, dir func(choices, hcl string) *tfcli.Dir) {
		d := dir("", thingHCL)
		d.Env = append(d.Env, "TF_LOG=ERROR")
		d.Fails("validate", "@module=examplecloud.schemacheck", "path=nested_attr.attr_2")
	})
}

// With Debug set, the provider prints how to attach to it, and waits.
func TestServeKeepsDebug(t *testing.T) {
	binary := buildProvider(t, "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider/cmd/terraform-provider-examplecloud")
	for choices, want := range map[string]string{"": `"ProtocolVersion":6`, "protocol5": `"ProtocolVersion":5`} {
		cmd := exec.CommandContext(t.Context(), binary, "-debug")
		cmd.Env = append(os.Environ(), "EXAMPLECLOUD="+choices)
		out, err := cmd.StdoutPipe()
		if err = cmp.Or(err, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		lines := bufio.NewScanner(out)
		for lines.Scan() && !strings.Contains(lines.Text(), testprovider.Address) {
		}
		if !strings.Contains(lines.Text(), want) {
			t.Errorf("got %q, want %s in it", lines.Text(), want)
		}
		if err := cmp.Or(cmd.Process.Signal(os.Interrupt), cmd.Wait()); err != nil {
			t.Log(err)
		}
	}
}

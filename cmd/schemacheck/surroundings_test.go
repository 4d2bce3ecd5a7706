package main

import (
	"go/version"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// newerGo is the newest release of Go that we support. The go program downloads it.
const newerGo = "go1.27.3"

func TestAGoNewerThanTheOneThatBuiltIt(t *testing.T) {
	if version.Compare(runtime.Version(), "go1.27") >= 0 {
		t.Skip("this is the newer Go")
	}
	t.Setenv("GOTOOLCHAIN", newerGo)
	w := newProvider(t, "1.19.0")
	w.run(nil, failed, attr2, "2 errors")

	w.do("go", "mod", "edit", "-go=1.27")
	w.run(nil, failed, attr2, "2 errors")
	w.edit(thingFile, "req.Plan.Get(ctx, new(model))", "thing{}.get[model](ctx, req)")
	w.importing(thingFile, "diag")
	w.write(thingFile, w.read(thingFile)+"func (thing) get[M any](ctx context.Context, req resource.CreateRequest) diag.Diagnostics { return req.Plan.Get(ctx, new(M)) }")
	w.run(nil, couldNotCheck, "Install schemacheck again, with GOTOOLCHAIN="+newerGo)

	// Do as it says.
	program := filepath.Join(t.TempDir(), "schemacheck")
	trial.Run(t, ".", "go", "build", "-o", program, ".")
	if out, _ := exec.Command(program, w.root).CombinedOutput(); !strings.Contains(string(out), "[model-field]") {
		t.Errorf("built with %s, it gives:\n%s", newerGo, out)
	}
}

func TestTheUsersGoSettings(t *testing.T) {
	t.Parallel()
	w := released(t)
	w.makeNameDynamic()
	w.write("scratch/.keep", "")
	for _, env := range [][]string{
		{"TMPDIR=scratch"},
		{"GOTMPDIR=scratch", "TMPDIR=/no/such/folder"},
		{"GOFLAGS=-cover -trimpath -json -mod=mod '-ldflags=-s -w'"},
	} {
		w.env = env
		w.run(args("-against", "v1.0.0"), failed, "thing.go:28:3: error", "[stranded-state]")
		if left := w.do("git", "status", "--porcelain", "--untracked-files=all"); left != " M "+thingFile+"\n?? scratch/.keep\n" {
			t.Errorf("with %q, it leaves:\n%s", env, left)
		}
	}
	w.env = []string{"TMPDIR=/no/such/folder"}
	w.run(nil, couldNotCheck, "cannot make a temporary folder")
}

func TestAPreReleaseOfTheFramework(t *testing.T) {
	t.Parallel()
	for _, version := range []string{"1.15.0-beta.1", "1.16.0-beta.1"} {
		newProvider(t, version).run(nil, failed, attr2, "2 errors", "Not checked: what is new in framework v"+version)
	}
}

func TestACgoFileHasItsOwnPositions(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	if strings.TrimSpace(w.do("go", "env", "CGO_ENABLED")) != "1" {
		t.Skip("there is no C compiler")
	}
	w.edit(thingFile, "package cloud\n\n", "package cloud\nimport \"C\"\n")
	Golden(t, "testdata/text.golden", w.run(nil, failed))
	w.edit(thingFile, "\tRegion", "\t//schemacheck:ignore model-field known\n\tRegion")
	w.run(nil, failed, "1 error, 1 warning")
}

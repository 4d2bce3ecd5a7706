package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

var (
	sinceRelease = regexp.MustCompile(`«([^¦]*)¦([^»]*)»`)
	wanted       = regexp.MustCompile(`// want (without-release )?(\w+ [\w-]+ [\w-]+)`)
)

const casesFile = "testdata/cases.txtar"

// withEveryCase returns the provider in casesFile, whose release has the tag v1.0.0.
func withEveryCase(t *testing.T) *workspace {
	w := &workspace{t: t, root: t.TempDir()}
	write := func(side string) {
		for _, f := range Must(txtar.ParseFile(casesFile)).Files {
			w.write(f.Name, strings.ReplaceAll(sinceRelease.ReplaceAllString(string(f.Data), side), "~", "`"))
		}
	}
	write("$1")
	w.write("go.mod", "module example.com/cloud\n\ngo 1.25\n\nrequire (\ngithub.com/hashicorp/terraform-plugin-framework v1.19.0\ngithub.com/hashicorp/terraform-plugin-framework-validators v0.19.0\n)\n")
	w.do("go", "mod", "tidy")
	w.remove("faults")
	w.commit("v1.0.0")
	write("$2")
	return w
}

// found returns the level, rule and case of each finding of a run that fails.
func (w *workspace) found(args ...string) (lines []string) {
	var report struct {
		Findings []struct{ Severity, Rule, Case string }
	}
	if err := json.Unmarshal([]byte(w.run(append(args, "-format", "json"), failed)), &report); err != nil {
		w.t.Fatal(err)
	}
	for _, f := range report.Findings {
		lines = append(lines, f.Severity+" "+f.Rule+" "+f.Case)
	}
	return lines
}

// without returns all, less one of each of some.
func without(all, some []string) []string {
	all = slices.Clone(all)
	for _, line := range some {
		if i := slices.Index(all, line); i >= 0 {
			all = slices.Delete(all, i, i+1)
		}
	}
	return all
}

func TestEachCaseHasItsLevelUnderDefaultFlags(t *testing.T) {
	t.Parallel()
	w := withEveryCase(t)
	w.edit("changes/changes.go", "	}, Funcs", `Of("cloud_excused", Attrs{"a": schema.StringAttribute{}})}, Funcs`)
	w.write(config.Name, "ignore:\n- {rule: attribute-flags, name: cloud_excused}\n- {rule: zero-value, name: cloud_excused, reason: fixed since}\n")
	want, plainOnly := []string{"warning unused-ignore stale", "warning unused-ignore no-reason"}, []string{}
	for _, match := range wanted.FindAllStringSubmatch(string(Must(os.ReadFile(casesFile))), -1) {
		if match[1] == "" {
			want = append(want, match[2])
		} else {
			plainOnly = append(plainOnly, match[2])
		}
	}
	got := w.found("-against", "v1.0.0")
	if missed, extra := without(want, got), without(got, want); len(missed)+len(extra) > 0 {
		t.Errorf("it misses %q, and also gives %q", missed, extra)
	}
	if missed := without(plainOnly, w.found()); len(missed) > 0 {
		t.Errorf("with no release, it misses %q", missed)
	}
	for _, r := range rules.All {
		for _, form := range r.Cases {
			if !slices.ContainsFunc(slices.Concat(want, plainOnly), func(line string) bool { return strings.HasSuffix(line, " "+string(r.ID)+" "+form) }) {
				t.Errorf("%s has no fault for the case %s of %s", casesFile, form, r.ID)
			}
		}
	}
}

// renameTheCode gives the models, a field and a custom type other names.
func (w *workspace) renameTheCode() {
	for _, file := range []string{"faults/code.go", "faults/schemas.go", "faults/types.go", "changes/changes.go"} {
		w.write(file, strings.NewReplacer("Model", "Data", "Region ", "Area ", "Names ", "Labels ", "lazyType", "idleType").Replace(w.read(file)))
	}
}

// newerFaults holds entries for the faults that the stored files' versions did not find.
const newerFaults = `  - {rule: uncheckable, name: cloud_mended, reason: newer}
  - {rule: model-type, case: argument-position, kind: function, name: arguments, reason: newer}
  - {rule: model-type, name: cloud_refused, reason: newer}
  - {rule: model-type, name: cloud_refused, schema: identity, reason: newer}
  - {rule: model-null, name: cloud_refused, reason: newer}
  - {rule: zero-value, name: cloud_refused, reason: newer}
  - {rule: unknown-after-apply, name: cloud_refused, reason: newer}
  - {rule: upgrader-result, name: cloud_refused, reason: newer}
  - {rule: breaking-change, name: cloud_tightened, reason: newer}
  - {rule: breaking-change, name: cloud_imported, reason: newer}
  - {rule: unexpected-diff, name: cloud_tightened, reason: newer}
  - {rule: forced-replacement, name: cloud_recreated, reason: newer}
  - {rule: inconsistent-result, reason: newer}
  - {rule: invalid-plan, reason: newer}
  - {rule: unknown-as-unset, reason: newer}
  - {rule: nil-dereference, reason: newer}
  - {rule: lost-diagnostics, reason: newer}
  - {rule: incomplete-state, reason: newer}
  - {rule: quoted-value, reason: newer}
  - {rule: ignored-attribute, reason: newer}
`

// The files in testdata/accepted hold what released versions wrote with -accept,
// each named for its commit. They are never rewritten.
func TestStoredFilesCoverTheSameFaults(t *testing.T) {
	t.Parallel()
	w, files := withEveryCase(t), Must(filepath.Glob("testdata/accepted/*.yaml"))
	if len(files) == 0 {
		t.Fatal("there are no stored files")
	}
	for _, renamed := range []bool{false, true} {
		if renamed {
			w.renameTheCode()
		}
		for _, file := range files {
			w.write(config.Name, string(Must(os.ReadFile(file)))+newerFaults)
			w.run(args("-strict", "-pedantic", "-against", "v1.0.0"), passed, "0 errors, 0 warnings.")
		}
	}
}

func TestAcceptedFaultsOfEachCaseSurviveARename(t *testing.T) {
	t.Parallel()
	w := withEveryCase(t)
	w.run(args("-against", "v1.0.0", "-accept", "known"), passed)
	w.renameTheCode()
	w.run(args("-strict", "-against", "v1.0.0"), passed, "0 errors, 0 warnings")
	// Only the constructor that panics, and the type with no name, are known by Go names.
	if names := regexp.MustCompile(`\w+\.[a-z]*[A-Z]\w*|error|warning`).FindAllString(w.read(config.Name), -1); !slices.Equal(names, []string{"kit.Resource", "faults.newBroken"}) {
		t.Errorf("the file holds %q", names)
	}
}

package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func TestTheActionChecksAProvider(t *testing.T) {
	t.Parallel()
	type step struct{ Name, Run string }
	var action struct{ Runs struct{ Steps []step } }
	ExpectFailure(t, "the action", yaml.Unmarshal([]byte(ownFile("action.yml")), &action), "")
	script := action.Runs.Steps[slices.IndexFunc(action.Runs.Steps, func(s step) bool { return s.Name == "Check the provider" })].Run
	w, temp := newProvider(t, "1.19.0"), t.TempDir()
	run := func(inputs ...string) string {
		cmd := exec.CommandContext(t.Context(), installed(t, "bash"), "-eo", "pipefail", "-c", script)
		cmd.Dir, cmd.Env = w.root, slices.Concat(os.Environ(), inputs, args("GITHUB_ACTION_PATH="+checkout, "RUNNER_TEMP="+temp, "FOLDER=."))
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != failed {
			t.Errorf("got %v: %s", err, out)
		}
		return string(out)
	}
	if out := run("ARGS=-strict\n-v"); !strings.Contains(out, "::error file=internal/shared/nested.go") {
		t.Errorf("got %s", out)
	}
	if run("SARIF_FILE=out.sarif"); !strings.Contains(w.read("out.sarif"), `"ruleId": "missing-attribute"`) {
		t.Errorf("got %s", w.read("out.sarif"))
	}
}

func TestTheActionAndItsRecipesPassActionlint(t *testing.T) {
	t.Parallel()
	actionlint, w := installed(t, "actionlint"), &workspace{t: t, root: t.TempDir()}
	w.do("git", "init", "--quiet")
	w.write("action.yml", ownFile("action.yml"))
	recipes := regexp.MustCompile("(?s)```yaml\n(name: .*?)```").FindAllStringSubmatch(ownFile("docs/command.md"), -1)
	if len(recipes) != 2 {
		t.Fatalf("got %d recipes", len(recipes))
	}
	for i, recipe := range recipes {
		// It checks the inputs only of a local action.
		w.write(fmt.Sprintf(".github/workflows/%d.yml", i), regexp.MustCompile(`\S+schemacheck@main`).ReplaceAllString(recipe[1], "./"))
	}
	// It reads an action's own steps only as those of a workflow.
	inputs, steps, _ := strings.Cut(ownFile("action.yml"), "runs:\n  using: composite\n")
	_, inputs, _ = strings.Cut(inputs, "inputs:\n")
	indent := func(text, by string) string { return regexp.MustCompile(`(?m)^ `).ReplaceAllString(text, by+" ") }
	w.write(".github/workflows/steps.yml", "on:\n  workflow_dispatch:\n    inputs:\n"+indent(inputs, "    ")+"jobs:\n  action:\n    runs-on: ubuntu-latest\n"+indent(steps, "  "))
	cmd := exec.CommandContext(t.Context(), actionlint)
	cmd.Dir = w.root
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}

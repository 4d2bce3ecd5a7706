// Package tfcli runs the real terraform and tofu programs on a local provider.
package tfcli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
)

// CLI is a terraform or tofu program.
type CLI struct {
	Name, Path string
}

// All returns the programs that SCHEMACHECK_CLIS names, and skips the test if
// there are none. The Makefile sets that variable.
func All(t testing.TB) (all []CLI) {
	t.Helper()
	for program := range strings.FieldsSeq(os.Getenv("SCHEMACHECK_CLIS")) {
		found, err := exec.LookPath(program)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, CLI{Name: filepath.Base(program), Path: found})
	}
	if all == nil {
		t.Skip(`needs terraform or tofu: run "make testacc"`)
	}
	return all
}

// Each runs test on every program.
func Each(t *testing.T, test func(*testing.T, CLI)) {
	t.Helper()
	for _, cli := range All(t) {
		t.Run(cli.Name, func(t *testing.T) { test(t, cli) })
	}
}

// Dir is a working directory.
type Dir struct {
	t    testing.TB
	cli  CLI
	path string
	// Env is added to the environment, which the provider inherits.
	Env []string
}

// NewDir returns a directory in which the program at provider serves examplecloud.
func (c CLI) NewDir(t testing.TB, provider string, env ...string) *Dir {
	t.Helper()
	d := &Dir{t: t, cli: c, path: t.TempDir(), Env: env}
	if err := os.Symlink(provider, filepath.Join(d.path, "terraform-provider-examplecloud")); err != nil {
		t.Fatal(err)
	}
	d.Write("cli.tfrc", fmt.Sprintf("provider_installation {\n  dev_overrides {\n    %q = %q\n  }\n}\n", testprovider.Address, d.path))
	d.Write("providers.tf", fmt.Sprintf("terraform {\n  required_providers {\n    examplecloud = { source = %q }\n  }\n}\n", testprovider.Address))
	return d
}

// Write writes a file in d.
func (d *Dir) Write(name, content string) *Dir {
	d.t.Helper()
	if err := os.WriteFile(filepath.Join(d.path, name), []byte(content), 0o600); err != nil {
		d.t.Fatal(err)
	}
	return d
}

// State returns the state file without white space, or "" if there is none.
func (d *Dir) State() string {
	content, _ := os.ReadFile(filepath.Join(d.path, "terraform.tfstate"))
	return strings.Join(strings.Fields(string(content)), "")
}

// Run runs a command, and returns its output with each run of white space as one
// space, since the programs wrap their lines.
func (d *Dir) Run(command string, args ...string) (string, error) {
	if command == "apply" || command == "destroy" {
		args = append(args, "-auto-approve")
	}
	out, err := d.command(slices.Concat([]string{command, "-no-color"}, args)...).CombinedOutput()
	return strings.Join(strings.Fields(string(out)), " "), err
}

func (d *Dir) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.t.Context(), d.cli.Path, args...)
	cmd.Dir = d.path
	cmd.Env = slices.Concat(os.Environ(), d.Env, []string{"CHECKPOINT_DISABLE=1", "TF_INPUT=0", "TF_CLI_CONFIG_FILE=" + filepath.Join(d.path, "cli.tfrc")})
	return cmd
}

// Schemas returns the output of "providers schema -json".
func (d *Dir) Schemas() string {
	d.t.Helper()
	out, err := d.command("providers", "schema", "-json").Output()
	if err != nil {
		d.t.Fatalf("providers schema failed: %v\n%s", err, out)
	}
	return string(out)
}

// Passes runs a command that must succeed.
func (d *Dir) Passes(command string, args ...string) string {
	d.t.Helper()
	out, err := d.Run(command, args...)
	if err != nil {
		d.t.Fatalf("%s failed: %v\n%s", command, err, out)
	}
	return out
}

// Fails runs a command line that must fail and print each of the texts.
func (d *Dir) Fails(line string, texts ...string) string {
	d.t.Helper()
	words := strings.Fields(line)
	out, err := d.Run(words[0], words[1:]...)
	if err == nil {
		d.t.Fatalf("%s succeeded:\n%s", line, out)
	}
	for _, text := range texts {
		if !strings.Contains(out, text) {
			d.t.Fatalf("%s did not print %q:\n%s", line, text, out)
		}
	}
	return out
}

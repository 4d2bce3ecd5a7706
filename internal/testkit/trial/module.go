// Package trial writes small providers as Go source, for the command to read and
// the real framework to run.
package trial

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal"
)

// Path is that of each trial's module. It lies below ours, so that a trial can use
// our fixtures.
var Path = internal.Module + "/trial"

// Checkout returns the root of this repository.
func Checkout(t testing.TB) string {
	return strings.TrimSpace(Run(t, ".", "go", "list", "-m", "-f", "{{.Dir}}", internal.Module))
}

// Module writes a module that has our dependencies and the given files, and
// returns its root.
func Module(t testing.TB, files map[string]string) string {
	t.Helper()
	root, ours := filepath.Join(t.TempDir(), "my provider"), Checkout(t)
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(ours, name))
		if err != nil {
			t.Fatal(err)
		}
		Write(t, root, map[string]string{name: string(text)})
	}
	Run(t, root, "go", "mod", "edit", "-module", Path, "-require", internal.Module+"@v0.0.0", "-replace", internal.Module+"="+ours)
	Write(t, root, files)
	return root
}

// Write writes files below root.
func Write(t testing.TB, root string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		file := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

// Run runs a program that must succeed, and returns its standard output.
func Run(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, &stderr)
	}
	return string(out)
}

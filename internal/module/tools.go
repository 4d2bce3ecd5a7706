package module

import (
	"context"
	"os"
	"os/exec"
	"runtime"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/process"
)

// BuildFlags returns the flags for every command that builds. They keep Go from
// changing go.mod, and keep the real paths of files.
func (m *Module) BuildFlags() []string {
	flags := []string{"-buildvcs=false", "-trimpath=false"}
	if m.Tags != "" {
		flags = append(flags, "-tags="+m.Tags)
	}
	if m.readOnly {
		flags = append(flags, "-mod=readonly")
	}
	return flags
}

// Env returns the environment for the Go tools.
func (m *Module) Env() []string {
	env := os.Environ()
	if m.Apart && os.Getenv("GOWORK") != "off" {
		env = append(env, "GOWORK=")
	}
	return append(env, "GOTMPDIR="+m.Temp, "PWD="+m.Root, "GOPACKAGESDRIVER=off", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
}

// Go runs the go program in the module's root. Its error holds Go's own words.
func (m *Module) Go(ctx context.Context, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env = m.Root, m.Env()
	return process.Output(cmd, "go "+args[0])
}

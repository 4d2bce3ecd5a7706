package module

import (
	"cmp"
	"context"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/process"
)

var goFlag = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

// keptFlags returns the flags in GOFLAGS that choose which code is built, or how it
// is fetched. The others, such as -cover, change what the tools give us.
func keptFlags(all string) map[string]string {
	kept := map[string]string{}
	for _, flag := range goFlag.FindAllString(all, -1) {
		flag = "-" + strings.TrimLeft(strings.Trim(flag, `'"`), "-")
		if name, _, _ := strings.Cut(flag[1:], "="); slices.Contains([]string{"tags", "mod", "modfile", "modcacherw", "p"}, name) {
			kept[name] = flag
		}
	}
	if kept["mod"] == "-mod=mod" {
		// That would let Go change go.mod.
		kept["mod"] = "-mod=readonly"
	}
	return kept
}

// BuildFlags returns the flags for every command that builds.
func (m *Module) BuildFlags() []string {
	flags := slices.Sorted(maps.Values(m.flags))
	if m.Tags != "" {
		flags = append(flags, "-tags="+m.Tags)
	}
	if m.overlayFile != "" {
		flags = append(flags, "-overlay="+m.overlayFile)
	}
	return flags
}

// Env returns the environment for the Go tools, and for the programs that we build.
func (m *Module) Env() []string {
	env := append(os.Environ(), "PWD="+m.Root, "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	if m.workspace != "" {
		env = append(env, "GOWORK="+m.workspace)
	}
	if m.Temp != "" {
		// An empty GOFLAGS would let the one from "go env -w" apply.
		env = append(env, "GOTMPDIR="+m.Temp, "TMPDIR="+m.Temp, "GOFLAGS=-buildvcs=false")
	}
	return env
}

// Go runs the go program in the module's root. Its error holds Go's own words.
func (m *Module) Go(ctx context.Context, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env = m.Root, m.Env()
	return process.Output(cmd, "go "+args[0])
}

// BuildTags returns the tags that apply, from the flag or else from GOFLAGS.
func (m *Module) BuildTags() string {
	return cmp.Or(m.Tags, strings.TrimPrefix(m.flags["tags"], "-tags="))
}

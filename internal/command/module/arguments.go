package module

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/process"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
)

// FolderOf returns the innermost folder that holds all of some folders, files and
// packages. They must lie in one module.
func FolderOf(ctx context.Context, arguments []string) (string, error) {
	var common, root string
	for i, argument := range arguments {
		dir, err := folderOf(ctx, argument)
		switch {
		case err != nil:
			return "", err
		case i == 0:
			common, root = dir, config.RootAround(dir)
		case config.RootAround(dir) != root:
			return "", fmt.Errorf("%q and %q are not in one module: run schemacheck once for each provider", arguments[0], argument)
		}
		for root != "" && !IsInside(common, dir) {
			common = filepath.Dir(common)
		}
	}
	return cmp.Or(common, "."), nil
}

func folderOf(ctx context.Context, argument string) (string, error) {
	name := cmp.Or(strings.TrimSuffix(argument, "..."), ".")
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() {
		name = filepath.Dir(name)
	} else if err != nil && !strings.HasPrefix(name, ".") && !filepath.IsAbs(name) {
		// It may be an import path.
		out, _ := process.Output(exec.CommandContext(ctx, "go", "list", "-mod=readonly", "-e", "-find", "-f", "{{if and .Module .Module.Main}}{{.Dir}}{{end}}", "--", argument), "go list")
		if first, _, _ := strings.Cut(string(out), "\n"); first != "" {
			name = first
		}
	}
	if name, err = filepath.Abs(name); err == nil {
		name, err = filepath.EvalSymlinks(name)
	}
	if err != nil {
		return "", fmt.Errorf("%q is not a folder, a file or a package: name any part of the provider's module", argument)
	}
	return name, nil
}

// IsInside reports whether a file is the folder, or lies somewhere below it.
func IsInside(folder, file string) bool {
	rel, err := filepath.Rel(folder, file)
	return err == nil && filepath.IsLocal(rel)
}

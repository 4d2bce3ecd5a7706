package baseline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/process"
)

// repository is the git repository around a module's root.
type repository struct {
	// top is the root of its work tree, and prefix leads from there to the module.
	top, prefix string
	// env is the environment for git.
	env []string
}

// openRepository finds the repository around dir, whatever a git hook that runs us
// has put in the environment about its own.
func openRepository(ctx context.Context, dir string) (repository, error) {
	r := repository{top: dir, env: os.Environ()}
	local, err := r.git(ctx, "rev-parse", "--local-env-vars")
	if err != nil {
		return r, err
	}
	r.env = slices.DeleteFunc(r.env, func(variable string) bool {
		// Settings stay, as git keeps them for a submodule: CI gives safe.directory so.
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(strings.Fields(local), name) && !strings.HasPrefix(name, "GIT_CONFIG_")
	})
	where, err := r.git(ctx, "rev-parse", "--show-toplevel", "--show-prefix")
	r.top, r.prefix, _ = strings.Cut(where, "\n")
	return r, err
}

// git runs git at the top of the work tree. It runs no hook, and writes nothing in
// the repository.
func (r repository) git(ctx context.Context, args ...string) (string, error) {
	harmless := []string{"--no-optional-locks", "-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false"}
	cmd := exec.CommandContext(ctx, "git", append(harmless, args...)...)
	cmd.Dir, cmd.Env = r.top, r.env
	out, err := process.Output(cmd, "git")
	return strings.TrimSuffix(string(out), "\n"), err
}

// ErrNoRelease means that "latest" names nothing, in a repository that has all its history.
var ErrNoRelease = errors.New("no version tag, such as v1.2.3, is on an earlier commit")

func resolveRef(ctx context.Context, m *module.Module, ref string) (*Release, error) {
	r, err := openRepository(ctx, m.Root)
	if err != nil {
		return nil, fmt.Errorf("-against %q is no file, and as a ref it needs a git repository: %w", ref, err)
	}
	shallow, err := r.git(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return nil, err
	}
	hint := `; if it is only on a remote, run "git fetch --tags"`
	if shallow == "true" {
		hint = `. This is a shallow clone: run "git fetch --unshallow --tags", or in GitHub Actions give actions/checkout "fetch-depth: 0"`
	}
	name := ref
	if ref == "latest" {
		switch name, err = r.latestTag(ctx, m); {
		case err != nil:
			return nil, err
		case name == "" && shallow == "true":
			return nil, errors.New(ErrNoRelease.Error() + hint)
		case name == "":
			return nil, ErrNoRelease
		}
		ref = "refs/tags/" + name
	}
	commit, err := r.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil || strings.Trim(commit, "0123456789abcdef") != "" {
		return nil, fmt.Errorf("there is no git ref or file %q%s", ref, hint)
	}
	// A failure here means only that it is no tag.
	full, _ := r.git(ctx, "rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", ref)
	id, isTag := strings.CutPrefix(full, "refs/tags/")
	if !isTag {
		id = commit[:12]
	}
	return &Release{Name: name, ID: id, commit: commit, repository: r}, nil
}

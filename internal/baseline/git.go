package baseline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/process"
)

// repository is the git repository around a module's root.
type repository struct{ dir string }

func (r repository) git(ctx context.Context, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), env...)
	out, err := process.Output(cmd, "git "+args[0])
	return strings.TrimSuffix(string(out), "\n"), err
}

func (r repository) resolve(ctx context.Context, ref string) (*Release, error) {
	shallow, err := r.git(ctx, nil, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return nil, fmt.Errorf("-against %q is no file, and as a ref it needs a git repository: %w", ref, err)
	}
	hint := `; if it is only on a remote, run "git fetch --tags"`
	if shallow == "true" {
		hint = `. This is a shallow clone: run "git fetch --unshallow --tags", or in GitHub Actions give actions/checkout "fetch-depth: 0"`
	}
	name := ref
	if ref == "latest" {
		if name, err = r.latestTag(ctx); err != nil {
			return nil, err
		} else if name == "" {
			return nil, errors.New("no version tag, such as v1.2.3, is on a commit before HEAD" + hint)
		}
		ref = "refs/tags/" + name
	}
	commit, err := r.git(ctx, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil || strings.Trim(commit, "0123456789abcdef") != "" {
		return nil, fmt.Errorf("there is no git ref or file %q%s", ref, hint)
	}
	return &Release{Name: name, commit: commit}, nil
}

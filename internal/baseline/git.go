package baseline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/semver"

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

// latestTag returns the highest version tag that is an ancestor of HEAD and not HEAD, or "".
func (r repository) latestTag(ctx context.Context) (string, error) {
	tags, err := r.git(ctx, nil, "for-each-ref", "--format=%(refname:strip=2)", "--merged=HEAD", "--no-contains=HEAD", "refs/tags")
	if err != nil {
		return "", err
	}
	prefix, err := r.git(ctx, nil, "rev-parse", "--show-prefix")
	var latest, highest string
	for tag := range strings.FieldsSeq(tags) {
		// The tags of a nested module start with its folder.
		version := "v" + strings.TrimPrefix(strings.TrimPrefix(tag, prefix), "v")
		if strings.Contains(version, ".") && semver.Compare(version, highest) > 0 {
			latest, highest = tag, version
		}
	}
	return latest, err
}

// export writes the files of a commit into dir, and returns the module's root
// there. It uses an index of its own, so the repository stays as it is.
func (r repository) export(ctx context.Context, commit, dir, temp string) (root string, _ error) {
	prefix, err := r.git(ctx, nil, "rev-parse", "--show-prefix")
	if err != nil {
		return "", err
	}
	top, err := r.git(ctx, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return "", err
	}
	whole, env := repository{top}, []string{"GIT_INDEX_FILE=" + filepath.Join(temp, "index")}
	if _, err := whole.git(ctx, env, "-c", "core.splitIndex=false", "read-tree", "--no-sparse-checkout", commit); err != nil {
		return "", err
	}
	if _, err := whole.git(ctx, env, "checkout-index", "--all", "--prefix="+dir+string(filepath.Separator)); err != nil {
		return "", err
	}
	root = filepath.Join(dir, prefix)
	if _, err := os.Stat(filepath.Join(root, "go.mod")); err != nil {
		return "", fmt.Errorf("the release has no %sgo.mod", prefix)
	}
	return root, nil
}

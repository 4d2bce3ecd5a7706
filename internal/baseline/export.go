package baseline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
)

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

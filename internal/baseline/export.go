package baseline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// export writes the files of a commit into dir, and returns the module's root
// there. It uses an index of its own, so the repository stays as it is.
func (r repository) export(ctx context.Context, commit, dir, temp string) (root string, _ error) {
	r.env = append(slices.Clip(r.env), "GIT_INDEX_FILE="+filepath.Join(temp, "index"))
	if _, err := r.git(ctx, "read-tree", "--no-sparse-checkout", commit); err != nil {
		return "", err
	}
	if _, err := r.git(ctx, "checkout-index", "--all", "--prefix="+dir+string(filepath.Separator)); err != nil {
		return "", err
	}
	root = filepath.Join(dir, r.prefix)
	if _, err := os.Stat(filepath.Join(root, "go.mod")); err != nil {
		return "", fmt.Errorf("the release has no %sgo.mod", r.prefix)
	}
	return root, nil
}

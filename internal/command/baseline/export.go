package baseline

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// export writes the files of a commit into dir, with those of its submodules. It
// returns the submodules whose commits the clone lacks, which the build may not need.
func (r repository) export(ctx context.Context, commit, dir, temp string) (lacking []string, _ error) {
	if err := r.checkOut(ctx, commit, dir, temp); err != nil {
		return nil, err
	}
	files, err := r.git(ctx, "ls-tree", "-r", "-z", commit)
	for line := range strings.SplitSeq(files, "\x00") {
		entry, isSubmodule := strings.CutPrefix(line, "160000 commit ")
		if !isSubmodule {
			continue
		}
		at, folder, _ := strings.Cut(entry, "\t")
		deeper, err := r.submodule(ctx, folder).export(ctx, at, filepath.Join(dir, folder), temp)
		if err != nil {
			deeper = []string{""}
		}
		for _, inner := range deeper {
			lacking = append(lacking, filepath.Join(folder, inner))
		}
	}
	return lacking, errors.Join(err, ctx.Err())
}

// submodule returns the repository of the submodule in a folder. Git keeps that of
// one which has since been removed.
func (r repository) submodule(ctx context.Context, folder string) repository {
	if exists(filepath.Join(r.top, folder, ".git")) {
		return repository{top: filepath.Join(r.top, folder), env: r.env}
	}
	// If this fails, so does each use of the result.
	kept, _ := r.git(ctx, "rev-parse", "--path-format=absolute", "--git-path", "modules/"+folder)
	return repository{top: r.top, env: append(slices.Clip(r.env), "GIT_DIR="+kept, "GIT_WORK_TREE="+r.top)}
}

// checkOut uses an index of its own, so the repository stays as it is.
func (r repository) checkOut(ctx context.Context, commit, dir, temp string) error {
	r.env = append(slices.Clip(r.env), "GIT_INDEX_FILE="+filepath.Join(temp, "index"))
	if _, err := r.git(ctx, "read-tree", "--no-sparse-checkout", commit); err != nil {
		return err
	}
	checkout := []string{"checkout-index", "--all", "--force", "--prefix=" + dir + string(filepath.Separator)}
	if _, err := r.git(ctx, checkout...); err == nil {
		return nil
	}
	// A filter, such as that of Git LFS, may fail on a file that the build does not need.
	_, err := r.git(ctx, append(r.withoutFilters(ctx), checkout...)...)
	return err
}

// withoutFilters returns the options that turn off each filter of the repository.
func (r repository) withoutFilters(ctx context.Context) (options []string) {
	// This fails if there are none.
	settings, _ := r.git(ctx, "config", "--name-only", "--get-regexp", `^filter\.`)
	for name := range strings.Lines(settings) {
		options = append(options, "-c", strings.TrimSpace(name)+"=")
	}
	return options
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

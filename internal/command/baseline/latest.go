package baseline

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
)

// latestTag returns the tag of the module's last release, or "". A tag on HEAD is
// the release that is being made, until the code is edited.
func (r repository) latestTag(ctx context.Context, m *module.Module) (string, error) {
	if _, err := r.git(ctx, "rev-parse", "--verify", "--quiet", "HEAD"); err != nil {
		// There is no commit yet.
		return "", ctx.Err()
	}
	tagsThat := func(filter string) ([]string, error) {
		out, err := r.git(ctx, "for-each-ref", "--format=%(refname:strip=2)", filter, "refs/tags")
		return strings.Fields(out), err
	}
	earlier, err := tagsThat("--merged=HEAD")
	if err != nil {
		return "", err
	}
	onHead, err := tagsThat("--contains=HEAD")
	if err != nil {
		return "", err
	}
	// The tags of a nested module start with its folder. The root's are another
	// product's, unless it has none.
	ranked := byPreference(earlier, r.prefix)
	if len(ranked) == 0 {
		ranked = byPreference(earlier, "")
	}
	for _, tag := range ranked {
		if slices.Contains(onHead, tag) {
			if edited, err := r.isEdited(ctx, m); err != nil || edited {
				return tag, err
			}
		} else if _, err := r.git(ctx, "cat-file", "-e", "refs/tags/"+tag+":"+r.prefix+"go.mod"); err == nil || r.prefix == "" {
			return tag, nil
		}
	}
	return "", ctx.Err()
}

// byPreference returns the tags that are a prefix and a version, with the one that
// users most likely run first. They do not get a release candidate unasked, and a
// tag such as 2024.1 is seldom a release.
func byPreference(tags []string, prefix string) []string {
	versionOf := func(tag string) string { return "v" + strings.TrimPrefix(strings.TrimPrefix(tag, prefix), "v") }
	doubt := func(tag string) (points int) {
		version := versionOf(tag)
		isYear, isShort := len(semver.Major(version)) > len("v999"), strings.Count(version, ".") < 2
		if isYear || isShort && !strings.HasPrefix(tag, prefix+"v") {
			points += 2
		}
		if semver.Prerelease(version) != "" {
			points++
		}
		return points
	}
	versions := slices.DeleteFunc(slices.Clone(tags), func(tag string) bool {
		return !strings.HasPrefix(tag, prefix) || !semver.IsValid(versionOf(tag)) || !strings.Contains(versionOf(tag), ".")
	})
	slices.SortStableFunc(versions, func(a, b string) int { return cmp.Or(doubt(a)-doubt(b), semver.Compare(versionOf(b), versionOf(a))) })
	return versions
}

// isEdited reports whether the provider's code differs from HEAD. What a release
// workflow leaves beside it, such as documents or a tidied go.mod, does not count.
func (r repository) isEdited(ctx context.Context, m *module.Module) (bool, error) {
	if err := m.List(ctx); err != nil {
		return false, err
	}
	args := []string{"status", "--porcelain", "--untracked-files=all", "--", ":(top,exclude,glob)**/*_test.go"}
	for _, p := range m.Packages {
		dir, err := filepath.Rel(r.top, p.Dir)
		if !p.IsOwn() || err != nil || !filepath.IsLocal(dir) {
			continue
		}
		for _, pattern := range append(p.EmbedPatterns, "*.go") {
			args = append(args, ":(top,glob)"+filepath.ToSlash(filepath.Join(dir, strings.TrimPrefix(pattern, "all:"))))
		}
	}
	changes, err := r.git(ctx, args...)
	return changes != "", err
}

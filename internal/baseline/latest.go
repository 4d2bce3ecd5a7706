package baseline

import (
	"context"
	"strings"

	"golang.org/x/mod/semver"
)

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

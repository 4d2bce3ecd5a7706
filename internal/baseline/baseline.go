// Package baseline gets the schemas of an earlier release: from a git ref, or from
// what "terraform providers schema -json" wrote.
package baseline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/discover"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/extract"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/snapshot"
)

// Release is the old side of a comparison.
type Release struct {
	// Name is the tag, ref or file, as the user knows it.
	Name string
	// Either Commit, in the repository, or file is set.
	Commit     string
	repository repository
	file       *tfjson.ProviderSchemas
}

// Resolve finds what the -against flag names. It builds nothing.
func Resolve(ctx context.Context, m *module.Module, against string) (*Release, error) {
	if info, err := os.Stat(against); err == nil && !info.IsDir() && against != "latest" {
		file, err := readFile(against)
		return &Release{Name: filepath.Base(against), file: file}, err
	} else if strings.HasSuffix(against, ".json") {
		return nil, fmt.Errorf("there is no file %q", against)
	}
	return resolveRef(ctx, m, against)
}

// IsFile reports whether the release is known only from Terraform's JSON.
func (r *Release) IsFile() bool { return r.file != nil }

// Load returns the release's schemas. The flag names the provider, as for the
// working tree, whose schemas are current.
func (r *Release) Load(ctx context.Context, m *module.Module, flag string, current *snapshot.Provider) (*snapshot.Provider, error) {
	if r.IsFile() {
		return fromFile(r.Name, r.file, current)
	}
	// Go's build cache goes by path, so a fixed one makes the second run quick.
	dir := filepath.Join(filepath.Dir(m.Temp), "schemacheck-"+r.Commit)
	if m.Scratch.Claim(dir) != nil {
		dir = filepath.Join(m.Temp, "release")
	}
	lacking, err := r.repository.export(ctx, r.Commit, dir, m.Temp)
	if err != nil {
		return nil, err
	}
	providers, err := build(ctx, m, exported{dir, r.repository.top}, r.repository.prefix, flag)
	if err != nil && lacking != nil {
		err = fmt.Errorf("%w\nThis clone lacks its submodules %q: run \"git submodule update --init --recursive\"", err, lacking)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the release %s: %w\nIn its place, -against takes that release's output of \"terraform providers schema -json\"", r.Name, err)
	}
	return snapshot.Join(providers), nil
}

// build returns the schemas of the module that lies at prefix in the files of a release.
func build(ctx context.Context, current *module.Module, files exported, prefix, flag string) ([]*snapshot.Provider, error) {
	root := filepath.Join(files.dir, prefix)
	if !exists(filepath.Join(root, "go.mod")) {
		return nil, fmt.Errorf("it has no %sgo.mod", prefix)
	}
	workspace, err := files.relink(root, os.Getenv("GOWORK") != "off")
	if err != nil {
		return nil, err
	}
	m, err := current.OpenCopy(ctx, root, workspace)
	if err != nil {
		return nil, err
	}
	found, err := discover.Find(ctx, m, flag)
	if err != nil && flag != "" {
		// The constructor may have had another name then.
		found, err = discover.Find(ctx, m, "")
	}
	if err != nil {
		return nil, err
	}
	providers, _, err := extract.All(ctx, m, found.Providers)
	return providers, err
}

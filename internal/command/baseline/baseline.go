// Package baseline gets the schemas of an earlier release: from a git ref, or from
// what "terraform providers schema -json" wrote.
package baseline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/discover"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/extract"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
)

// Release is the old side of a comparison.
type Release struct {
	// Name is the tag, ref or file, as the user knows it.
	Name string
	// ID stands for this release for ever: its tag, or else its commit. A file has none.
	ID string
	// Omitted says, after Load, what a file leaves out.
	Omitted string
	// Either commit, in the repository, or file is set.
	commit     string
	repository repository
	file       *tfjson.ProviderSchemas
	// built waits for the commit's schemas, once Begin has been called.
	built func() (*built, error)
}

// built is a commit that has been compiled.
type built struct {
	module    *module.Module
	roots     []*module.Package
	providers []*snapshot.Provider
	// unread holds the findings that say what could not be read.
	unread []finding.Finding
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

// Begin starts to build the release. The flag names the provider, as for the working
// tree. The result ends the work, and waits for its programs to die.
func (r *Release) Begin(ctx context.Context, m *module.Module, flag string) (stop func()) {
	if r.IsFile() {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	r.built = sync.OnceValues(func() (*built, error) { return r.build(ctx, m, flag) })
	var running sync.WaitGroup
	running.Go(func() { _, _ = r.built() })
	return func() {
		cancel()
		running.Wait()
	}
}

// Schemas returns the release's schemas, given those of the working tree. Of the
// findings on the release, it returns those that say what could not be read.
func (r *Release) Schemas(current *snapshot.Provider) (_ *snapshot.Provider, unread []finding.Finding, _ error) {
	if r.IsFile() {
		old, err := fromFile(r.Name, r.file, current)
		if err == nil {
			r.Omitted = fillOmissions(old, current)
		}
		return old, nil, err
	}
	b, err := r.built()
	if err != nil {
		return nil, nil, err
	}
	return snapshot.Join(b.providers), b.unread, nil
}

func (r *Release) build(ctx context.Context, m *module.Module, flag string) (*built, error) {
	// Go's build cache goes by path, so a fixed one makes the second run quick.
	dir := filepath.Join(filepath.Dir(m.Temp), "schemacheck-"+r.commit)
	if m.Scratch.Claim(dir) != nil {
		dir = filepath.Join(m.Temp, "release")
	}
	lacking, err := r.repository.export(ctx, r.commit, dir, m.Temp)
	if err != nil {
		return nil, err
	}
	b, err := compile(ctx, m, exported{dir, r.repository.top}, r.repository.prefix, flag)
	if err == nil && snapshot.CountTypes(b.providers) == 0 {
		if err = errors.New("it lists no type that is built on the framework"); len(b.unread) > 0 {
			err = errors.New(b.unread[0].Problem)
		}
	}
	if err != nil && lacking != nil {
		err = fmt.Errorf("%w\nThis clone lacks its submodules %q: run \"git submodule update --init --recursive\"", err, lacking)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the release %s: %w\nIn its place, -against takes that release's output of \"terraform providers schema -json\"", r.Name, err)
	}
	return b, nil
}

// compile returns the schemas of the module that lies at prefix in the files of a release.
func compile(ctx context.Context, current *module.Module, files exported, prefix, flag string) (*built, error) {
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
	providers, all, err := extract.All(ctx, m, found.Providers)
	unread := slices.DeleteFunc(all, func(f finding.Finding) bool { return f.Rule != live.Uncheckable || !f.Owner.Served() })
	return &built{m, found.Roots, providers, unread}, err
}

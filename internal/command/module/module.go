// Package module asks the Go tools about a provider's module.
package module

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/process"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
)

// Framework is the import path of terraform-plugin-framework.
const Framework = "github.com/hashicorp/terraform-plugin-framework"

// Module is a Go module on disk.
type Module struct {
	// Root holds go.mod. Dir is the folder in it that the user named.
	Root, Dir string
	// Tags holds build tags, separated by commas.
	Tags string
	// Temp is a folder for the Go tools' own files and ours.
	Temp string
	// Scratch holds that folder, and any other that the run needs.
	Scratch *process.Scratch
	// Packages holds, after List, the module's packages and all that they import.
	Packages map[string]*Package
	// Overlay gives, for each file that is read with other content, the file that has that.
	Overlay map[string]string

	overlayFile string
	// workspace, if set, is the value of GOWORK.
	workspace string
	// released is set for an earlier version, which its author can no longer change.
	released bool
	// flags holds what we keep of the user's GOFLAGS, by the name of each.
	flags     map[string]string
	goVersion string
}

// Package is what "go list" says of one.
type Package struct {
	ImportPath, Name, Dir         string
	GoFiles, Imports              []string
	IgnoredGoFiles, EmbedPatterns []string
	DepOnly                       bool
	Module                        *Version
	Error                         *struct{ Err string }
}

// Version is the module that a package comes from.
type Version struct {
	Path, Version, GoVersion string
	Main                     bool
	Replace                  *Version
}

// Open finds the module around dir.
func Open(ctx context.Context, dir string, scratch *process.Scratch) (*Module, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("the go program is not on the PATH, and it is needed to build the provider: install it from https://go.dev/dl/")
	}
	return open(ctx, dir, &Module{Scratch: scratch})
}

// OpenCopy opens an earlier version of m, which lies at root and has a workspace of its
// own, or "off". It has the same build tags.
func (m *Module) OpenCopy(ctx context.Context, root, workspace string) (*Module, error) {
	dir := root
	// The folder that the user named may pick one of several providers.
	if rel, err := filepath.Rel(m.Root, m.Dir); err == nil {
		if info, err := os.Stat(filepath.Join(root, rel)); err == nil && info.IsDir() {
			dir = filepath.Join(root, rel)
		}
	}
	other, err := open(ctx, dir, &Module{Scratch: m.Scratch, Tags: m.Tags, workspace: workspace, released: true})
	if err == nil {
		// These are about the user's own files. Go uses a vendor folder if there is one.
		delete(other.flags, "mod")
		delete(other.flags, "modfile")
	}
	return other, err
}

func open(ctx context.Context, dir string, m *Module) (*Module, error) {
	abs, err := filepath.Abs(dir)
	if err == nil {
		m.Dir, err = filepath.EvalSymlinks(abs)
	}
	if info, statErr := os.Stat(m.Dir); err != nil || statErr != nil || !info.IsDir() {
		return nil, fmt.Errorf("%q is not a folder: name any folder of the provider's module", dir)
	}
	m.Root = m.Dir
	out, err := m.Go(ctx, "env", "-json", "GOMOD", "GOVERSION", "GOFLAGS", "GOTMPDIR")
	if err != nil {
		return nil, err
	}
	var env struct{ GOMOD, GOVERSION, GOFLAGS, GOTMPDIR string }
	if err := json.Unmarshal(out, &env); err != nil {
		return nil, fmt.Errorf("reading the output of go env: %w", err)
	}
	if env.GOMOD == "" || env.GOMOD == os.DevNull {
		return nil, fmt.Errorf("there is no go.mod in %q or above it, so it is in no Go module%s", dir, NestedHint(m.Dir))
	}
	if version.IsValid(env.GOVERSION) && version.Compare(env.GOVERSION, "go1.25") < 0 {
		return nil, fmt.Errorf("the go program for this module is %s, and schemacheck needs go1.25 or later; the module's own go line can stay as it is", env.GOVERSION)
	}
	m.Root, m.flags = filepath.Dir(env.GOMOD), keptFlags(env.GOFLAGS)
	m.goVersion, _, _ = strings.Cut(env.GOVERSION, " ")
	// We build and run programs there, so the user's choice for those comes first.
	parent, err := filepath.Abs(cmp.Or(env.GOTMPDIR, os.TempDir()))
	if err == nil {
		m.Temp, err = m.Scratch.New(parent)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder; GOTMPDIR, or else TMPDIR, says where: %w", err)
	}
	return m, nil
}

// NestedHint names the modules just below dir, as the end of a message.
func NestedHint(dir string) string {
	var nested []string
	for _, pattern := range []string{"*/go.mod", "*/*/go.mod"} {
		files, _ := fs.Glob(os.DirFS(dir), pattern) // The patterns are valid.
		for _, file := range files {
			nested = append(nested, strconv.Quote(filepath.Dir(file)))
		}
	}
	if nested == nil {
		return ""
	}
	return "; name the provider's module, of these below it: " + strings.Join(nested[:min(len(nested), 10)], ", ")
}

// List fills in Packages. It compiles nothing.
func (m *Module) List(ctx context.Context, more ...string) error {
	all, err := list[*Package](ctx, m, []string{"-e", "-json=ImportPath,Name,Dir,GoFiles,IgnoredGoFiles,EmbedPatterns,Imports,DepOnly,Module,Error"}, append(more, "./..."))
	m.Packages = map[string]*Package{}
	for _, p := range all {
		m.Packages[p.ImportPath] = p
	}
	return err
}

// list returns what "go list" says of some packages and of all that they import.
func list[T any](ctx context.Context, m *Module, flags, patterns []string) (all []T, _ error) {
	out, err := m.Go(ctx, slices.Concat([]string{"list", "-deps"}, flags, m.BuildFlags(), []string{"--"}, patterns)...)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p T
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		all = append(all, p)
	}
	return all, nil
}

// IsOwn reports whether p is the author's own code: in the module, in its
// workspace, or in a folder that replaces a module other than HashiCorp's and ours.
func (p *Package) IsOwn() bool {
	v := p.Module
	return v != nil && !strings.HasPrefix(v.Path, "github.com/hashicorp/terraform-plugin-") && (v.Main || v.Replace != nil && v.Replace.Version == "" && v.Path != internal.Module)
}

// Closure returns the given packages and all that they import, each after its imports.
func (m *Module) Closure(roots ...*Package) (all []*Package) {
	seen := map[*Package]bool{nil: true}
	var visit func(*Package)
	visit = func(p *Package) {
		if !seen[p] {
			seen[p] = true
			for _, path := range p.Imports {
				visit(m.Packages[path])
			}
			all = append(all, p)
		}
	}
	for _, p := range roots {
		visit(p)
	}
	return all
}

func (m *Module) frameworkVersion() string {
	// Early versions had no package provider.
	p := cmp.Or(m.Packages[Framework+"/provider"], m.Packages[Framework+"/tfsdk"])
	if p == nil || p.Module == nil {
		return ""
	}
	if p.Module.Replace != nil {
		return cmp.Or(p.Module.Replace.Version, p.Module.Version)
	}
	return p.Module.Version
}

// FrameworkPreview returns the framework's version if that is a pre-release of new
// features, such as v1.15.0-beta.1, and otherwise "".
func (m *Module) FrameworkPreview() string {
	if v := m.frameworkVersion(); strings.HasPrefix(v, semver.MajorMinor(v)+".0-") {
		return v
	}
	return ""
}

// FrameworkVersion returns the version of the framework that the module builds with.
func (m *Module) FrameworkVersion() (snapshot.Framework, error) {
	var f snapshot.Framework
	v := m.frameworkVersion()
	var major int
	if _, err := fmt.Sscanf(v, "v%d.%d.%d", &major, &f.Minor, &f.Patch); err != nil {
		return snapshot.Framework{}, nil
	}
	switch {
	case semver.Prerelease(v) == "":
	case f.Patch > 0:
		// It comes before that version, and may lack any of its features.
		f.Patch--
	default:
		f.Minor--
	}
	if major >= 1 && f.Minor >= 8 {
		return f, nil
	}
	tooOld := fmt.Errorf("the provider uses terraform-plugin-framework %s, and schemacheck needs v1.8.0 or later", v)
	if m.released {
		return f, tooOld
	}
	return f, fmt.Errorf("%w: raise it with\n\tgo get %s@v1.8.0", tooOld, Framework)
}

// Path returns the module's own path.
func (m *Module) Path() string {
	for _, p := range m.Packages {
		if !p.DepOnly && p.IsOwn() {
			return p.Module.Path
		}
	}
	return ""
}

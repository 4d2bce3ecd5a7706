package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
)

var latest = args("-against", "latest")

func TestLatestIsTheReleaseThatUsersRun(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.do("git", "init", "--quiet")
	w.run(latest, passed, "Not compared with a release: no version tag")
	w.commit("v1.0.0-rc1")
	w.run(latest, passed, "Not compared with a release: no version tag")
	w.commit("v1.0.0")
	w.run(latest, passed, "Compared with v1.0.0-rc1.")

	w.makeNameDynamic()
	w.commit("v1.1.0-rc1")
	w.do("git", "tag", "2024.1")
	w.do("git", "tag", "2024.1.15")
	w.commit("v1.1.0")
	// What a release workflow leaves is no edit.
	for _, name := range []string{"docs/index.md", "dist/notes.txt", "internal/cloud/thing_test.go", config.Name} {
		w.write(name, map[bool]string{true: "package cloud\n"}[filepath.Ext(name) == ".go"])
	}
	w.run(latest, failed, "[stranded-state]", "Compared with v1.0.0.")

	w.edit(providerFile, `"widget"`, `"gadget"`)
	w.run(latest, failed, "Type Is Removed", "Compared with v1.1.0.", "1 error,")
}

// nest moves the module into a folder of its repository, and returns it there.
func (w *workspace) nest(folder string) *workspace {
	nested := &workspace{t: w.t, root: filepath.Join(w.root, folder)}
	if err := errors.Join(os.Rename(w.root, w.root+"2"), os.Mkdir(w.root, 0o700), os.Rename(w.root+"2", nested.root)); err != nil {
		w.t.Fatal(err)
	}
	return nested
}

func TestLatestInANestedModule(t *testing.T) {
	t.Parallel()
	top := sound(t)
	w := top.nest("prov")
	top.commit("v4.0.0")
	top.commit("")
	w.run(latest, passed, "Compared with v4.0.0.")

	top.commit("prov/v0.2.0")
	w.makeNameDynamic()
	top.commit("v5.0.0")
	top.commit("")
	w.run(latest, failed, "[stranded-state]", "Compared with prov/v0.2.0.")

	// A hook in a linked work tree has these set.
	linked := filepath.Join(t.TempDir(), "linked")
	top.do("git", "worktree", "add", "--quiet", "--detach", linked)
	gitDir := filepath.Join(top.root, ".git/worktrees/linked")
	w = &workspace{t: t, root: filepath.Join(linked, "prov"), env: []string{"GIT_DIR=" + gitDir, "GIT_INDEX_FILE=" + gitDir + "/index"}}
	w.run(latest, failed, "[stranded-state]", "Compared with prov/v0.2.0.")
}

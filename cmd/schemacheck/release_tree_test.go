package main

import (
	"os"
	"path/filepath"
	"testing"
)

// needing makes the provider import a local module, at a path from its own.
func (w *workspace) needing(name, path string) {
	w.write(path+"/go.mod", "module example.com/"+name+"\n\ngo 1.21\n")
	w.write(path+"/lib.go", "package "+name+"\n")
	w.write("internal/cloud/"+name+".go", "package cloud\nimport _ \"example.com/"+name+"\"\n")
	w.do("go", "mod", "edit", "-require", "example.com/"+name+"@v0.0.0", "-replace", "example.com/"+name+"="+path)
}

func (w *workspace) expectTheBreak() {
	w.t.Helper()
	w.run(args("-against", "v1.0.0"), failed, "[stranded-state]", "Compared with v1.0.0.")
}

func TestAReleaseThatNeedsMoreThanItsCommit(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.needing("sdk", "../sdk")
	w.needing("client", "./client")
	client := &workspace{t: t, root: filepath.Join(w.root, "client")}
	client.commit("")
	w.write(".gitmodules", "[submodule \"client\"]\npath = client\nurl = ./client\n")
	w.write(".gitignore", "vendor\n")
	w.commit("v1.0.0")
	w.do("git", "submodule", "--quiet", "absorbgitdirs")
	w.makeNameDynamic()

	// The release needs the submodule as it was then.
	w.remove("internal/cloud/client.go")
	client.write("lib.go", "package client\nvar _ = missing\n")
	w.expectTheBreak()
	w.remove("client")
	w.do("go", "mod", "edit", "-droprequire", "example.com/client", "-dropreplace", "example.com/client")
	w.expectTheBreak()

	w.do("go", "mod", "vendor")
	w.env = []string{"GOFLAGS=-mod=vendor"}
	w.expectTheBreak()

	w.remove(".git/modules")
	w.run(args("-against", "v1.0.0"), couldNotCheck, `lacks its submodules ["client"]`)
}

func TestAReleaseInAWorkspace(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.needing("sdk", "../sdk")
	w.do("go", "mod", "edit", "-droprequire", "example.com/sdk", "-dropreplace", "example.com/sdk")
	w.do("go", "work", "init", ".", "../sdk")
	w.commit("v1.0.0")
	w.makeNameDynamic()
	w.expectTheBreak()
}

func TestTheRepositorysFiltersAndHooks(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.write("logo.png", "large")
	w.write(".gitattributes", "*.png filter=lfs\n")
	w.commit("v1.0.0")
	w.makeNameDynamic()
	w.do("git", "config", "filter.lfs.process", "false")
	w.do("git", "config", "filter.lfs.required", "true")
	hook := filepath.Join(w.root, ".git/hooks/post-index-change")
	w.write(".git/hooks/post-index-change", "#!/bin/sh\ntouch \"$0.ran\"\n")
	if err := os.Chmod(hook, 0o700); err != nil {
		t.Fatal(err)
	}
	w.expectTheBreak()
	w.run(latest, failed, "Compared with v1.0.0.")
	if _, err := os.Stat(hook + ".ran"); err == nil {
		t.Error("it ran the repository's hook")
	}
}

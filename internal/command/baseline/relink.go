package baseline

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// exported is a copy of a repository's files at some commit.
type exported struct {
	// dir holds the copy, and original the user's own work tree.
	dir, original string
}

// relink points the copy of a module, and of its workspace, at the user's folders
// for each local module that the commit lacks, as with "replace => ../sdk". It
// returns the workspace's file, or "off".
func (e exported) relink(root string, inWorkspace bool) (workspace string, _ error) {
	workspace = "off"
	for dir := root; inWorkspace && workspace == "off" && len(dir) >= len(e.dir); dir = filepath.Dir(dir) {
		if file := filepath.Join(dir, "go.work"); exists(file) {
			workspace = file
		}
	}
	if exists(filepath.Join(root, "vendor", "modules.txt")) {
		// That has them all, and records their paths as they are.
		return workspace, nil
	}
	return workspace, errors.Join(e.relinkFile(filepath.Join(root, "go.mod")), e.relinkFile(workspace))
}

func (e exported) relinkFile(file string) error {
	if file == "off" {
		return nil
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	// This reader keeps the lines that it does not know, so it suits both kinds of file.
	parsed, err := modfile.ParseLax(file, text, nil)
	if err != nil {
		return err
	}
	for _, statement := range parsed.Syntax.Stmt {
		switch s := statement.(type) {
		case *modfile.Line:
			e.relinkLine(s, filepath.Dir(file))
		case *modfile.LineBlock:
			for _, line := range s.Line {
				e.relinkLine(line, filepath.Dir(file))
			}
		}
	}
	// It may be a link to a file of the user's.
	if err := os.Remove(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.WriteFile(file, modfile.Format(parsed.Syntax), 0o600)
}

// relinkLine corrects a line of a file in dir that ends in a relative folder.
func (e exported) relinkLine(line *modfile.Line, dir string) {
	last := &line.Token[len(line.Token)-1]
	path := strings.Trim(*last, "\"`")
	if !modfile.IsDirectoryPath(path) || filepath.IsAbs(path) {
		return
	}
	fromTop, err := filepath.Rel(e.dir, filepath.Join(dir, path))
	if inCopy := filepath.IsLocal(fromTop) && exists(filepath.Join(dir, path, "go.mod")); err != nil || inCopy {
		return
	}
	within, _ := filepath.Rel(e.dir, dir)
	if theirs := filepath.Join(e.original, within, path); exists(filepath.Join(theirs, "go.mod")) {
		*last = modfile.AutoQuote(theirs)
	}
}

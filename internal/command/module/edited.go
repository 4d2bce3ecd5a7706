package module

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
)

// Edited returns m as it would be if some files had other contents. The files themselves stay as they are.
func (m *Module) Edited(contents map[string][]byte) (*Module, error) {
	dir, err := os.MkdirTemp(m.Temp, "edited")
	if err != nil {
		return nil, err
	}
	edited := *m
	edited.Overlay, edited.overlayFile = map[string]string{}, filepath.Join(dir, "overlay.json")
	for name, content := range contents {
		edited.Overlay[name] = filepath.Join(dir, strconv.Itoa(len(edited.Overlay)))
		if err := os.WriteFile(edited.Overlay[name], content, 0o600); err != nil {
			return nil, err
		}
	}
	return &edited, WriteOverlay(edited.overlayFile, edited.Overlay)
}

// WriteOverlay writes the file for Go's -overlay flag.
func WriteOverlay(file string, replace map[string]string) error {
	encoded, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return err
	}
	return os.WriteFile(file, encoded, 0o600)
}

// ReadFile returns the content that the Go tools see in a file.
func (m *Module) ReadFile(name string) ([]byte, error) {
	return os.ReadFile(cmp.Or(m.Overlay[name], name))
}

// Broken returns the module's packages that do not compile, and those whose tests do not.
func (m *Module) Broken(ctx context.Context) (paths []string, _ error) {
	all, err := list[*compiled](ctx, m, []string{"-e", "-test", "-export", "-json=ImportPath,DepOnly,Export,GoFiles"}, []string{"./..."})
	for _, p := range all {
		if !p.DepOnly && p.Export == "" && p.GoFiles != nil {
			paths = append(paths, p.ImportPath)
		}
	}
	return paths, err
}

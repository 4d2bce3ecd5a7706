package repair

import (
	"bytes"
	"go/format"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// Apply returns a file's content after some edits of it. An edit that comes twice is made
// once. Go source is formatted, and keeps its line ends and its byte order mark.
func Apply(saved []byte, edits []finding.Edit) ([]byte, error) {
	var distinct []udiff.Edit
	for _, e := range edits {
		if one := (udiff.Edit{Start: e.Start.Offset, End: e.End.Offset, New: e.Text}); !slices.Contains(distinct, one) {
			distinct = append(distinct, one)
		}
	}
	edited, err := udiff.ApplyBytes(saved, distinct)
	if err != nil || filepath.Ext(edits[0].Start.File) != ".go" {
		return edited, err
	}
	const mark = "\ufeff"
	code, hadMark := bytes.CutPrefix(edited, []byte(mark))
	if code, err = format.Source(code); err != nil {
		return nil, err
	}
	if bytes.Contains(saved, []byte("\r\n")) {
		code = bytes.ReplaceAll(code, []byte("\n"), []byte("\r\n"))
	}
	if hadMark {
		code = append([]byte(mark), code...)
	}
	return code, nil
}

package report

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Change is the content of a file before and after its edits.
type Change struct {
	File          string
	Before, After []byte
}

// Diff returns some changes as a unified diff, with files relative to the working folder.
func Diff(changes []Change, style Style) string {
	var b strings.Builder
	for _, c := range changes {
		name := relative(style.Dir, c.File)
		b.WriteString(udiff.Unified(name+"\t(old)", name+"\t(new)", string(c.Before), string(c.After)))
	}
	return b.String()
}

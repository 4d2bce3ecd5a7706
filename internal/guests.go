// Package internal lists the guests: our packages that the command compiles inside a
// provider's module, so that they meet its own version of the framework.
package internal

import (
	"embed"
	"path"
	"reflect"
)

// Guests holds their source. They may import only each other, the framework and the
// standard library. A pattern cannot leave test files out, so a guest's tests lie in
// the folder above it, or else its files are named one by one.
//
//go:embed finding/*.go safe/*.go spell/*.go schema/*/*.go command/extract/extractor/*.go
//go:embed rules/live/*.go rules/model/*.go rules/rule/*.go rules/say/*.go
//go:embed rules/live/check/check.go rules/live/check/full.go rules/live/check/models.go rules/live/check/serving.go
var Guests embed.FS

type here struct{}

var (
	// ImportPath is that of this package, to which the paths in Guests are relative.
	ImportPath = reflect.TypeFor[here]().PkgPath()
	// Module is the path of schemacheck's own module.
	Module = path.Dir(ImportPath)
)

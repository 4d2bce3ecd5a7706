// Package internal holds the source of the packages that the command builds
// inside a provider's module, so that they meet its own version of the framework.
package internal

import "embed"

// Sources holds those packages, each in a folder of its name.
//
//go:embed check/*.go compare/*.go embedded/*.go extractor/*.go finding/*.go gotype/*.go inventory/*.go result/*.go
//go:embed route/*.go rules/*.go safe/*.go screen/*.go snapshot/*.go spell/*.go stock/*.go tree/*.go usage/*.go
var Sources embed.FS

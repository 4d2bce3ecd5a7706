package code

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// Watched gathers what the rules find in the runs that count.
type Watched struct{ Found []finding.Finding }

// Watch returns the watcher of one run.
func (w *Watched) Watch() trace.Watcher { return &watcher{all: w} }

type watcher struct {
	all   *Watched
	found []finding.Finding
}

func (w *watcher) Returns(e trace.Return) { w.found = append(w.found, leftUnknown(e)...) }

func (w *watcher) Keep() { w.all.Found = append(w.all.Found, w.found...) }

package code

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// changingSource names what gives h a new content each time: the clock, or chance. It is empty if nothing does.
func changingSource(s trace.Scene, h trace.Held) string {
	for _, source := range s.Sources(h) {
		switch by := source.By; {
		case by == nil || by.Pkg() == nil:
		case by.FullName() == "time.Now":
			return "the clock"
		case by.Pkg().Name() == "rand" || by.Pkg().Name() == "uuid" && (by.Name() == "New" || by.Name() == "NewString"):
			return "a random value"
		}
	}
	return ""
}

// rewriters holds the functions that change some texts, and leave the rest as they are.
var rewriters = []string{
	"strings.ToLower", "strings.ToUpper", "strings.Title", "strings.TrimSpace", "strings.Trim", "strings.TrimLeft", "strings.TrimRight",
	"strings.TrimPrefix", "strings.TrimSuffix", "strings.Replace", "strings.ReplaceAll", "path.Clean", "path/filepath.Clean",
}

// rewriter names the function that has made h's content of the given one, if it is one of the rewriters.
func rewriter(s trace.Scene, h trace.Held, of interp.Value) string {
	sources := s.Sources(h)
	if h.Input != nil || len(sources) == 0 || sources[0].By == nil || !slices.Contains(rewriters, sources[0].By.FullName()) {
		return ""
	}
	if original, _ := of.(*interp.Symbol); slices.Contains(sources, original) {
		return sources[0].By.FullName()
	}
	return ""
}

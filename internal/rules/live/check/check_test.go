package check

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
)

func TestAPanicOfOursSaysThatItIsOurs(t *testing.T) {
	var r run
	s := &live.Subject{Root: r.read(lone(schema.Schema{}))}
	if r.apply(t.Context(), s, func() { panic("out of range") }) || len(r.found) != 1 {
		t.Fatalf("got %v", r.found)
	}
	if f := r.found[0]; f.Severity != finding.Warning || !strings.Contains(f.Detail(), "a bug in schemacheck, not in the provider") {
		t.Error(f)
	}
}

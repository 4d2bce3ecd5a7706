package corpus_test

import (
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/bench"
)

func BenchmarkStartUp(b *testing.B) {
	for _, name := range []string{"awscc", "cloudflare", "fabric", "mist", "ovh"} {
		bench.StartUp(b, name, load(b, name))
	}
}

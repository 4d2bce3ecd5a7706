package server_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

// The two protocols have the same types, under these names.
var renamed = strings.NewReplacer(
	"ValidateProviderConfig", "PrepareProviderConfig",
	"ValidateResourceConfig", "ValidateResourceTypeConfig",
	"ValidateDataResourceConfig", "ValidateDataSourceConfig",
)

func toProtocol5(code string) string {
	return regexp.MustCompile(`6\b`).ReplaceAllString(renamed.Replace(code), "5")
}

func TestProtocol5IsGenerated(t *testing.T) {
	sources, err := filepath.Glob("protocol6*.go")
	if err != nil || len(sources) == 0 {
		t.Fatalf("no protocol 6 adapter found: %v", err)
	}
	for _, source := range sources {
		code, err := os.ReadFile(source)
		if err != nil {
			t.Fatal(err)
		}
		target := strings.Replace(source, "6", "5", 1)
		want := "// Code generated from " + source + " by go generate. DO NOT EDIT.\n\n" + toProtocol5(string(code))
		Golden(t, target, want)
	}
}

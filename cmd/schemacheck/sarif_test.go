package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

type sarifText struct{ Text string }

type sarifRun struct {
	Tool struct {
		Driver struct {
			Version string
			Rules   []struct {
				ID, HelpURI                             string
				ShortDescription, FullDescription, Help sarifText
			}
		}
	}
	ColumnKind string
	Results    json.RawMessage
}

func (w *workspace) sarif() sarifRun {
	var log struct {
		Version string
		Runs    []sarifRun
	}
	if err := json.Unmarshal([]byte(w.run(args("-format", "sarif"), failed)), &log); err != nil || log.Version != "2.1.0" || len(log.Runs) != 1 {
		w.t.Fatalf("got %+v, %v", log, err)
	}
	return log.Runs[0]
}

func TestGoldenSARIF(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	// The field then starts at the tenth character, which is the thirteenth byte.
	w.edit(thingFile, "\tRegion", "\t/* 🌍 */ Region")
	w.edit(providerFile, `"widget"`, `"{0}[x](1)"`)
	run := w.sarif()
	Golden(t, "testdata/sarif.golden", string(run.Results)+"\n")
	if driver := run.Tool.Driver; driver.Version == "" || run.ColumnKind != "unicodeCodePoints" || len(driver.Rules) != len(rules.All) {
		t.Errorf("got %+v", run)
	}
	for _, r := range run.Tool.Driver.Rules {
		help := strings.NewReplacer("{{", "", "}}", "", "](https://", "").Replace(r.Help.Text)
		if help == "" || strings.ContainsAny(help, "{}") || strings.Contains(help, "](") || r.FullDescription.Text == "" || !strings.HasSuffix(r.HelpURI, "#"+r.ID) {
			t.Errorf("got %+v", r)
		}
	}

	fingerprints := func(run sarifRun) []string {
		return regexp.MustCompile(`"primaryLocationLineHash": ".*"`).FindAllString(string(run.Results), -1)
	}
	w.write(thingFile, strings.NewReplacer("model", "data", "Region", "\n\nArea").Replace(w.read(thingFile)))
	if before, after := fingerprints(run), fingerprints(w.sarif()); len(before) != 3 || !slices.Equal(before, after) {
		t.Errorf("a rename changes %q to %q", before, after)
	}
}

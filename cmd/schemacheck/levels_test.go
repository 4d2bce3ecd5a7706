package main

import (
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
)

func TestTheFileSetsLevels(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	const lowered = "rules: {missing-attribute: warning, model-field: off, missing-upgrader: note}\n"
	for _, c := range []struct {
		file  string
		flags []string
		exit  int
		shows string
	}{
		{lowered, nil, passed, "0 errors, 1 warning, and 1 note that"},
		{lowered + "pedantic: true\n", nil, passed, "note: Earlier Version Has No Upgrader"},
		{lowered + "strict: true\n", nil, failed, "0 errors, 1 warning"},
		{lowered + "strict: true\n", args("-strict=false"), passed, "0 errors, 1 warning"},
		{lowered + "ignore: [{rule: model-field, reason: it is not stale}]\n", nil, passed, "0 errors, 1 warning"},
		{"rules: {missing-upgrader: error}", nil, failed, "3 errors, 0 warnings"},
		{"\nrules: {model-feld: off}", nil, couldNotCheck, `yaml:2: unknown rule "model-feld"; did you mean "model-field"?`},
		{"rules: {model-field: false}", nil, couldNotCheck, "must be error, warning, note or off"},
		{"rules: [model-field]", nil, couldNotCheck, "must give each rule a level"},
		{"strict: very", nil, couldNotCheck, "strict must be true or false"},
	} {
		w.write(config.Name, c.file)
		w.run(c.flags, c.exit, c.shows)
	}
	w.write(config.Name, lowered)
	w.run(args("-accept", "known"), passed, "Added 2 ignores")
}

package rules_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// codeVerdict is one fault in a provider's source, what the command says of it, and
// what the real framework does. In its code, «faulty¦fixed» marks the difference,
// and "// here" the line that the finding must point at.
type codeVerdict struct {
	// want is the severity and rule of the one finding under default flags, or else of the one note.
	name, want, fails string
	trial.Code
}

var codeVerdicts []codeVerdict

func proveCode(all []codeVerdict) {
	codeVerdicts = append(codeVerdicts, all...)
}

type methods = map[string]string

var alternatives = regexp.MustCompile(`«([^¦]*)¦([^»]*)»`)

func (v codeVerdict) variant(fault bool) trial.Code {
	choose := func(text string) string { return alternatives.ReplaceAllString(text, Either(fault, "$1", "$2")) }
	c := trial.Code{
		Attributes: choose(v.Attributes), Blocks: choose(v.Blocks), Declarations: choose(v.Declarations), Use: choose(v.Use), Config: choose(v.Config),
		Methods: methods{}, ByPointer: v.ByPointer,
	}
	for name, body := range v.Methods {
		c.Methods[name] = choose(body)
	}
	return c
}

func TestGoldenCodeVerdicts(t *testing.T) {
	var all []trial.Code
	for _, v := range codeVerdicts {
		all = append(all, v.variant(true), v.variant(false))
	}
	outcomes, golden := trial.Try(t, all), ""
	for i, v := range codeVerdicts {
		t.Run(v.name, func(t *testing.T) {
			faulty, fixed := outcomes[2*i], outcomes[2*i+1]
			if stories[v.name] == nil && (!strings.Contains(faulty.Failure, v.fails) || v.fails == "" && faulty.Failure != "" || fixed.Failure != "") {
				t.Errorf("the fault should fail with %q, and gives %q; the fix gives %q", v.fails, faulty.Failure, fixed.Failure)
			}
			shown := func(o trial.Outcome) []finding.Finding {
				return slices.Concat(o.Findings, Either(strings.HasPrefix(v.want, "note"), o.Notes, nil))
			}
			var got []string
			for _, f := range shown(faulty) {
				got = append(got, fmt.Sprint(f.Severity, " ", f.Rule))
				expectListedCase(t, f)
				golden += fmt.Sprintf("===== %s\n%s: %s\n%s\n\n", v.name, f.Severity, f.Summary, ownNumber.ReplaceAllString(f.Body(), "${1}N"))
				if line := faulty.Lines[f.Position.Line]; !strings.HasSuffix(line, "// here") {
					t.Errorf("it points at: %s", line)
				}
			}
			if strings.Join(got, "; ") != v.want || strings.HasPrefix(v.want, "error") && v.fails == "" {
				t.Errorf("got %q, want %q, with a failure if that is an error: %v", got, v.want, faulty.Findings)
			}
			for _, f := range shown(fixed) {
				t.Errorf("the fix gets: %s", f.Body())
			}
		})
	}
	Golden(t, "testdata/code.golden", golden)
}

var ownNumber = regexp.MustCompile(`(examplecloud_|types\.[mM]odel|types\.[a-z]+|Name)\d+`)

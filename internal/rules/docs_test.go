package rules_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

// A search for the error that a user saw must find the rule that explains it.
func TestEachRuleIsDocumentedWithItsErrors(t *testing.T) {
	page := string(Must(os.ReadFile("../../docs/rules.md")))
	expectQuoted := func(name, want, failure string) {
		if want == "" {
			return
		}
		rule := strings.TrimSuffix(strings.Fields(want)[1], ";")
		_, section, found := strings.Cut(page, "\n## "+rule+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		if !found || rule != "uncheckable" && !strings.Contains(strings.Join(strings.Fields(section), " "), failure) {
			t.Errorf("%s: no section %q that has %q", name, rule, failure)
		}
	}
	for _, v := range verdicts {
		expectQuoted(v.name, v.want, Either(v.unquoted, "", v.fails))
	}
	for _, v := range codeVerdicts {
		expectQuoted(v.name, v.want, v.fails)
	}
	for _, u := range upgrades {
		expectQuoted(u.name, u.want, Either(u.shows == noChanges, "", u.shows))
	}
	for _, exception := range []string{listReadByPath, narrowPlainNumber, uniformDynamic, dynamicInSet} {
		if !strings.Contains(page, "| "+exception+" |") {
			t.Errorf("no row for the exception %q", exception)
		}
	}
}

func TestThePageOfRulesIsGenerated(t *testing.T) {
	var table, pages strings.Builder
	for _, r := range rules.All {
		fmt.Fprintf(&table, "| [%s](#%[1]s) | %s | %s |\n", r.ID, r.Runs, r.Finds)
		fmt.Fprintf(&pages, "## %s\n\n%s\n", r.ID, r.Page())
	}
	frame := string(Must(os.ReadFile("testdata/rules.md.frame")))
	Golden(t, "../../docs/rules.md", strings.NewReplacer("{{table}}\n", table.String(), "{{pages}}\n", pages.String()).Replace(frame))
}

// Each rule in the list must have its constant, and each constant its rule.
func TestThePublicConstantsAreThoseOfTheList(t *testing.T) {
	var want, got []string
	for _, r := range rules.All {
		name := ""
		for word := range strings.SplitSeq(string(r.ID), "-") {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
		want = append(want, fmt.Sprintf("Rule%s Rule = %q", name, r.ID))
	}
	got = regexp.MustCompile(`Rule\w+ Rule = .*`).FindAllString(string(Must(os.ReadFile("../../schemacheck/rules.go"))), -1)
	slices.Sort(want)
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("schemacheck/rules.go has\n%s\nand the list\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

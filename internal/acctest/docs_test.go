package acctest_test

import (
	"os"
	"strings"
	"testing"
)

// A search for the error that a user saw must find the rule that explains it.
func TestEachRuleIsDocumentedWithItsErrors(t *testing.T) {
	page := string(must(os.ReadFile("../../docs/rules.md")))
	for _, v := range allVerdicts() {
		if v.want == "" {
			continue
		}
		rule := strings.Fields(v.want)[1]
		_, section, found := strings.Cut(page, "\n## "+rule+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		if section = strings.Join(strings.Fields(section), " "); !found || !v.unquoted && rule != "uncheckable" && !strings.Contains(section, v.fails) {
			t.Errorf("%s: no section %q that has %q", v.name, rule, v.fails)
		}
	}
	for _, exception := range []string{listReadByPath, narrowPlainNumber, uniformDynamic, dynamicInSet} {
		if !strings.Contains(page, "| "+exception+" |") {
			t.Errorf("no row for the exception %q", exception)
		}
	}
}

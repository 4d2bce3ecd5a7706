package config_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func entry(reason string) config.Entry {
	return config.Entry{Ignore: finding.Ignore{Rule: "zero-value", Reason: reason}, Case: "zero"}
}

func unheld(f func() error) error { return f() }

func update(root string, change config.Change) error {
	_, err := config.Update(root, func(*config.Config) config.Change { return change }, unheld)
	return err
}

// saved returns a module's root whose file holds a text, and that file.
func saved(t *testing.T, text string) (root, file string) {
	root = t.TempDir()
	file = filepath.Join(root, config.Name)
	if err := os.WriteFile(file, []byte(text), 0o640); err != nil {
		t.Fatal(err)
	}
	return root, file
}

func expectFile(t *testing.T, file, want string) {
	t.Helper()
	if got := string(Must(os.ReadFile(file))); got != want {
		t.Errorf("the file holds\n%q, and should hold\n%q", got, want)
	}
	if all := Must(os.ReadDir(filepath.Dir(file))); len(all) != 1 {
		t.Errorf("its folder holds %v", all)
	}
}

const (
	newItem     = "- rule: zero-value\n  case: zero\n  reason: new\n"
	newFlowItem = "\n    {rule: zero-value, case: zero, reason: new},"
	oldItem     = "{rule: model-null, case: 'null', reason: 'a } b'}"
)

func indented(indent string) string {
	return indent + strings.ReplaceAll(strings.TrimSuffix(newItem, "\n"), "\n", "\n"+indent) + "\n"
}

var sides = regexp.MustCompile(`(?s)«([^¦]*)¦([^»]*)»`)

// expectChange runs a change on a file in each line end and encoding. In its layout,
// «before¦after» marks all that may differ.
func expectChange(t *testing.T, change config.Change, layout string) {
	t.Helper()
	utf16 := func(text string) string {
		return Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
	}
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	before, after := sides.ReplaceAllString(layout, "$1"), sides.ReplaceAllString(layout, "$2")
	forms := []func(string) string{strings.Clone}
	if strings.Contains(before, "\n") {
		forms = append(forms, crlf, utf16, func(text string) string { return "\ufeff" + crlf(text) })
	}
	for _, form := range forms {
		root, file := saved(t, form(before))
		if err := update(root, change); err != nil {
			t.Errorf("%q: %v", form(before), err)
			continue
		}
		expectFile(t, file, form(after))
	}
}

func TestAddingChangesNothingElse(t *testing.T) {
	list := "ignore:\n" + indented("  ")
	for _, layout := range []string{
		"«¦" + list + "»",
		"# Café\n\n«¦" + list + "»",
		"# no line end«¦\n" + list + "»",
		"---\n«¦" + list + "»",
		"---\n# only this\n«¦" + list + "»...\n",
		"«~¦»\n«¦" + list + "»",
		"---\ntags:   [a,b] # ours\n\n«¦" + list + "»---\n",
		"  tags: a\n«¦  ignore:\n" + indented("    ") + "»",
		"ignore:\n«¦" + indented("  ") + "»tags: a\n",
		"ignore:«¦\n" + indented("  ") + "»",
		"ignore: # none\n«¦" + indented("  ") + "»",
		"ignore:« []¦» # why\n«¦" + indented("  ") + "»\ntags: a\n",
		"ignore:« null¦»\n«¦" + indented("  ") + "»",
		"ignore:\n- " + oldItem + "\n«¦" + newItem + "»\n# tags\ntags: a\n",
		"ignore:\n    -\n        rule: model-null\n# between\n        reason: |\n            a\n\n            # b\n«¦" + indented("    ") + "»    # last\n",
		"ignore: [«¦" + newFlowItem + "» " + oldItem + " ] # why\n",
		`{"tags": "é", "ignore": [«¦` + newFlowItem + "»]}\n",
		"{«¦ignore: [" + newFlowItem + "],»}\n",
	} {
		expectChange(t, config.Change{Add: []config.Entry{entry("new")}}, layout)
	}
}

func TestDroppingKeepsTheComments(t *testing.T) {
	for _, layout := range []string{
		"ignore:\n  # above\n«  - rule: model-null # beside\n    # inside\n    reason: 'a # b'\n¦  # beside\n  # inside\n»\n  - " + oldItem + "\n",
		"ignore:\n«- " + oldItem + "\n¦»tags: a\n",
		"ignore: [«" + oldItem + ",¦» " + oldItem + "] # why\n",
	} {
		expectChange(t, config.Change{Drop: []int{0}}, layout)
	}
	expectChange(t, config.Change{Drop: []int{0}, Add: []config.Entry{entry("new")}}, "ignore:\n«- "+oldItem+"\n¦"+indented("  ")+"»")
}

func TestAnyReasonIsReadBack(t *testing.T) {
	for _, reason := range []string{"a\n\tb", " a", "a: #b", "null", "1", "- a", "a\r\nb\u2028\x1b", "{a}, [b]", strings.Repeat("long ", 100)} {
		for _, before := range []string{"", "ignore: [" + oldItem + "]"} {
			root, _ := saved(t, before)
			if err := update(root, config.Change{Add: []config.Entry{entry(reason)}}); err != nil {
				t.Fatal(err)
			}
			if got := Must(config.Read(root)).Entries[0].Reason; got != reason {
				t.Errorf("got %q, want %q", got, reason)
			}
		}
	}
}

func TestALayoutThatCannotBeEditedIsLeftAlone(t *testing.T) {
	const text = "ignore:\n- {rule: model-null, reason: &why old}\n- {rule: zero-value, reason: *why}\n"
	root, file := saved(t, text)
	ExpectFailure(t, "dropping an anchor", update(root, config.Change{Drop: []int{0}}), "is as it was")
	expectFile(t, file, text)
}

func TestTheModeAndTheLinkStay(t *testing.T) {
	_, target := saved(t, "# shared\n")
	root := t.TempDir()
	link := filepath.Join(root, config.Name)
	if err := errors.Join(os.Symlink(Must(filepath.Rel(root, target)), link), update(root, config.Change{Add: []config.Entry{entry("new")}})); err != nil {
		t.Fatal(err)
	}
	expectFile(t, target, "# shared\nignore:\n"+indented("  "))
	if mode := Must(os.Stat(target)).Mode(); mode != 0o640 || Must(os.Lstat(link)).Mode()&os.ModeSymlink == 0 {
		t.Errorf("the link is gone, or the mode is now %v", mode)
	}
}

func TestNoWriterLosesItsEntries(t *testing.T) {
	const runs = 20
	root, file := saved(t, "")
	var all sync.WaitGroup
	for i := range runs {
		all.Go(func() {
			ExpectFailure(t, "a run", update(root, config.Change{Add: []config.Entry{entry(fmt.Sprint(i))}}), "")
		})
	}
	if all.Wait(); len(Must(config.Read(root)).Entries) != runs {
		t.Errorf("the file holds:\n%s", Must(os.ReadFile(file)))
	}

	// An editor saves it between our reading and our writing.
	edit := sync.OnceValue(func() error { return os.WriteFile(file, []byte("# edited\n"), 0o600) })
	_, err := config.Update(root, func(*config.Config) config.Change { return config.Change{Add: []config.Entry{entry("new")}} },
		func(write func() error) error { return errors.Join(edit(), write()) })
	ExpectFailure(t, "a run", err, "")
	expectFile(t, file, "# edited\nignore:\n"+indented("  "))
}

package trial

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// Code is one type of a provider. In each part, $ stands for a number of its own.
type Code struct {
	// Attributes holds the entries of a resource's schema. If it is empty, Declarations
	// has the whole of the type T$, which embeds one of the bases in the preamble.
	Attributes, Declarations string
	// Blocks holds those of its blocks.
	Blocks string
	// Methods holds the bodies of a resource's methods by name. They have ctx, req,
	// resp, and d, which points to the response's diagnostics.
	Methods map[string]string
	// ByPointer is set if the type's constructor returns a pointer.
	ByPointer bool
	// Use and Config are the Go for a drive.Use and for the fields of a drive.Config.
	Use, Config string
}

// Outcome is what became of one Code.
type Outcome struct {
	// Findings holds those of a run with default flags, and Notes what -pedantic adds.
	Findings, Notes []finding.Finding
	// Lines holds the source line of each of those, by its number.
	Lines map[int]string
	// Failure is the real framework's, if it failed.
	Failure string
	// Named holds the rule and path of each finding of the library on Model$.
	Named []string
}

//go:embed testdata/preamble.go.txt
var preamble string

//go:embed testdata/main.go.txt
var runner string

func (c Code) source(i int) string {
	text := c.Declarations + "\n"
	if c.Attributes != "" {
		text += "type T$ struct{ resourceBase }\n" +
			"func (T$) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {\nresp.Schema = schema.Schema{Attributes: attrs{\n" + c.Attributes + ",\n}, Blocks: map[string]schema.Block{" + c.Blocks + "}}\n}\n"
	}
	for _, name := range slices.Sorted(maps.Keys(c.Methods)) {
		// A comment at the start of the body stays on the method's line.
		text += fmt.Sprintf("func (r T$) %s(ctx context.Context, req resource.%[1]sRequest, resp *resource.%[1]sResponse) { d := &resp.Diagnostics; _ = d; %s\n}\n", name, c.Methods[name])
	}
	model, made := "nil", "t"
	if c.ByPointer {
		made = "&t"
	}
	if strings.Contains(text, "type Model$ ") {
		model = "Model${}"
	}
	text += fmt.Sprintf("func init() { Cases = append(Cases, Case{func(name string) any { t := T${}; t.name = name; return %s }, %s, drive.Config{%s}, %s}) }\n", made, cmp.Or(c.Use, "drive.Resource"), c.Config, model)
	return strings.ReplaceAll(text, "$", strconv.Itoa(i))
}

// Provider writes a module whose provider has all the types, and returns its root.
func Provider(t testing.TB, all []Code) string {
	var text strings.Builder
	text.WriteString(preamble)
	for i, c := range all {
		text.WriteString(c.source(i))
	}
	ours := strings.NewReplacer("OURS", strings.TrimSuffix(Path, "/trial"))
	return Module(t, map[string]string{"types/types.go": ours.Replace(text.String()), "main.go": ours.Replace(runner)})
}

// Build returns a program that serves, as fixture.Thing, the type whose number is in TRIAL_CASE.
// It writes a crash to the file that TRIAL_CRASHES names.
func Build(t testing.TB, all []Code) string {
	root := Provider(t, all)
	Run(t, root, "go", "build", "-o", "served", ".")
	return filepath.Join(root, "served")
}

// Try gives the types to the command, and each alone to the real framework.
func Try(t testing.TB, all []Code) []Outcome {
	t.Helper()
	root := Provider(t, all)
	var outcomes []Outcome
	if err := json.Unmarshal([]byte(Run(t, root, "go", "run", ".")), &outcomes); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(root, "types/types.go"))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(text), "\n")
	for _, pedantic := range []bool{false, true} {
		out, err := command.Run(t.Context(), command.Options{Arguments: []string{root}, Provider: Path + "/types.New()", Pedantic: &pedantic, Stage: func(string) {}})
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range out.Findings {
			i, err := strconv.Atoi(strings.TrimPrefix(f.Owner.Name, "examplecloud_"))
			if err != nil {
				t.Fatalf("a finding belongs to no type: %s: %s", f.Position, f.Body())
			}
			o := &outcomes[i]
			if o.Lines == nil {
				o.Lines = map[int]string{}
			}
			o.Lines[f.Position.Line] = lines[min(f.Position.Line, len(lines))-1]
			if !pedantic {
				o.Findings = append(o.Findings, f)
			} else if f.Severity == finding.Note {
				o.Notes = append(o.Notes, f)
			}
		}
	}
	return outcomes
}

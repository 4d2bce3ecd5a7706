package interp_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

var (
	seed  = flag.Uint64("draw.seed", 1, "the seed for drawing functions")
	count = flag.Int("draw.functions", 1500, "how many functions to draw")
)

// sighting is a place at the end of one function.
type sighting struct{ function, place int }

// realValues runs each function many times, and returns the values that each place had.
func realValues(t *testing.T, code string) map[sighting][]interp.Value {
	file := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(file, []byte(code), 0o600); err != nil {
		t.Fatal(err)
	}
	// It compiles much faster without optimising.
	out, err := exec.CommandContext(t.Context(), "go", "run", "-gcflags=-N -l", file).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, out)
	}
	values := map[sighting][]interp.Value{}
	for line := range strings.Lines(string(out)) {
		var at sighting
		var value interp.Int
		if _, err := fmt.Sscan(line, &at.function, &at.place, &value); err != nil {
			t.Fatal(err)
		}
		values[at] = append(values[at], value)
	}
	return values
}

func TestEveryRealRunIsAmongTheAlternatives(t *testing.T) {
	world, err := os.ReadFile("testdata/world.go.txt")
	if err != nil {
		t.Fatal(err)
	}
	a := author{Rand: rand.New(rand.NewPCG(*seed, 0))}
	var functions, names []string
	for i := range *count {
		functions, names = append(functions, a.function(i, constructs[i%len(constructs)])), append(names, fmt.Sprint("drawn", i))
	}
	code := string(world) + strings.Join(functions, "") +
		"func main() { for _, f := range []func(){" + strings.Join(names, ", ") + "} { for range 200 { reset(); f() } } }\n"

	o, alternatives := newObserver(t, code), map[sighting][]interp.Value{}
	o.observe = func(args []interp.Value) {
		alternatives[sighting{int(args[0].(interp.Int)), int(args[1].(interp.Int))}] = o.Alternatives(args[2])
	}
	for _, name := range names {
		o.run(name)
	}

	// Saying that it knows nothing would pass too, so that is counted.
	opaque, shortest := map[string]int{}, map[string]string{}
	for at, values := range realValues(t, code) {
		name := constructs[at.function%len(constructs)].name
		if slices.ContainsFunc(alternatives[at], func(v interp.Value) bool { _, ok := v.(*interp.Symbol); return ok }) {
			opaque[name]++
		} else if slices.ContainsFunc(values, func(v interp.Value) bool { return !slices.Contains(alternatives[at], v) }) {
			fault := fmt.Sprintf("%s is really %v, and we say %v, in\n%s", places[at.place], values, alternatives[at], functions[at.function])
			if shortest[name] == "" || len(fault) < len(shortest[name]) {
				shortest[name] = fault
			}
		}
	}
	for _, c := range constructs {
		percent, most := 100*opaque[c.name]*len(constructs) / *count / len(places), 66
		if c.name == plain.name {
			most = 1
		}
		if t.Logf("%s: %d%% opaque", c.name, percent); percent > most {
			t.Errorf("%s: at most %d%% of the places should be opaque", c.name, most)
		}
		if shortest[c.name] != "" {
			t.Errorf("%s: %s", c.name, shortest[c.name])
		}
	}
}

package interp_test

import (
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// reachWorld has code that the machine does not see: guessed is a pure function, and ask a
// call to the world outside.
const reachWorld = `package main
import "errors"
type answer struct { ok bool; items []int; next *answer }
func guessed() bool { return false }
func ask() (answer, error) { return answer{}, nil }
func fill(*answer) error { return nil }
func observe(bool) {}
func drawnCheck() error { if guessed() { return errors.New("refused") }; return nil }
func drawnAsk() answer { a, err := ask(); if err != nil { panic(err) }; return a }
`

func TestACallIsCertainOnlyOnAPathThatIsReached(t *testing.T) {
	for body, want := range map[string]interp.Certainty{
		"observe(true)":                                                     interp.Certain,
		"if guessed() { observe(true) }":                                    interp.Possible,
		"if guessed() { return }; observe(true)":                            interp.Possible,
		"if guessed() { guessed() }; observe(true)":                         interp.Certain,
		"if guessed() || guessed() { ask() } else { ask() }; observe(true)": interp.Certain,
		"if guessed() { panic(0) }; observe(true)":                          interp.Certain,
		"if drawnCheck() != nil { return }; observe(true)":                  interp.Certain,
		"if drawnAsk().ok { observe(true) }":                                interp.Certain,
		"if drawnAsk().ok && guessed() { observe(true) }":                   interp.Possible,
		"if drawnAsk().ok || guessed() { observe(true) }":                   interp.Certain,
		"for _, n := range drawnAsk().items { if n > 2 { observe(true) } }": interp.Certain,
		"var a answer; fill(&a); if a.ok { observe(true) }":                 interp.Certain,
		"observe(drawnAsk().ok)":                                            interp.Possible,
		"observe(drawnAsk().next == nil)":                                   interp.Likely,
		"observe(len(drawnAsk().items) == 0)":                               interp.Likely,
		"observe(len(drawnAsk().items) == 0 && guessed())":                  interp.Possible,
		"if g := guessed(); g { observe(!g) }":                              interp.Never,
	} {
		o := newObserver(t, reachWorld+"func drawnCase() { "+body+" }")
		var got []interp.Certainty
		o.observe = func(args []interp.Value) { got = append(got, o.Judge(args[0]).Certainty) }
		if o.run("drawnCase"); len(got) == 0 || got[0] != want {
			t.Errorf("%s: got %v, want %v", body, got, want)
		}
	}
}

func TestWhatIsKnownOfASlicesBeingEmpty(t *testing.T) {
	for slice, want := range map[string]interp.Certainty{
		"items":                       interp.Never,
		"make([]int, len(items))":     interp.Never,
		"append(drawnAsk().items, 1)": interp.Never,
		"Map(items, func(int) {})":    interp.Never,
		"Filter(items, func(int) {})": interp.Likely,
		"make([]int, 0, len(items))":  interp.Certain,
	} {
		o := newObserver(t, strings.Replace(reachWorld, "observe(bool)", "observe([]int)", 1)+`
			func Map([]int, func(int)) []int { return nil }
			func Filter([]int, func(int)) []int { return nil }
			func drawnCase() { if items := drawnAsk().items; len(items) > 0 { observe(`+slice+`) } }`)
		var got []interp.Certainty
		o.observe = func(args []interp.Value) { got = append(got, o.Judge(o.IsEmpty(args[0])).Certainty) }
		if o.run("drawnCase"); len(got) != 1 || got[0] != want {
			t.Errorf("%s: got %v, want %v", slice, got, want)
		}
	}
}

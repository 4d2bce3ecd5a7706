package interp_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

func TestOneRunsSizeDoesNotChangeAnother(t *testing.T) {
	// Each helper calls the next twice, so the first runs for ever and the last at once.
	code := `package main
		func observe(int) {}
		func drawnHelper30(p *int) { *p = 1 }
		func drawnLarge() { var a int; drawnHelper0(&a) }
		func drawnMedium() { var a int; drawnHelper15(&a); observe(a) }
	`
	for i := range 30 {
		code += fmt.Sprintf("func drawnHelper%d(p *int) { drawnHelper%d(p); drawnHelper%[2]d(p) }\n", i, i+1)
	}
	o := newObserver(t, code)
	var got []interp.Value
	o.observe = func(args []interp.Value) { got = o.Alternatives(args[0]) }
	for range 5 {
		o.run("drawnLarge")
	}
	if !o.run("drawnMedium") || !slices.Equal(got, []interp.Value{interp.Int(1)}) {
		t.Errorf("after the large runs, the next gives %v", got)
	}
}

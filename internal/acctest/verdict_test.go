// Package acctest_test proves each verdict against the real framework, and the
// product under the real terraform and tofu.
package acctest_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/acctest/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

var update = flag.Bool("update", false, "rewrite the golden messages")

// verdict is one fault, what we say of it, and what the bare framework does.
type verdict struct {
	name string
	// build returns a provider or one of its types, with the fault or without.
	build func(fault bool) any
	// model and options are for the check.
	model   func(fault bool) any
	options []schemacheck.Option
	// want is the one finding, as brief gives it. Empty means silence.
	want string

	// use and config are how the fault is met. The default is a full resource.
	use    drive.Use
	config drive.Config
	// fails is part of the bare failure, which our message must quote unless the
	// failure has no text of its own to search for. Empty means that it works.
	fails    string
	unquoted bool
	// passesWrongly is set where the fault shows as a use that passes, and that
	// the fixed provider fails with this text.
	passesWrongly string
	// hcl is set where only the real programs can judge. It is a configuration
	// to apply.
	hcl string
}

func allVerdicts() []verdict {
	return slices.Concat(typeVerdicts, historyVerdicts, contractVerdicts, defaultVerdicts, validatorVerdicts, flagVerdicts, modelVerdicts, nullVerdicts, upgraderVerdicts)
}

func (v verdict) provider(fault bool) *fixture.Provider {
	built := v.build(fault)
	if p, ok := built.(*fixture.Provider); ok {
		return p
	}
	return fixture.Of(built)
}

func (v verdict) check(t *testing.T, fault bool) diag.Diagnostics {
	opts := v.options
	if v.model != nil {
		kind := schemacheck.KindResource
		if _, ok := v.build(fault).(fixture.DataSource); ok {
			kind = schemacheck.KindDataSource
		}
		opts = append(slices.Clip(opts), schemacheck.WithModel(kind, fixture.Thing, v.model(fault)))
	}
	return schemacheck.ValidateProvider(t.Context(), v.provider(fault), opts...)
}

func (v verdict) run(t *testing.T, s tfprotov6.ProviderServer) error {
	use := v.use
	if _, isData := v.build(true).(fixture.DataSource); use == nil && isData {
		use = drive.DataSource
	} else if use == nil {
		use = drive.Resource
	}
	return drive.Run(t.Context(), s, v.config, use)
}

func TestVerdicts(t *testing.T) {
	for _, v := range allVerdicts() {
		t.Run(v.name, func(t *testing.T) {
			diags := v.check(t, true)
			if got := strings.Join(brief(diags), "; "); got != v.want {
				t.Errorf("got %q, want %q\n%v", got, v.want, diags)
			} else if got != "" && !v.unquoted && !strings.Contains(diags[0].Summary()+diags[0].Detail(), v.fails) {
				t.Errorf("the message does not quote %q:\n%v", v.fails, diags)
			}
			if diags := v.check(t, false); len(diags) > 0 {
				t.Errorf("the fix gets %v", diags)
			}
			if diags.HasError() && v.fails == "" {
				t.Error("an error needs a failure to prove it")
			}
			if v.hcl != "" {
				return
			}
			expectFailure(t, "the fault", v.run(t, bare(v.provider(true))), v.fails)
			expectFailure(t, "the fix", v.run(t, bare(v.provider(false))), v.passesWrongly)
		})
	}
}

func TestVerdictsUnderCLI(t *testing.T) {
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		for _, v := range allVerdicts() {
			if v.hcl == "" {
				continue
			}
			t.Run(v.name, func(t *testing.T) {
				t.Parallel()
				faulty := serve(t, cli, v.name, "fault,bare").Write("main.tf", v.hcl)
				if v.fails == "" {
					faulty.Passes("apply")
				} else {
					faulty.Fails("apply", v.fails)
				}
				serve(t, cli, v.name, "bare").Write("main.tf", v.hcl).Passes("apply")
			})
		}
	})
}

// The golden file is meant to be read, as a user would read each message.
func TestGoldenMessages(t *testing.T) {
	var got strings.Builder
	for _, v := range allVerdicts() {
		for _, d := range v.check(t, true) {
			fmt.Fprintf(&got, "===== %s\n%s: %s\n\n%s\n\n", v.name, d.Severity(), d.Summary(), d.Detail())
		}
	}
	const file = "testdata/messages.golden"
	if *update {
		if err := os.WriteFile(file, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(file); got.String() != string(want) {
		t.Errorf("the messages differ from %s: run go test -run Golden -update, and read the diff", file)
	}
}

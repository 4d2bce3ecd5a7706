package rules_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live/check"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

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
	// fixedHCL replaces it where the fix changes what users write.
	fixedHCL string
	// next, if set, is a configuration to apply after that. Only with the fault does
	// its output hold the text in fails, whether or not it succeeds.
	next string
	// onlyTerraform is set where OpenTofu does not look.
	onlyTerraform bool
}

// verdicts holds those of every rule's test file.
var verdicts []verdict

// prove adds verdicts to those that the tests in this file run.
func prove(all []verdict) {
	for _, v := range all {
		verdicts = append(verdicts, v)
		ServedProviders[v.name] = func(choices []string) provider.Provider { return v.provider(slices.Contains(choices, "fault")) }
	}
}

func TestMain(m *testing.M) { Main(m) }

func (v verdict) provider(fault bool) *fixture.Provider {
	return providerFrom(v.build(fault))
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

// expectListedCase ties a rule's list of cases, each of which the command's tests
// must show, to what the rule gives.
func expectListedCase(t *testing.T, f finding.Finding) {
	t.Helper()
	if !slices.Contains(rules.Find(f.Rule).Cases, f.Case) {
		t.Errorf("%s does not list the case %q", f.Rule, f.Case)
	}
}

func TestVerdicts(t *testing.T) {
	for _, v := range verdicts {
		t.Run(v.name, func(t *testing.T) {
			diags := v.check(t, true)
			if got := strings.Join(Brief(diags), "; "); got != v.want {
				t.Errorf("got %q, want %q\n%v", got, v.want, diags)
			} else if got != "" && !v.unquoted && !strings.Contains(diags[0].Summary()+diags[0].Detail(), v.fails) {
				t.Errorf("the message does not quote %q:\n%v", v.fails, diags)
			}
			if diags := v.check(t, false); len(diags) > 0 {
				t.Errorf("the fix gets %v", diags)
			}
			_, found := check.Snapshot(t.Context(), v.provider(true), check.Options{})
			for _, f := range found {
				expectListedCase(t, f)
			}
			if diags.HasError() && v.fails == "" {
				t.Error("an error needs a failure to prove it")
			}
			if v.hcl != "" {
				return
			}
			ExpectFailure(t, "the fault", v.run(t, Bare(v.provider(true))), v.fails)
			ExpectFailure(t, "the fix", v.run(t, Bare(v.provider(false))), v.passesWrongly)
		})
	}
}

func TestVerdictsUnderCLI(t *testing.T) {
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		for _, v := range verdicts {
			if v.hcl == "" || v.onlyTerraform && cli.Name == "tofu" {
				continue
			}
			t.Run(v.name, func(t *testing.T) {
				t.Parallel()
				if v.next != "" {
					v.applyTwice(t, cli)
					return
				}
				faulty := Serve(t, cli, v.name, "fault,bare").Write("main.tf", v.hcl)
				if v.fails == "" {
					faulty.Passes("apply")
				} else {
					faulty.Fails("apply", v.fails)
				}
				Serve(t, cli, v.name, "bare").Write("main.tf", cmp.Or(v.fixedHCL, v.hcl)).Passes("apply")
			})
		}
	})
}

func (v verdict) applyTwice(t *testing.T, cli tfcli.CLI) {
	for choices, shows := range map[string]bool{"fault,bare": v.want != "", "bare": false} {
		dir := Serve(t, cli, v.name, choices).Write("main.tf", v.hcl)
		dir.Passes("apply")
		out, err := dir.Write("main.tf", v.next).Run("apply")
		if strings.Contains(out, v.fails) != shows || !shows && err != nil {
			t.Errorf("served with %q, showing %q should be %t: %v\n%s", choices, v.fails, shows, err, out)
		}
	}
}

// thing returns a configuration of one resource.
func thing(body string) string { return "resource \"examplecloud_thing\" \"a\" {\n" + body + "\n}\n" }

// The golden files are meant to be read, as a user would read each message.
func TestGoldenMessages(t *testing.T) {
	byRule := map[schemacheck.Rule]string{}
	for _, v := range slices.SortedFunc(slices.Values(verdicts), func(a, b verdict) int { return strings.Compare(a.name, b.name) }) {
		for _, d := range v.check(t, true) {
			byRule[d.(schemacheck.Finding).Rule()] += fmt.Sprintf("===== %s\n%s: %s\n\n%s\n\n", v.name, d.Severity(), d.Summary(), d.Detail())
		}
	}
	for rule, text := range byRule {
		Golden(t, "testdata/"+string(rule)+".golden", text)
	}
}

package rules_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live/check"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/release"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
)

// upgrade is a change between two releases, what we say of it, and what users meet.
type upgrade struct {
	name string
	// old and now are each a provider or one of its types.
	old, now any
	// want lists the severity and rule of each finding.
	want string
	// stored is the JSON of "outer" in old state. The framework fails to read it if,
	// and only if, unreadable is set.
	stored     string
	unreadable bool
	// hcl, if set, is applied with the old provider and planned with the new. The
	// plan prints shows. If next is set, that is planned in its place.
	hcl, next, shows string
	onlyTerraform    bool
}

var upgrades []upgrade

func providerFrom(built any) *fixture.Provider {
	if p, ok := built.(*fixture.Provider); ok {
		return p
	}
	return fixture.Of(built)
}

func proveUpgrades(all []upgrade) {
	for _, u := range all {
		upgrades = append(upgrades, u)
		ServedProviders[u.name] = func(choices []string) provider.Provider {
			return providerFrom(Either(slices.Contains(choices, "old"), u.old, u.now))
		}
	}
}

func compareReleases(ctx context.Context, old, now any) []finding.Finding {
	before, _ := check.Snapshot(ctx, providerFrom(old), check.Options{})
	after, _ := check.Snapshot(ctx, providerFrom(now), check.Options{})
	found := (&release.Comparison{Release: "v1.0.0", Old: before, New: after}).Check()
	finding.Sort(found)
	return found
}

func TestGoldenUpgrades(t *testing.T) {
	golden, shown := "", map[string]bool{}
	for _, u := range upgrades {
		t.Run(u.name, func(t *testing.T) {
			var got []string
			for _, f := range compareReleases(t.Context(), u.old, u.now) {
				expectListedCase(t, f)
				if got = append(got, fmt.Sprint(f.Severity, " ", f.Rule)); !shown[f.Effect] {
					shown[f.Effect], golden = true, golden+fmt.Sprintf("===== %s\n%s: %s\n%s\n\n", u.name, f.Severity, f.Summary, f.Body())
				}
			}
			if strings.Join(got, "; ") != u.want {
				t.Errorf("got %q, want %q", got, u.want)
			}
			if strings.Contains(u.want, "error") && !slices.ContainsFunc(upgrades, u.isProvedBy) {
				t.Error("an error needs a failure to prove it")
			}
			if u.stored != "" {
				err := drive.Run(t.Context(), Bare(providerFrom(u.now)), drive.Config{}, drive.Upgrade(0, `{"outer": `+u.stored+`}`, ""))
				ExpectFailure(t, "reading old state", err, Either(u.unreadable, cmp.Or(u.shows, strandedState), ""))
			}
		})
	}
	Golden(t, "testdata/upgrades.golden", golden)
}

// isProvedBy reports whether other is the same change, with a stored value or a configuration that fails.
func (u upgrade) isProvedBy(other upgrade) bool {
	change := func(u upgrade) string { name, _, _ := strings.Cut(u.name, ", holding "); return name }
	return change(u) == change(other) && (other.unreadable || other.hcl != "")
}

func TestUpgradesUnderCLI(t *testing.T) {
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		for _, u := range upgrades {
			if u.hcl == "" || u.onlyTerraform && cli.Name == "tofu" {
				continue
			}
			t.Run(u.name, func(t *testing.T) {
				t.Parallel()
				dir := Serve(t, cli, u.name, "bare,old").Write("main.tf", u.hcl)
				dir.Passes("apply")
				dir.Env = append(dir.Env, "ACCTEST_CHOICES=bare")
				if out, _ := dir.Write("main.tf", cmp.Or(u.next, u.hcl)).Run("plan"); !strings.Contains(out, u.shows) {
					t.Errorf("the plan does not print %q:\n%s", u.shows, out)
				}
			})
		}
	})
}

// planned adds a run under the real programs, with the given body for the resource.
func (u upgrade) planned(body, shows string) upgrade {
	u.hcl, u.shows = thing(body), shows
	return u
}

// rewritten is planned for a user who also changes the body.
func (u upgrade) rewritten(body, next, shows string) upgrade {
	u.next = thing(next)
	return u.planned(body, shows)
}

// changed returns the upgrade in which "outer" is declared in another way.
func changed(name string, old, now schema.Attribute, want string) upgrade {
	with := func(a schema.Attribute) any {
		return Either(a == nil, ResourceOf(Attrs{"name": OptionalString}), ResourceOf(Attrs{"name": OptionalString, "outer": a}))
	}
	return upgrade{name: name, old: with(old), now: with(now), want: want}
}

func blockOf(b schema.Block) any {
	return fixture.Resource{Def: schema.Schema{Blocks: Blocks{"outer": b}}}
}

var (
	listOfPairs   = schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: Pair()}}
	setOfPairs    = schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: Pair()}}
	singlePair    = schema.SingleNestedAttribute{Optional: true, Attributes: Pair()}
	listBlock     = schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: Pair()}}
	singleBlock   = schema.SingleNestedBlock{Attributes: Pair()}
	openString    = schema.StringAttribute{Optional: true, Computed: true}
	noChanges     = "No changes"
	strands       = "error stranded-state"
	breaks        = "error breaking-change"
	strandedState = "Unable to Read Previously Saved State"
)

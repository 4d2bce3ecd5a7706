package rules_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/gen"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

// schemaTrial is a generated schema, as a resource or a data source.
type schemaTrial struct {
	root      *gen.Node
	mutations []gen.Mutation
	isData    bool
}

func drawTrial(t *rapid.T) schemaTrial {
	root, isData := gen.Tree(t), rapid.IntRange(0, 2).Draw(t, "kind") == 2
	mistakes := slices.DeleteFunc(slices.Clone(gen.Mistakes), func(m gen.Mistake) bool { return isData && m == gen.Default })
	return schemaTrial{root, gen.Mutations(t, root, mistakes), isData}
}

func (tr schemaTrial) String() string {
	return fmt.Sprintf("data source: %v\nmutations: %v\n%#v", tr.isData, tr.mutations, tr.root)
}

func (tr schemaTrial) provider(spelling gen.Spelling, byPath bool) provider.Provider {
	r := fixture.Resource{Def: gen.Schema(tr.root, tr.mutations, spelling), Usage: fixture.Usage{ByPath: byPath}}
	if tr.isData {
		return fixture.Of(DataOf(r))
	}
	return fixture.Of(r)
}

// run uses the schema with everything set, with little set, and with each
// mutated attribute unset or unknown. It returns the first failure.
func (tr schemaTrial) run(ctx context.Context, s tfprotov6.ProviderServer) error {
	configs := []drive.Config{{}, {Sparse: true}}
	for _, m := range tr.mutations {
		at := []string{m.Target.Path()}
		configs = append(configs, drive.Config{Unset: at})
		switch m.Mistake {
		case gen.Contract:
			configs = append(configs, drive.Config{Unknown: at})
		case gen.NumberKind:
			configs = append(configs, drive.Config{Edit: func(v tftypes.Value) tftypes.Value {
				return fixture.Renumber(v, m.Path(), strings.ToLower(m.ServedNumber().String()))
			}})
		}
	}
	use := Either(tr.isData, drive.DataSource, drive.Resource)
	for i, c := range configs {
		use := Either(c.Unknown != nil && tr.isData, drive.ValidateData, Either(c.Unknown != nil, drive.Validate, use))
		// A single block with a required attribute cannot be left out.
		if err := drive.Run(ctx, s, c, use); err != nil && (i < 2 || c.Edit != nil || drive.Run(ctx, Bare(schemaTrial{tr.root, nil, tr.isData}.provider(gen.Plain, false)), c, use) == nil) {
			return err
		}
	}
	return nil
}

// dropsData reports whether a user can set what is declared at the mutated path
// though Terraform is not told of it. It then discards the value without a word.
func (tr schemaTrial) dropsData(ctx context.Context) bool {
	served := func(mutations []gen.Mutation) map[string]bool {
		paths := map[string]bool{}
		t := gen.Schema(tr.root, mutations, gen.Plain)
		resp, _ := Bare(fixture.Of(fixture.Resource{Def: t})).GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
		if s := resp.ResourceSchemas[fixture.Thing]; s != nil {
			_ = tftypes.Walk(drive.Config{}.Of(s), func(p *tftypes.AttributePath, v tftypes.Value) (bool, error) {
				paths[fixture.Dotted(p)] = !v.IsNull()
				return true, nil
			})
		}
		return paths
	}
	m := tr.mutations[0]
	return (m.Mistake == gen.Drop || m.Mistake == gen.Misspell) && served(nil)[m.Path()] && !served(tr.mutations)[m.Path()]
}

// The exceptions, as docs/rules.md names them.
const (
	listReadByPath    = "List for set, read by path"
	narrowPlainNumber = "Narrow number in a plain attribute"
	uniformDynamic    = "Dynamic elements of one type"
	dynamicInSet      = "Dynamic in a nested set or in blocks"
)

// judge fails unless our verdict on a trial with at most one mutation is the
// framework's. It returns the name of the exception that excuses a difference.
func (tr schemaTrial) judge(t *rapid.T) (diags diag.Diagnostics, exception string) {
	ctx := t.Context()
	diags = schemacheck.ValidateProvider(ctx, tr.provider(gen.Plain, true))
	// A lost default shows only in the plan that Terraform proposes for an update.
	diags = slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.(schemacheck.Finding).Rule() == schemacheck.RuleLostDefault })
	failure := tr.run(ctx, Bare(tr.provider(gen.Plain, true)))
	if len(tr.mutations) == 0 {
		if failure != nil || len(diags) > 0 {
			t.Fatalf("a sound schema gets %v, and fails with: %v\n%v", diags, failure, tr)
		}
		return diags, ""
	}
	m := tr.mutations[0]
	tr.expectPlaced(t, diags)
	switch missed := failure != nil; {
	case diags.ErrorsCount() > 1:
		t.Fatalf("one fault gets several errors: %v\n%v", diags, tr)
	case missed == diags.HasError(), !missed && tr.dropsData(ctx):
	case missed && m.Mistake == gen.ListForSet && len(diags) > 0 && tr.run(ctx, Bare(tr.provider(gen.Plain, false))) == nil:
		exception = listReadByPath
	case missed && m.Mistake == gen.NumberKind && m.InPlainType():
		exception = narrowPlainNumber
	case !missed && strings.Contains(diags[0].Detail(), "dynamic, inside") && strings.Contains(diags[0].Detail(), "makes each element of"):
		exception = uniformDynamic
	case !missed && strings.Contains(diags[0].Detail(), "dynamic, inside") && m.InSetOrBlocks():
		exception = dynamicInSet
	case missed:
		t.Fatalf("missed: we say %v, and the framework: %v\n%v", Brief(diags), failure, tr)
	default:
		t.Fatalf("false alarm: %v\n%v", diags, tr)
	}
	return diags, exception
}

// expectPlaced fails if a finding is at a path that no mutation is at.
func (tr schemaTrial) expectPlaced(t *rapid.T, diags diag.Diagnostics) {
	for _, d := range diags {
		f := d.(schemacheck.Finding)
		if !slices.ContainsFunc(tr.mutations, func(m gen.Mutation) bool {
			return m.IsAt(f.Path().String()) || f.Rule() == schemacheck.RuleFramework && m.Mistake == gen.Default
		}) {
			t.Fatalf("a sound attribute is blamed: %v\n%v", d, tr)
		}
	}
}

func TestVerdictsAgreeWithTheFramework(t *testing.T) {
	counts := map[string]int{}
	Seeded(t, 1000, func(t *rapid.T) {
		tr := drawTrial(t)
		counts["schemas"]++
		if len(tr.mutations) == 0 {
			tr.judge(t)
		}
		together := schemacheck.ValidateProvider(t.Context(), tr.provider(gen.Plain, false))
		tr.expectPlaced(t, together)
		for _, m := range tr.mutations {
			alone, exception := schemaTrial{tr.root, []gen.Mutation{m}, tr.isData}.judge(t)
			counts["mutations"]++
			counts[exception]++
			for _, d := range alone {
				counts[string(d.(schemacheck.Finding).Rule())]++
			}
			if !alone.HasError() {
				continue
			}
			counts[string(m.Mistake)]++
			// Other rules keep off a type that is broken, so only these must all be named at once.
			if f := alone.Errors()[0].(schemacheck.Finding); isServing(f) && !slices.ContainsFunc(together, func(d diag.Diagnostic) bool {
				return d.(schemacheck.Finding).Path().Equal(f.Path())
			}) {
				t.Fatalf("%v is lost among the others: %v\n%v", Brief(alone), Brief(together), tr)
			}
		}
	})
	delete(counts, "")
	t.Log(counts)
	for _, m := range gen.Mistakes {
		if counts[string(m)] == 0 {
			t.Errorf("no %q mutation led to an error", m)
		}
	}
	for _, rule := range servingRules {
		if counts[string(rule)] == 0 {
			t.Errorf("no %q finding was given", rule)
		}
	}
}

var servingRules = []schemacheck.Rule{
	schemacheck.RuleMissingAttribute, schemacheck.RuleExtraAttribute, schemacheck.RuleTypeMismatch,
	schemacheck.RuleMissingType, schemacheck.RuleElementTypeMismatch, schemacheck.RuleDynamicInCollection,
}

func isServing(d diag.Diagnostic) bool {
	return slices.Contains(servingRules, d.(schemacheck.Finding).Rule())
}

package rules_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/gen"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

func messages(diags diag.Diagnostics) (texts []string) {
	for _, d := range diags {
		texts = append(texts, d.Severity().String()+": "+d.Detail())
	}
	return texts
}

func TestSpellingsGiveTheSameFindings(t *testing.T) {
	Seeded(t, 1000, func(t *rapid.T) {
		tr := drawTrial(t)
		want := messages(schemacheck.ValidateProvider(t.Context(), tr.provider(gen.Plain, false)))
		for _, spelling := range []gen.Spelling{gen.Pointer, gen.Embedded} {
			if got := messages(schemacheck.ValidateProvider(t.Context(), tr.provider(spelling, false))); !slices.Equal(got, want) {
				t.Fatalf("spelling %d gives\n%v\nand the plain one\n%v\n%v", spelling, got, want, tr)
			}
		}

		twice := func(One, two schema.Schema) []string {
			return messages(schemacheck.ValidateSchema(t.Context(), schema.Schema{Blocks: Blocks{
				"one": schema.SingleNestedBlock{Attributes: One.Attributes, Blocks: One.Blocks},
				"two": schema.SingleNestedBlock{Attributes: two.Attributes, Blocks: two.Blocks},
			}}))
		}
		shared, copied := gen.Schema(tr.root, tr.mutations, gen.Plain), gen.Schema(tr.root, tr.mutations, gen.Plain)
		if got, want := twice(shared, shared), twice(shared, copied); !slices.Equal(got, want) {
			t.Fatalf("a shared map gives\n%v\nand two maps\n%v\n%v", got, want, tr)
		}
	})
}

// The start-up check takes short cuts that the check in a test does not.
func TestServingGivesTheErrorsOfTheServingRules(t *testing.T) {
	Seeded(t, 1000, func(t *rapid.T) {
		tr := drawTrial(t)
		p := tr.provider(gen.Spelling(rapid.IntRange(0, 2).Draw(t, "spelling")), false)
		var want []string
		for _, d := range schemacheck.ValidateProvider(t.Context(), p).Errors() {
			if isServing(d) {
				want = append(want, d.Detail())
			}
		}
		resp, err := schemacheck.NewProtocol6(p)().GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, d := range resp.Diagnostics {
			if strings.Contains(d.Detail, "[schemacheck: ") {
				got = append(got, d.Detail)
			}
		}
		// Only a fault that the framework has itself reported may be left out.
		var theirs string
		for _, d := range resp.Diagnostics[:len(resp.Diagnostics)-len(got)] {
			theirs += d.Detail
		}
		want = slices.DeleteFunc(want, func(detail string) bool {
			repeats := strings.Contains(detail, "dynamic-in-collection]") && strings.Contains(theirs, "dynamic type") ||
				strings.Contains(detail, "missing-type]") && strings.Contains(theirs, "missing the CustomType or ElementType")
			return repeats && !slices.Contains(got, detail)
		})
		if !slices.Equal(got, want) {
			t.Fatalf("served with\n%v\nwant\n%v\n%v", got, want, tr)
		}
	})
}

func TestExplainOnlyExplainsEachFailureAndCausesNone(t *testing.T) {
	explained := 0
	Seeded(t, 500, func(t *rapid.T) {
		tr := drawTrial(t)
		tr.mutations = tr.mutations[:min(1, len(tr.mutations))]
		p := tr.provider(gen.Plain, true)
		faults := schemacheck.ValidateProvider(t.Context(), p).Errors()
		if len(faults) > 0 && faults[0].(schemacheck.Finding).Rule() == schemacheck.RuleDynamicInCollection && tr.mutations[0].InSetOrBlocks() {
			t.Skip("only the real programs can judge this schema")
		}
		before := tr.run(t.Context(), Bare(p))
		var logged bytes.Buffer
		after := tr.run(tflogtest.RootLogger(t.Context(), &logged), Release(p))
		if (before == nil) != (after == nil) {
			t.Fatalf("bare: %v\nwrapped: %v\n%v", before, after, tr)
		}
		starts := drive.Run(t.Context(), Bare(p), drive.Config{}, func(*drive.Session) {}) == nil
		if after != nil && starts && len(faults) == 1 && isServing(faults[0]) {
			shown := after.Error()
			for _, entry := range Must(tflogtest.MultilineJSONDecode(&logged)) {
				if text := fmt.Sprint(entry["@message"]); strings.HasPrefix(text, "panic: ") {
					shown += text
				}
			}
			if explained++; !strings.Contains(shown, faults[0].Detail()) {
				t.Fatalf("%v\nis not explained by %v\n%v", after, faults, tr)
			}
		}
	})
	if explained == 0 {
		t.Error("no failure was drawn")
	}
}

package schemacheck_test

import (
	"context"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	aschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	dschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	eschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	lschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/metaschema"
	pschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setdefault"
	sschema "github.com/hashicorp/terraform-plugin-framework/statestore/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/bench"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
)

func TestAFaultInEveryKindOfSchema(t *testing.T) {
	expect(t, schemacheck.ValidateProvider(t.Context(), fixture.Everywhere(whole, types.StringType)))

	p := fixture.Everywhere(lacking, nil)
	expect(t, schemacheck.ValidateProvider(t.Context(), p),
		"Error missing-attribute action examplecloud_thing outer.second",
		"Error missing-attribute data-source examplecloud_thing outer.second",
		"Error missing-attribute ephemeral-resource examplecloud_thing outer.second",
		"Error missing-attribute function thing outer.second",
		"Error missing-attribute function thing rest.second",
		"Error missing-attribute function thing return.second",
		"Error missing-attribute list-resource examplecloud_thing outer.second",
		"Error missing-attribute provider examplecloud outer.second",
		"Error missing-attribute provider-meta examplecloud outer.second",
		"Error missing-attribute resource examplecloud_thing outer.second",
		"Error missing-type resource examplecloud_thing identity outer",
		"Error missing-type resource examplecloud_thing identity-prior:0 outer",
		"Error missing-attribute resource examplecloud_thing move:0 outer.second",
		"Error missing-attribute resource examplecloud_thing prior:0 outer.second",
		"Error missing-attribute state-store examplecloud_thing outer.second",
	)
	// Three of those schemas are never served.
	if got := served(t.Context(), p); len(got) != 12 {
		t.Errorf("served with %d errors, want 12", len(got))
	}
}

func TestALoneSchemaTellsItsKind(t *testing.T) {
	faulty := pair(lacking)
	for want, s := range map[string]schemacheck.Schema{
		"provider":           pschema.Schema{Attributes: map[string]pschema.Attribute{"outer": faulty}},
		"provider-meta":      metaschema.Schema{Attributes: map[string]metaschema.Attribute{"outer": faulty}},
		"resource":           outer(faulty),
		"data-source":        dschema.Schema{Attributes: map[string]dschema.Attribute{"outer": faulty}},
		"ephemeral-resource": eschema.Schema{Attributes: map[string]eschema.Attribute{"outer": faulty}},
		"list-resource":      lschema.Schema{Attributes: map[string]lschema.Attribute{"outer": faulty}},
		"action":             aschema.Schema{Attributes: map[string]aschema.Attribute{"outer": faulty}},
		"state-store":        sschema.Schema{Attributes: map[string]sschema.Attribute{"outer": faulty}},
	} {
		expect(t, schemacheck.ValidateSchema(t.Context(), s), "Error missing-attribute "+want+" outer.second")
	}
	// Terraform also refuses any object in an identity.
	expect(t, schemacheck.ValidateSchema(t.Context(), identityschema.Schema{Attributes: map[string]identityschema.Attribute{"outer": faulty}}),
		"Error refused-schema resource identity outer", "Error missing-attribute resource identity outer.second")
}

func TestEveryNesting(t *testing.T) {
	leaves := pair(nil).Attributes
	object, block := schema.NestedAttributeObject{Attributes: leaves}, schema.NestedBlockObject{Attributes: leaves}
	customObject, customBlock := object, block
	customObject.CustomType, customBlock.CustomType = lacking, lacking
	s := schema.Schema{
		Attributes: attrs{
			"a_single":     pair(lacking),
			"b_list":       schema.ListNestedAttribute{Optional: true, CustomType: fixture.List(lacking), NestedObject: object},
			"c_set":        schema.SetNestedAttribute{Optional: true, CustomType: fixture.Set(lacking), NestedObject: object},
			"d_map":        schema.MapNestedAttribute{Optional: true, CustomType: fixture.Map(lacking), NestedObject: object},
			"e_element":    schema.MapNestedAttribute{Optional: true, NestedObject: customObject},
			"f_both":       schema.ListNestedAttribute{Optional: true, CustomType: fixture.List(lacking), NestedObject: customObject},
			"g_object":     schema.ObjectAttribute{Optional: true, CustomType: lacking, AttributeTypes: whole.AttrTypes},
			"h_plain_list": schema.ListAttribute{Optional: true, CustomType: fixture.List(lacking), ElementType: whole},
			"sound":        pair(whole),
		},
		Blocks: map[string]schema.Block{
			"i_single":  schema.SingleNestedBlock{CustomType: lacking, Attributes: leaves},
			"j_list":    schema.ListNestedBlock{CustomType: fixture.List(lacking), NestedObject: block},
			"k_set":     schema.SetNestedBlock{CustomType: fixture.Set(lacking), NestedObject: block},
			"l_element": schema.ListNestedBlock{NestedObject: customBlock},
		},
	}
	var want []string
	for _, name := range []string{"a_single", "b_list", "c_set", "d_map", "e_element", "f_both", "g_object", "h_plain_list", "i_single", "j_list", "k_set", "l_element"} {
		want = append(want, "Error missing-attribute resource "+name+".second")
	}
	want[7] = "Warning element-type-mismatch resource h_plain_list.second"
	first := schemacheck.ValidateSchema(t.Context(), s)
	expect(t, first, want...)
	for range 20 {
		if again := schemacheck.ValidateSchema(t.Context(), &s); !again.Equal(first) {
			t.Fatalf("another run gave %v", again)
		}
	}
}

func TestTheDefiningMessage(t *testing.T) {
	diags := schemacheck.ValidateProvider(t.Context(), testprovider.Faulty())
	expect(t, diags,
		"Error extra-attribute data-source examplecloud_regions regions.zone",
		"Error missing-attribute resource examplecloud_gateway rule.prefix",
		"Error missing-attribute resource examplecloud_thing nested_attr.attr_2",
		"Error type-mismatch resource examplecloud_widget settings.size",
	)
	page := string(must(os.ReadFile("../docs/modes.md")))
	expectIn(t, page, diags[2].Summary()+"\n\n"+diags[2].Detail())
	expect(t, schemacheck.ValidateProvider(t.Context(), testprovider.Fixed()))
}

// overriding has an empty embedded type, and tells its attributes only through
// TerraformType.
type overriding struct {
	fixture.ObjectType[fixture.Sound]
	real fixture.ObjectType[fixture.Sound]
}

func (o overriding) TerraformType(ctx context.Context) tftypes.Type { return o.real.TerraformType(ctx) }

func TestTerraformTypeIsTheJudge(t *testing.T) {
	if got := served(t.Context(), fixture.Of(fixture.Resource{Def: outer(pair(overriding{real: whole}))})); len(got) > 0 {
		t.Errorf("a type that overrides TerraformType gets %v", got[0])
	}
	got := served(t.Context(), fixture.Of(fixture.Resource{Def: outer(pair(overriding{real: lacking}))}))
	if len(got) != 1 || !strings.Contains(got[0].Detail, `"outer.second"`) {
		t.Errorf("got %v", got)
	}
}

type (
	embedsInterface struct{ schema.NestedAttribute }
	overridesType   struct{ schema.SingleNestedAttribute }
	embedsSchema    struct{ schema.Schema }
)

func (overridesType) GetType() attr.Type { return lacking }

func TestOtherSpellings(t *testing.T) {
	faulty := pair(lacking)
	for name, s := range map[string]schemacheck.Schema{
		"pointer":            outer(&faulty),
		"embedded interface": outer(embedsInterface{faulty}),
		"overridden GetType": outer(overridesType{pair(nil)}),
		"embedded schema":    embedsSchema{outer(faulty)},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, schemacheck.ValidateSchema(t.Context(), s), "Error missing-attribute resource outer.second")
		})
	}
}

func TestNothingIsChanged(t *testing.T) {
	build := func() provider.Provider {
		return fixture.Of(faultyResource("a"), fixture.Resource{Def: bench.Deep(5, true)})
	}
	p := build()
	schemacheck.ValidateProvider(t.Context(), p)
	if served(t.Context(), p); !reflect.DeepEqual(p, build()) {
		t.Error("the provider's schemas were changed")
	}
}

func TestFrameworkFindingsOfEveryKindAtOnce(t *testing.T) {
	p := fixture.Everywhere(whole, types.StringType)
	p.Def.Attributes["alias"] = optionalString
	for _, each := range p.Types {
		switch each := each.(type) {
		case fixture.Identified:
			each.Identity.Attributes["Upper"] = identityschema.StringAttribute{RequiredForImport: true}
		case fixture.DataSource:
			each.Def.Attributes["count"] = optionalString
		case fixture.Action:
			each.Def.Attributes["Upper"] = optionalString
		}
	}
	expect(t, schemacheck.ValidateProvider(t.Context(), p),
		"Error framework action examplecloud_thing",
		"Error framework data-source examplecloud_thing",
		"Error framework provider examplecloud",
		"Error framework resource examplecloud_thing identity",
	)
}

func TestABrokenTypeIsReportedOnceForEachSchema(t *testing.T) {
	broken := schema.StringAttribute{Optional: true, CustomType: fixture.StringType[fixture.InheritsEqual]{}}
	s := schema.Schema{Attributes: attrs{"b": broken, "c": broken, "d": schema.ListAttribute{Optional: true, ElementType: broken.CustomType}}}
	expect(t, schemacheck.ValidateProvider(t.Context(), fixture.Of(fixture.Resource{Name: "one", Def: s}, fixture.Resource{Name: "two", Def: s})),
		"Error type-contract resource one b", "Error type-contract resource two b")
}

// recorder is a TestingT.
type recorder struct{ errors, logs []string }

func (*recorder) Helper() {}
func (r *recorder) Errorf(format string, args ...any) {
	r.errors = append(r.errors, fmt.Sprintf(format, args...))
}
func (r *recorder) Logf(format string, args ...any) {
	r.logs = append(r.logs, fmt.Sprintf(format, args...))
}

type generic[T any] struct{ fixture.Resource }

func (*generic[T]) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = outer(pair(lacking))
}

func TestVerifyGivesTheLineOfTheSchemaMethod(t *testing.T) {
	var r recorder
	warned := fixture.Resource{Name: "warned", Def: schema.Schema{Version: 1}}
	schemacheck.Verify(&r, fixture.Of(&generic[int]{fixture.Resource{Name: "generic"}}, &fixture.Validating{Resource: faultyResource("promoted")}, warned))
	schemacheck.Verify(&r, testprovider.Faulty())
	if len(r.errors) != 6 || len(r.logs) != 3 {
		t.Fatalf("got %q and %q", r.errors, r.logs)
	}
	for _, text := range append(r.errors, r.logs[0]) {
		at := regexp.MustCompile(`^(.+):(\d+): (error|warning): `).FindStringSubmatch(text)
		if at == nil {
			t.Fatalf("no source in %s", text)
		}
		line := strings.Split(string(must(os.ReadFile(at[1]))), "\n")[must(strconv.Atoi(at[2]))-1]
		expectIn(t, line, ") Schema(")
	}
	expectIn(t, r.errors[0], "validate_test.go:")
	expectIn(t, r.logs[1], "2 errors, 1 warning.")
	if text := strings.Join(r.errors, ""); strings.Contains(text, "provider developers") {
		t.Errorf("the author is told to report it: %s", text)
	}
	at := schemacheck.ValidateProvider(t.Context(), testprovider.Faulty())[0].(schemacheck.Finding).Position()
	expectIn(t, r.errors[2], at.String()+": error")
}

func TestADefaultIsNeverPrinted(t *testing.T) {
	diags := schemacheck.ValidateSchema(t.Context(), outer(schema.SetAttribute{
		Optional: true, Computed: true, Sensitive: true, CustomType: fixture.Set(quoting{}),
		Default: setdefault.StaticValue(types.SetValueMust(types.StringType, []attr.Value{types.StringValue("hunter2")})),
	}))
	if text := fmt.Sprint(diags); !strings.Contains(text, "Not a Password") || strings.Contains(text, "hunter2") {
		t.Error(text)
	}
}

// quoting refuses every value, and quotes it.
type quoting struct {
	fixture.StringType[fixture.Sound]
}

func (quoting) Equal(o attr.Type) bool {
	return fixture.StringType[fixture.Sound]{}.Equal(o) || o == quoting{}
}

func (quoting) Validate(_ context.Context, v tftypes.Value, _ path.Path) diag.Diagnostics {
	return diag.Diagnostics{diag.NewErrorDiagnostic("Not a Password", v.String())}
}

package acctest_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	dschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

func bare(p provider.Provider) tfprotov6.ProviderServer { return providerserver.NewProtocol6(p)() }

func expectFailure(t *testing.T, what string, err error, text string) {
	t.Helper()
	if text == "" && err != nil {
		t.Errorf("%s fails: %v", what, err)
	} else if text != "" && (err == nil || !strings.Contains(err.Error(), text)) {
		t.Errorf("%s should fail with %q, and got: %v", what, text, err)
	}
}

// brief gives each finding as "error missing-attribute outer.second".
func brief(diags diag.Diagnostics) (lines []string) {
	for _, d := range diags {
		f := d.(schemacheck.Finding)
		lines = append(lines, strings.TrimSpace(fmt.Sprint(strings.ToLower(f.Severity().String()), " ", f.Rule(), " ", f.Path())))
	}
	return lines
}

// either returns the faulty value or the fixed one.
func either[T any](fault bool, faulty, fixed T) T {
	if fault {
		return faulty
	}
	return fixed
}

type (
	attrs  = map[string]schema.Attribute
	blocks = map[string]schema.Block
)

var optionalString = schema.StringAttribute{Optional: true}

func resourceOf(all attrs) fixture.Resource {
	return fixture.Resource{Def: schema.Schema{Attributes: all}}
}

// outer returns a resource whose one attribute is "outer".
func outer(a schema.Attribute) fixture.Resource { return resourceOf(attrs{"outer": a}) }

// dataOf returns r as a data source. The framework takes any kind's attributes.
func dataOf(r fixture.Resource) fixture.DataSource {
	d := fixture.DataSource{Usage: r.Usage, Def: dschema.Schema{Attributes: map[string]dschema.Attribute{}, Blocks: map[string]dschema.Block{}}}
	for name, a := range r.Def.Attributes {
		d.Def.Attributes[name] = a
	}
	for name, b := range r.Def.Blocks {
		d.Def.Blocks[name] = b
	}
	return d
}

func object(members fixture.Attrs) types.ObjectType { return types.ObjectType{AttrTypes: members} }

func stringTypes(names ...string) fixture.Attrs {
	members := fixture.Attrs{}
	for _, name := range names {
		members[name] = types.StringType
	}
	return members
}

func pair() attrs { return attrs{"first": optionalString, "second": optionalString} }

// pairTypes returns the types of pair, less "second" if there is a fault.
func pairTypes(fault bool) fixture.Attrs {
	return either(fault, stringTypes("first"), stringTypes("first", "second"))
}

// holding returns an optional object of one attribute, "child", whose custom
// type gives it the type t.
func holding(child schema.Attribute, t attr.Type) schema.SingleNestedAttribute {
	return schema.SingleNestedAttribute{Optional: true, CustomType: fixture.Object(fixture.Attrs{"child": t}), Attributes: attrs{"child": child}}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// seeded runs a property with a fixed seed and the given number of checks.
// -rapid.seed and -rapid.checks override them.
func seeded(t *testing.T, checks int, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); !slices.ContainsFunc(os.Args, func(arg string) bool { return strings.HasPrefix(arg, "-"+name) }) {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

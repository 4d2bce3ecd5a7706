package schemacheck_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

type attrs = map[string]schema.Attribute

var optionalString = schema.StringAttribute{Optional: true}

// members returns the attribute types of an object of strings.
func members(names ...string) fixture.Attrs {
	all := fixture.Attrs{}
	for _, name := range names {
		all[name] = types.StringType
	}
	return all
}

// pair returns an object of "first" and "second" with the given custom type.
func pair(ct basetypes.ObjectTypable) schema.SingleNestedAttribute {
	return schema.SingleNestedAttribute{Optional: true, CustomType: ct, Attributes: attrs{"first": optionalString, "second": optionalString}}
}

var (
	lacking = fixture.Object(members("first"))
	whole   = fixture.Object(members("first", "second"))
)

func outer(a schema.Attribute) schema.Schema { return schema.Schema{Attributes: attrs{"outer": a}} }

func faultyResource(name string) fixture.Resource {
	return fixture.Resource{Name: name, Def: outer(pair(lacking))}
}

// brief gives each finding on a line, leaving out the fields that are empty.
func brief(diags diag.Diagnostics) (lines []string) {
	for _, d := range diags {
		f := d.(schemacheck.Finding)
		lines = append(lines, strings.Join(strings.Fields(fmt.Sprintln(f.Severity(), f.Rule(), f.Kind(), f.Name(), f.Schema(), f.Path())), " "))
	}
	return lines
}

func expect(t *testing.T, diags diag.Diagnostics, want ...string) {
	t.Helper()
	if got := brief(diags); !slices.Equal(got, want) {
		t.Fatalf("got\n  %s\nwant\n  %s\n%.3000v", strings.Join(got, "\n  "), strings.Join(want, "\n  "), fmt.Sprint(diags))
	}
}

func expectIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// served returns the diagnostics of a wrapped server's GetProviderSchema.
func served(ctx context.Context, p provider.Provider, opts ...schemacheck.ServeOption) []*tfprotov6.Diagnostic {
	return must(schemacheck.NewProtocol6(p, opts...)().GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})).Diagnostics
}

package schemacheck_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider/xtypes"
)

func ExampleValidateProvider() {
	for _, d := range schemacheck.ValidateProvider(context.Background(), testprovider.Faulty()) {
		f := d.(schemacheck.Finding)
		fmt.Println(f.Name(), f.Path(), f.Rule())
	}
	// Output:
	// examplecloud_regions regions.zone extra-attribute
	// examplecloud_gateway rule.prefix missing-attribute
	// examplecloud_thing nested_attr.attr_2 missing-attribute
	// examplecloud_widget settings.size type-mismatch
}

func ExampleValidateSchema() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"nested_attr": schema.SingleNestedAttribute{
			Required: true,
			CustomType: xtypes.CustomObjectType{ObjectType: types.ObjectType{
				AttrTypes: map[string]attr.Type{"attr_1": types.StringType},
			}},
			Attributes: map[string]schema.Attribute{
				"attr_1": schema.StringAttribute{Required: true},
				"attr_2": schema.StringAttribute{Required: true},
			},
		},
	}}
	fmt.Println(schemacheck.ValidateSchema(context.Background(), s)[0].Detail())
	// Output:
	// The resource declares "nested_attr.attr_2", but the CustomType of "nested_attr" does not have it.
	//
	//   declared:    "attr_2": types.StringType
	//   custom type: xtypes.CustomObjectType, with attr_1
	//
	// Any value for "nested_attr" fails with "Unable to Convert Configuration".
	// Add "attr_2": types.StringType to the custom type's attribute types, or remove the attribute from the schema.
	//
	// This is a bug in the provider, not in the configuration. Report it to the provider developers. [schemacheck: missing-attribute]
}

func ExampleValidateModel() {
	type model struct {
		ID   string       `tfsdk:"id"`
		Name types.String `tfsdk:"nmae"`
	}
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true},
		"name": schema.StringAttribute{Required: true},
	}}
	for _, d := range schemacheck.ValidateModel(context.Background(), s, model{}) {
		fmt.Printf("%s: %s\n", d.(schemacheck.Finding).Path(), d.Summary())
	}
	// Output:
	// id: Model Field Cannot Be Unknown
	// name: Model Field Matches No Attribute
}

// printer stands in for a *testing.T, and prints the first line of each failure.
type printer struct{}

func (printer) Helper()             {}
func (printer) Logf(string, ...any) {}
func (printer) Errorf(format string, args ...any) {
	summary, _, _ := strings.Cut(fmt.Sprintf(format, args...), "\n")
	_, summary, _ = strings.Cut(summary, ": ") // Leave out the file and line.
	fmt.Println(summary)
}

func ExampleVerify() {
	var t printer
	schemacheck.Verify(t, testprovider.Faulty(), schemacheck.WithIgnore(schemacheck.Ignore{
		Rule:   schemacheck.RuleMissingAttribute,
		Kind:   schemacheck.KindResource,
		Reason: "fixed in the next major version",
	}))
	// Output:
	// error: Custom Type Has an Undeclared Attribute [schemacheck: extra-attribute]
	// error: Custom Type Does Not Match the Schema [schemacheck: type-mismatch]
}

func ExampleNewProtocol6WithError() {
	_, err := schemacheck.NewProtocol6WithError(testprovider.Faulty())()
	fmt.Println("faulty provider is stopped:", err != nil)
	_, err = schemacheck.NewProtocol6WithError(testprovider.Fixed())()
	fmt.Println("fixed provider is stopped:", err != nil)
	// Output:
	// faulty provider is stopped: true
	// fixed provider is stopped: false
}

func ExampleServe() {
	opts := providerserver.ServeOpts{Address: "example.com/example/examplecloud"}
	err := schemacheck.Serve(context.Background(), testprovider.Fixed, opts, schemacheck.WithExplainOnly(), schemacheck.WithResponseGuard())
	if err != nil {
		log.Fatal(err)
	}
}

// Command demo makes the calls of "terraform validate" to the faulty
// examplecloud provider, bare and then wrapped, and prints what comes back.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
)

const config = `{"id": null, "nested_attr": {"attr_1": "one", "attr_2": "two"}}`

func main() {
	fmt.Printf("Validating examplecloud_thing with %s\n", config)
	show("Without schemacheck", providerserver.NewProtocol6(testprovider.Faulty())())
	show("With schemacheck", schemacheck.NewProtocol6(testprovider.Faulty())())
}

func show(title string, s tfprotov6.ProviderServer) {
	diags, err := validate(context.Background(), s)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("\n===== %s =====\n", title)
	for _, d := range diags {
		fmt.Printf("\nError: %s\n\n%s\n", d.Summary, d.Detail)
	}
}

func validate(ctx context.Context, s tfprotov6.ProviderServer) ([]*tfprotov6.Diagnostic, error) {
	schemas, err := s.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		return nil, err
	}
	if len(schemas.Diagnostics) > 0 {
		return schemas.Diagnostics, nil
	}
	// Terraform encodes a configuration with the schema that it was told.
	served := schemas.ResourceSchemas["examplecloud_thing"].ValueType()
	value, err := tfprotov6.DynamicValue{JSON: []byte(config)}.Unmarshal(served)
	if err != nil {
		return nil, err
	}
	encoded, err := tfprotov6.NewDynamicValue(served, value)
	if err != nil {
		return nil, err
	}
	resp, err := s.ValidateResourceConfig(ctx, &tfprotov6.ValidateResourceConfigRequest{TypeName: "examplecloud_thing", Config: &encoded})
	if err != nil {
		return nil, err
	}
	return resp.Diagnostics, nil
}

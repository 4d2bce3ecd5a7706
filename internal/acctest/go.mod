module github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/acctest

go 1.25.0

replace github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck => ../..

require (
	github.com/hashicorp/terraform-plugin-framework-jsontypes v0.2.0
	github.com/hashicorp/terraform-plugin-framework-timeouts v0.7.0
	github.com/hashicorp/terraform-plugin-framework-timetypes v0.5.0
	github.com/hashicorp/terraform-plugin-framework-validators v0.19.0
	github.com/hashicorp/terraform-plugin-mux v0.23.1
	github.com/hashicorp/terraform-plugin-sdk/v2 v2.40.0
	github.com/hashicorp/terraform-plugin-testing v1.15.0
	github.com/zclconf/go-cty v1.18.1
	pgregory.net/rapid v1.3.0
)

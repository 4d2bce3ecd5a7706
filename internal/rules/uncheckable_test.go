package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func init() {
	prove([]verdict{
		{
			name: "Schema method panics", want: "error uncheckable", fails: "no region set",
			build: func(fault bool) any {
				return fixture.Resource{OnSchema: Either(fault, func(*resource.SchemaResponse) { panic("no region set") }, nil)}
			},
		},
	})
}

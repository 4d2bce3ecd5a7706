package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework/function"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func init() {
	prove([]verdict{
		{
			name: "reserved name", want: "error framework", fails: "Reserved Root Attribute/Block Name",
			build: func(fault bool) any { return ResourceOf(Attrs{Either(fault, "count", "size"): OptionalString}) },
		},
		{
			name: "invalid name", want: "error framework", fails: "Invalid Attribute/Block Name",
			build: func(fault bool) any { return DataOf(ResourceOf(Attrs{Either(fault, "Size", "size"): OptionalString})) },
		},
		{
			name: "two resources share a name", want: "error framework", fails: "Duplicate Resource Type Defined", unquoted: true,
			build: func(fault bool) any {
				return fixture.Of(Outer(OptionalString), fixture.Validating{Resource: fixture.Resource{Name: Either(fault, fixture.Thing, "examplecloud_other")}})
			},
		},
		{
			name: "list resource has no resource", want: "error framework", fails: "ListResource Type Defined without a Matching Managed Resource Type",
			use: func(*drive.Session) {},
			build: func(fault bool) any {
				return fixture.Of(fixture.Lister{}, identified(fixture.Resource{Name: Either(fault, "examplecloud_other", fixture.Thing)}))
			},
		},
		{
			name: "resource has no name", want: "error framework", fails: "Type Name Missing",
			build: func(fault bool) any { return Either[any](fault, unnamed{}, fixture.Resource{}) },
		},
		{
			name: "function has no return", want: "error framework", fails: "Invalid Function Definition", use: drive.Call,
			build: func(fault bool) any {
				return fixture.Function{Result: "a", Def: function.Definition{Return: Either[function.Return](fault, nil, function.StringReturn{})}}
			},
		},
	})
}

func init() {
	prove([]verdict{{
		name: "the only resource is listed twice", want: "error framework", fails: "Duplicate Resource Type Defined", unquoted: true,
		build: func(fault bool) any {
			return Either(fault, fixture.Of(fixture.Resource{}, fixture.Resource{}), fixture.Of(fixture.Resource{}))
		},
	}})
}

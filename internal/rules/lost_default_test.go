package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"

	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func allowByDefault(others Attrs) schema.NestedAttributeObject {
	others["action"] = schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("allow")}
	return schema.NestedAttributeObject{Attributes: others}
}

var denying = thing(`outer = [{ action = "deny" }]`)

func init() {
	prove([]verdict{
		{
			name: "default in a set, beside a computed attribute", want: "error lost-default outer.action", fails: `"allow"`, unquoted: true, hcl: denying, next: denying,
			build: func(fault bool) any {
				element := allowByDefault(Attrs{"id": schema.StringAttribute{Computed: true}})
				return Outer(Either[schema.Attribute](fault, schema.SetNestedAttribute{Optional: true, NestedObject: element}, schema.ListNestedAttribute{Optional: true, NestedObject: element}))
			},
		},
		{
			name: "two defaults in a set", want: "error lost-default outer.action; error lost-default outer.zone", fails: `"allow"`, unquoted: true, hcl: denying, next: denying,
			build: func(fault bool) any {
				element := allowByDefault(Attrs{"zone": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("east")}})
				return Outer(Either[schema.Attribute](fault, schema.SetNestedAttribute{Optional: true, NestedObject: element}, schema.ListNestedAttribute{Optional: true, NestedObject: element}))
			},
		},
		{
			name: "lone default in a set", fails: `"allow"`, hcl: denying, next: denying,
			build: func(bool) any {
				return Outer(schema.SetNestedAttribute{Optional: true, NestedObject: allowByDefault(Attrs{"name": OptionalString})})
			},
		},
		{
			name: "object's default is lost to a computed child", want: "warning lost-default outer", fails: "(known after apply)", hcl: "# Nothing yet.", next: thing(""),
			build: func(fault bool) any {
				return Outer(schema.SingleNestedAttribute{
					Optional: true, Computed: true, Attributes: Attrs{"mode": schema.StringAttribute{Optional: true, Computed: fault}},
					Default: objectdefault.StaticValue(types.ObjectValueMust(StringTypes("mode"), map[string]attr.Value{"mode": types.StringValue("fast")})),
				})
			},
		},
	})
}

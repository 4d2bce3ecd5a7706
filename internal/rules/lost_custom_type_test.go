package rules_test

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func init() {
	prove([]verdict{
		{
			name: "semantic equality is lost", want: "warning lost-custom-type outer.doc_json", fails: "Provider produced inconsistent result after apply",
			build: func(fault bool) any {
				r := Outer(schema.SingleNestedAttribute{
					Optional: true, Attributes: Attrs{"doc_json": schema.StringAttribute{Optional: true, CustomType: jsontypes.NormalizedType{}}},
					CustomType: fixture.Object(fixture.Attrs{"doc_json": Either[attr.Type](fault, types.StringType, jsontypes.NormalizedType{})}),
				})
				r.Remote = func(s string) string { return strings.ReplaceAll(s, " ", "") }
				return r
			},
		},
		{
			name: "validation is skipped", want: "warning lost-custom-type outer.child", use: drive.Validate, passesWrongly: "Invalid RFC3339 String Value",
			build: func(fault bool) any {
				return Outer(Holding(schema.StringAttribute{Optional: true, CustomType: Either[basetypes.StringTypable](fault, nil, timetypes.RFC3339Type{})}, timetypes.RFC3339Type{}))
			},
		},
	})
}

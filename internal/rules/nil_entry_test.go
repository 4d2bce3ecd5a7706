package rules_test

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

const nilPanic = "invalid memory address or nil pointer dereference"

func init() {
	prove([]verdict{
		{
			name: "nil validator", want: "error nil-entry outer", fails: nilPanic,
			build: func(fault bool) any {
				return Outer(schema.StringAttribute{Optional: true, Validators: Either(fault, []validator.String{nil}, nil)})
			},
		},
		{
			name: "nil validator inside All", want: "error nil-entry outer", fails: nilPanic,
			build: func(fault bool) any {
				return Outer(schema.StringAttribute{Optional: true, Validators: []validator.String{stringvalidator.All(Either[validator.String](fault, nil, stringvalidator.LengthAtLeast(0)))}})
			},
		},
		{
			name: "nil plan modifier", want: "error nil-entry outer", fails: nilPanic,
			build: func(fault bool) any {
				return Outer(schema.StringAttribute{Optional: true, PlanModifiers: Either(fault, []planmodifier.String{nil}, nil)})
			},
		},
		{
			name: "nil config validator", want: "error nil-entry", fails: nilPanic,
			build: func(fault bool) any {
				return fixture.Resource{Validators: Either(fault, []resource.ConfigValidator{nil}, nil)}
			},
		},
		{
			name: "nil state mover", want: "error nil-entry", fails: nilPanic, use: drive.Move(`{}`, ""),
			build: func(fault bool) any {
				r := Outer(OptionalString)
				r.Movers = []resource.StateMover{{StateMover: Either(fault, nil, func(ctx context.Context, _ resource.MoveStateRequest, resp *resource.MoveStateResponse) {
					resp.Diagnostics = resp.TargetState.Set(ctx, One[string]{Outer: "a"})
				})}}
				return r
			},
		},
	})
}

package rules_test

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func init() {
	prove([]verdict{
		{
			name: "custom type lacks an attribute", want: "error missing-attribute outer.second", fails: CannotConvert,
			build: func(fault bool) any { return Outer(PairObject(PairTypes(fault))) },
		},
		{
			name: "custom type misspells an attribute", want: "error missing-attribute outer.second", fails: CannotConvert,
			build: func(fault bool) any { return Outer(PairObject(StringTypes("first", Either(fault, "secnd", "second")))) },
		},
		{
			name: "block's custom type lacks a block", want: "error missing-attribute rule.match", fails: CannotConvert,
			build: func(fault bool) any {
				members := PairTypes(false)
				if !fault {
					members["match"] = Object(PairTypes(false))
				}
				return fixture.Resource{Def: schema.Schema{Blocks: Blocks{"rule": schema.SetNestedBlock{
					CustomType:   fixture.Set(Object(members)),
					NestedObject: schema.NestedBlockObject{Attributes: Pair(), Blocks: Blocks{"match": schema.SingleNestedBlock{Attributes: Pair()}}},
				}}}}
			},
		},
		{
			name: "two custom types repeat a fault", want: "error missing-attribute outer.child.second", fails: CannotConvert,
			build: func(fault bool) any {
				return Outer(Holding(PairObject(PairTypes(fault)), fixture.Generated(PairTypes(fault))))
			},
		},
		{
			name: "only NestedObject's custom type is wrong", want: "error missing-attribute outer.second", fails: "Unable to Convert Attribute Path",
			build: func(fault bool) any {
				return Outer(schema.SetNestedAttribute{
					Optional: true, CustomType: fixture.Set(fixture.Object(PairTypes(false))),
					NestedObject: schema.NestedAttributeObject{CustomType: fixture.Object(PairTypes(fault)), Attributes: Pair()},
				})
			},
		},
		{
			name: "object attribute's custom type lacks an attribute", want: "error missing-attribute outer.second", fails: "Resource postcondition failed", unquoted: true,
			hcl: `resource "examplecloud_thing" "a" {
  outer = { first = "1", second = "2" }
  lifecycle {
    postcondition {
      condition     = contains(keys(self.outer), "second")
      error_message = "The value is gone."
    }
  }
}`,
			build: func(fault bool) any {
				return Outer(schema.ObjectAttribute{Optional: true, AttributeTypes: PairTypes(false), CustomType: fixture.Object(PairTypes(fault))})
			},
		},
		{
			name: "object attribute's slip, which the type around it lacks", want: "error missing-attribute outer.child.second", fails: CannotConvert,
			build: func(fault bool) any {
				child := schema.ObjectAttribute{Optional: true, AttributeTypes: PairTypes(false), CustomType: fixture.Object(StringTypes("first", second(fault)))}
				return Outer(Holding(child, Object(PairTypes(false))))
			},
		},
		{
			name: "type tells its attributes only through TerraformType", want: "error missing-attribute outer.second", fails: CannotConvert,
			model: func(bool) any { return One[opaqueValue]{} },
			build: func(fault bool) any {
				r := Outer(schema.SingleNestedAttribute{Optional: true, Attributes: Pair(), CustomType: opaqueType{members: PairTypes(fault)}})
				r.Model = One[opaqueValue]{}
				return r
			},
		},
		{
			name: "computed object attribute's custom type lacks an attribute", want: "warning missing-attribute outer.second",
			build: func(fault bool) any {
				return Outer(schema.ObjectAttribute{Computed: true, AttributeTypes: PairTypes(false), CustomType: fixture.Object(PairTypes(fault))})
			},
		},
		{
			name: "prior schema for the current version is never used", want: "warning missing-upgrader", use: drive.Upgrade(1, OldPair, OldPair),
			build: func(fault bool) any {
				r := upgrading(PairTypes(false))
				if fault {
					r.Upgraders[1] = upgrading(PairTypes(true)).Upgraders[0]
				}
				return r
			},
		},
		{
			name: "prior schema's custom type lacks an attribute", want: "error missing-attribute outer.second", fails: "silently lost", use: drive.Upgrade(0, OldPair, OldPair),
			build: func(fault bool) any { return upgrading(PairTypes(fault)) },
		},
		{
			name: "prior object attribute's custom type lacks an attribute", want: "error missing-attribute outer.second", fails: "silently lost", use: drive.Upgrade(0, OldPair, OldPair),
			build: func(fault bool) any {
				r := upgrading(PairTypes(false))
				r.Upgraders[0].PriorSchema.Attributes["outer"] = schema.ObjectAttribute{Computed: true, AttributeTypes: PairTypes(false), CustomType: fixture.Object(PairTypes(fault))}
				return r
			},
		},
		{
			name: "move source's custom type lacks an attribute", want: "error missing-attribute outer.second", fails: "silently lost", use: drive.Move(OldPair, OldPair),
			build: func(fault bool) any {
				r, source := Outer(PairObject(PairTypes(false))), Outer(PairObject(PairTypes(fault))).Def
				r.Movers = []resource.StateMover{{SourceSchema: &source, StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
					resp.Diagnostics = CopyPair(ctx, req.SourceState, &resp.TargetState)
				}}}
				return r
			},
		},
	})
}

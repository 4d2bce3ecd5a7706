package schema_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live/check"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

// Each of these types overrides a method that tells of its members.
type (
	ownAttributes struct {
		fixture.ObjectType[fixture.Sound]
		told fixture.Attrs
	}
	ownTerraform struct{ ownAttributes }
	ownElement   struct {
		fixture.ListType[fixture.Sound]
		told attr.Type
	}
)

func (t ownAttributes) AttributeTypes() map[string]attr.Type { return t.told }
func (t ownElement) ElementType() attr.Type                  { return t.told }
func (t ownTerraform) TerraformType(ctx context.Context) tftypes.Type {
	return Object(t.told).TerraformType(ctx)
}

func TestTheScreenChangesNoFinding(t *testing.T) {
	outcomes := map[bool]int{}
	Seeded(t, 2000, func(t *rapid.T) {
		members := func() fixture.Attrs {
			return rapid.SampledFrom([]fixture.Attrs{
				PairTypes(false), PairTypes(false), PairTypes(true), nil, {"first": types.StringType, "second": types.BoolType},
			}).Draw(t, "members")
		}
		own := ownAttributes{fixture.Object(members()), members()}
		custom := rapid.SampledFrom([]basetypes.ObjectTypable{own.ObjectType, own, &own, ownTerraform{own}, &ownTerraform{own}, struct{ ownTerraform }{ownTerraform{own}}}).Draw(t, "type")
		element := schema.NestedAttributeObject{Attributes: Pair()}
		p := fixture.Of(Outer(rapid.SampledFrom([]schema.Attribute{
			schema.SingleNestedAttribute{Optional: true, Attributes: Pair(), CustomType: custom},
			schema.ObjectAttribute{Optional: true, AttributeTypes: PairTypes(false), CustomType: custom},
			schema.ListNestedAttribute{Optional: true, NestedObject: element, CustomType: fixture.List(custom)},
			schema.ListNestedAttribute{Optional: true, NestedObject: element, CustomType: ownElement{fixture.List(custom), Object(members())}},
		}).Draw(t, "attribute")))
		run := func(thorough bool) string {
			return fmt.Sprint(Must(check.Serving(t.Context(), inventory.New(t.Context(), p), inventory.Kinds(), thorough)))
		}
		screened, thorough := run(false), run(true)
		if outcomes[thorough == "[]"]++; screened != thorough {
			t.Fatalf("screened: %s\nthorough: %s", screened, thorough)
		}
	})
	if len(outcomes) < 2 {
		t.Error("both sound and faulty types must be drawn")
	}
}

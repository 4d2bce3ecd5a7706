package tree

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

func init() {
	families[Int32] = newFamily[basetypes.Int32ValuableWithSemanticEquals](
		basetypes.Int32Type{}, basetypes.Int32Typable.ValueFromInt32, basetypes.Int32Valuable.ToInt32Value,
		listOf(hasInt32Validators.Int32Validators),
		listOf(hasInt32PlanModifiers.Int32PlanModifiers),
		defaultOf(hasInt32DefaultValue.Int32DefaultValue, defaults.Int32.DefaultInt32),
	)
	families[Float32] = newFamily[basetypes.Float32ValuableWithSemanticEquals](
		basetypes.Float32Type{}, basetypes.Float32Typable.ValueFromFloat32, basetypes.Float32Valuable.ToFloat32Value,
		listOf(hasFloat32Validators.Float32Validators),
		listOf(hasFloat32PlanModifiers.Float32PlanModifiers),
		defaultOf(hasFloat32DefaultValue.Float32DefaultValue, defaults.Float32.DefaultFloat32),
	)
}

// The framework finds these methods by type assertion.
type (
	hasInt32Validators      interface{ Int32Validators() []validator.Int32 }
	hasInt32PlanModifiers   interface{ Int32PlanModifiers() []planmodifier.Int32 }
	hasInt32DefaultValue    interface{ Int32DefaultValue() defaults.Int32 }
	hasFloat32Validators    interface{ Float32Validators() []validator.Float32 }
	hasFloat32PlanModifiers interface{ Float32PlanModifiers() []planmodifier.Float32 }
	hasFloat32DefaultValue  interface{ Float32DefaultValue() defaults.Float32 }
)

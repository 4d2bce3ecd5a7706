package trace

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// shapeByTypeArgument returns the type of a generic custom value such as Object[T], where a place
// has Object[U], and U's fields are that place's attributes. It has T's, of types that we do not know.
// For any other Go type it is nil.
func (t *Tracer) shapeByTypeArgument(typ types.Type, place *tree.Node) *tree.Node {
	given, ok := types.Unalias(typ).(*types.Named)
	if !ok || given.TypeArgs().Len() != 1 || !place.IsCustom() {
		return nil
	}
	wanted, ok := t.program.Type(place.GoValue().ID).(*types.Named)
	if !ok || wanted.Origin() != given.Origin() || types.Identical(wanted, given) {
		return nil
	}
	object, own := cmp.Or(place.Elem(), place), t.objectOfModel(given.TypeArgs().At(0))
	if theirs := t.objectOfModel(wanted.TypeArgs().At(0)); own == nil || theirs == nil || !slices.Equal(theirs.Names(), object.Names()) {
		return nil
	} else if object != place {
		return newShape(place.Kind, *own)
	}
	return own
}

// objectOfModel returns an object with the attributes of a tagged struct, or nil for another type.
func (t *Tracer) objectOfModel(model types.Type) *tree.Node {
	if _, isStruct := model.Underlying().(*types.Struct); !isStruct {
		return nil
	}
	var members []tree.Node
	for _, f := range t.modelFields(model) {
		members = append(members, copyOf(nil, f.Attribute))
	}
	return newShape(tree.Object, members...)
}

package trace

import (
	"go/types"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
)

// modelFields returns the fields of a struct that stand for attributes. The model
// rules report the others.
func (t *Tracer) modelFields(typ types.Type) []gotype.Tagged {
	view := t.program.View(typ)
	fields, known := t.fieldsOfModels[view]
	if !known {
		fields = slices.DeleteFunc(gotype.TaggedFields(view, t.code.Framework.PromotesEmbedded()), func(f gotype.Tagged) bool { return f.Fault != gotype.NoTagFault })
		t.fieldsOfModels[view] = fields
	}
	return fields
}

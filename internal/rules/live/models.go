package live

import (
	"context"
	"fmt"
	"reflect"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
)

// CheckModels runs the model rules on the named models.
func (s *Subject) CheckModels(ctx context.Context) {
	for _, f := range s.namedModels(ctx) {
		if model.IsRule(f.Rule) {
			s.report(f)
		}
	}
}

// namedModels returns the findings of all the model rules on the models that a
// test names for s.
func (s *Subject) namedModels(ctx context.Context) (found []finding.Finding) {
	for _, given := range s.Models {
		t := gotype.Reflected(reflect.TypeOf(given))
		// Get and Set take the model by pointer or by value.
		for range model.MaxPointers {
			if t != nil && t.Kind() == reflect.Pointer {
				t = t.Elem()
			}
		}
		if t == nil || t.Kind() != reflect.Struct || s.Owner.Kind == finding.Function {
			found = append(found, notAModel(s.Owner, gotype.RefOf(given)))
		} else {
			found = append(found, model.Whole(s.Snapshot(ctx), t)...)
		}
	}
	return found
}

// notAModel words a model that is nil or no struct, or is given for a function.
func notAModel(o finding.Owner, given gotype.Ref) finding.Finding {
	m := finding.Message{
		Case:    "not-a-model",
		Summary: "Model Is Not a Struct",
		Problem: fmt.Sprintf("%s was given %s as its model.", say.Subject(o), say.GoName(given)),
		Fix:     "Pass the struct that Get and Set are called with, or a pointer to one.",
		Closing: "This is a mistake in the test.",
	}
	if o.Kind == finding.Function {
		m.Summary, m.Fix = "Function Has No Model", "Remove the model: a function reads its arguments one by one."
	}
	return m.Finding(o, model.ModelType, nil, finding.Error)
}

package inventory

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// Schema is one schema of a type.
type Schema struct {
	finding.Owner
	// Impl is the type's Impl, or nil for a lone schema.
	Impl any
	// Method is the name of the method of Impl that gives the schema.
	Method string
	// Value is a framework schema or a function.Definition.
	Value any
	// Err says why there is no Value.
	Err error
}

// ErrReturned marks a schema whose method gave error diagnostics.
var ErrReturned = errors.New("returned errors")

// Main returns the schema that describes the type itself.
func (t Type) Main(ctx context.Context) Schema {
	return t.describe(ctx, "", &entryOf(t.Kind).describer)
}

// Identity returns a resource's identity schema, if it has one.
func (t Type) Identity(ctx context.Context) (Schema, bool) {
	if t.Kind != finding.Resource || identityEntry.describes == nil || !identityEntry.describes(t.Impl) {
		return Schema{}, false
	}
	return t.describe(ctx, finding.Identity, &identityEntry.describer), true
}

func (t Type) describe(ctx context.Context, label string, d *describer) Schema {
	s := Schema{Owner: finding.Owner{Kind: t.Kind, Name: t.Name, Schema: label}, Impl: t.Impl, Method: d.schemaMethod}
	var diags diag.Diagnostics
	if err := safe.Call(func() { s.Value, diags = d.schema(ctx, t.Impl) }); err != nil {
		s.Err = fmt.Errorf("the %s method of %T ended in a %w", s.Method, t.Impl, err)
	} else if diags.HasError() {
		var texts []string
		for _, d := range diags.Errors() {
			texts = append(texts, d.Summary()+": "+d.Detail())
		}
		s.Err = fmt.Errorf("the %s method of %T %w: %s", s.Method, t.Impl, ErrReturned, strings.Join(texts, "; "))
	}
	return s
}

// describer is the part of a kindEntry that asks a type for its schema.
type describer struct {
	schemaMethod string
	schemaType   reflect.Type
	describes    func(impl any) bool
	schema       func(ctx context.Context, impl any) (any, diag.Diagnostics)
}

func describedBy[T, Req, Resp, S any](name string, method func(T, context.Context, Req, *Resp), result func(*Resp) (S, diag.Diagnostics)) describer {
	return describer{
		schemaMethod: name,
		schemaType:   reflect.TypeFor[S](),
		describes:    func(impl any) bool { _, ok := impl.(T); return ok },
		schema: func(ctx context.Context, impl any) (any, diag.Diagnostics) {
			var req Req
			resp := new(Resp)
			method(impl.(T), ctx, req, resp)
			return result(resp)
		},
	}
}

func validatedBy[T any, V validator.Describer](method func(T, context.Context) []V) func(context.Context, any) []validator.Describer {
	return func(ctx context.Context, impl any) (all []validator.Describer) {
		if t, ok := impl.(T); ok {
			for _, v := range method(t, ctx) {
				all = append(all, v)
			}
		}
		return all
	}
}

// ConfigValidators returns the validators of the whole of a main schema.
func (s Schema) ConfigValidators(ctx context.Context) ([]validator.Describer, error) {
	validators := entryOf(s.Kind).validators
	if s.Schema != "" || validators == nil {
		return nil, nil
	}
	all, err := safe.Get(func() []validator.Describer { return validators(ctx, s.Impl) })
	if err != nil {
		err = fmt.Errorf("the ConfigValidators method of %T ended in a %w", s.Impl, err)
	}
	return all, err
}

// Version returns the version of a schema, or 0.
func (s Schema) Version() int64 {
	if v, ok := s.Value.(interface{ GetVersion() int64 }); ok {
		version, _ := safe.Get(func() int64 { return v.GetVersion() })
		return version
	}
	return 0
}

// SeesUnknowns reports whether the owner has a method that is given the
// configuration or plan while parts of it may be unknown.
func (s Schema) SeesUnknowns() bool {
	return s.Schema == "" && s.Impl != nil && slices.ContainsFunc(entryOf(s.Kind).seesUnknowns, reflect.TypeOf(s.Impl).Implements)
}

package gotype

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// Reflected returns the view of t, or nil.
func Reflected(t reflect.Type) Type {
	if t == nil {
		return nil
	}
	return reflected{t}
}

// RefOf names the type of v. A value's own String method may panic or print a
// whole tree, so it is never called.
func RefOf(v any) Ref {
	if v == nil {
		return Ref{Name: "nil"}
	}
	return reflected{reflect.TypeOf(v)}.Ref()
}

type reflected struct{ t reflect.Type }

func (r reflected) Kind() reflect.Kind       { return r.t.Kind() }
func (r reflected) Ref() Ref                 { return NewRef(fullName(r.t), r.t.String()) }
func (r reflected) Named() bool              { return r.t.PkgPath() != "" }
func (r reflected) Elem() Type               { return reflected{r.t.Elem()} }
func (r reflected) Key() Type                { return reflected{r.t.Key()} }
func (reflected) Position() finding.Position { return finding.Position{} }

func (r reflected) Implements(i Interface) bool { return r.t.Implements(interfaces[i]) }

func (r reflected) Fields() []Field {
	fields := make([]Field, r.t.NumField())
	for i := range fields {
		f := r.t.Field(i)
		fields[i] = Field{Name: f.Name, Type: reflected{f.Type}, Tag: f.Tag, Exported: f.IsExported(), Embedded: f.Anonymous}
	}
	return fields
}

func fullName(t reflect.Type) string {
	switch {
	case t.PkgPath() != "":
		return t.PkgPath() + "." + t.Name()
	case t.Kind() == reflect.Pointer:
		return "*" + fullName(t.Elem())
	case t.Kind() == reflect.Slice:
		return "[]" + fullName(t.Elem())
	case t.Kind() == reflect.Map:
		return "map[" + fullName(t.Key()) + "]" + fullName(t.Elem())
	}
	return t.String()
}

// Methods returns the names of the methods that make up i.
func (i Interface) Methods() (names []string) {
	for m := range interfaces[i].NumMethod() {
		names = append(names, interfaces[i].Method(m).Name)
	}
	return names
}

// The framework keeps its own declarations of the last two private.
var interfaces = map[Interface]reflect.Type{
	AttrValue:      reflect.TypeFor[attr.Value](),
	ValueConverter: reflect.TypeFor[tftypes.ValueConverter](),
	ValueCreator:   reflect.TypeFor[tftypes.ValueCreator](),
	Unknownable: reflect.TypeFor[interface {
		settable
		SetUnknown(context.Context, bool) error
		GetUnknown(context.Context) bool
	}](),
	Nullable: reflect.TypeFor[interface {
		settable
		SetNull(context.Context, bool) error
		GetNull(context.Context) bool
	}](),
}

type settable interface {
	SetValue(context.Context, any) error
	GetValue(context.Context) any
}

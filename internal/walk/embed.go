package walk

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// wrapping is how a provider's value holds one of the framework's structs.
type wrapping uint8

const (
	direct          wrapping = iota // as it is, or by pointer
	embedded                        // in a struct, which may override methods
	behindInterface                 // in an embedded interface, which hides methods
)

// What an embedded field must implement to be the declaration or the schema.
var declarationInterfaces = []reflect.Type{
	reflect.TypeFor[schema.Attribute](),
	reflect.TypeFor[schema.Block](),
	reflect.TypeFor[function.Parameter](),
	reflect.TypeFor[function.Return](),
	reflect.TypeFor[interface{ GetVersion() int64 }](),
}

// unwrap finds the framework's struct in v. The result is invalid if there is
// none, or if a nil is in the way.
func (r *Reader) unwrap(v reflect.Value, depth int) (reflect.Value, wrapping) {
	v = reflect.Indirect(v)
	switch {
	case depth > MaxLevels:
		r.err = ErrTooDeep
		return reflect.Value{}, direct
	case !v.IsValid(), r.layoutOf(v.Type()) != nil:
		return v, direct
	case v.Kind() == reflect.Interface:
		inner, _ := r.unwrap(v.Elem(), depth+1)
		return inner, behindInterface
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if f := v.Type().Field(i); f.Anonymous && slices.ContainsFunc(declarationInterfaces, f.Type.Implements) {
				inner, how := r.unwrap(readable(v, i), depth+1)
				return inner, max(how, embedded)
			}
		}
	}
	return reflect.Value{}, embedded
}

// Unwrap returns the framework schema that s is, points to or embeds, or nil.
func Unwrap(s any) any {
	if v, _ := new(Reader).unwrap(reflect.ValueOf(s), 0); v.IsValid() {
		return v.Interface()
	}
	return nil
}

// embedder is a declaration of the provider's own Go type, whose methods may
// not say what the fields of the struct inside it do.
type embedder struct {
	node  *Node
	inner reflect.Value
}

// resolve lets the methods overrule the fields. They recurse through the whole
// subtree, so this must wait until that is known to be within the limits.
func (e embedder) resolve() error {
	n := e.node
	own, err := typeOf(n.Decl)
	if !e.inner.IsValid() {
		if own != nil {
			n.Kind, n.Type = Object, own
			n.Opaque = true
		}
		return nil
	}
	inherited, innerErr := typeOf(e.inner.Interface())
	_, nested := n.Decl.(schema.NestedAttribute)
	switch {
	case innerErr != nil && err != nil:
		// A nil child, which the rules report.
	case err != nil:
		return fmt.Errorf("asking %q for its type ended in a %w", n.Name, err)
	case own == nil:
		n.Kind, n.Type, n.Children = Missing, nil, nil
	case n.Role == Nested && !nested:
		n.Role, n.Type, n.Children = Plain, own, nil
	case !reflect.DeepEqual(own, inherited):
		n.Type = own
	}
	return nil
}

func typeOf(decl any) (attr.Type, error) {
	return safe.Get(func() attr.Type {
		if b, ok := decl.(schema.Block); ok {
			return b.Type()
		}
		return decl.(interface{ GetType() attr.Type }).GetType()
	})
}

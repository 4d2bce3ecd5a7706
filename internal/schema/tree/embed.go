package tree

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/embedded"
)

// wrapping is how a provider's value holds one of the framework's structs.
type wrapping uint8

const (
	direct          wrapping = iota // as it is, or by pointer
	inStruct                        // in a struct, which may override methods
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

// unwrap finds the framework's struct in decl. The result is invalid if there is
// none, or if a nil is in the way.
func (r *Reader) unwrap(decl any) (reflect.Value, wrapping) {
	if v := reflect.Indirect(reflect.ValueOf(decl)); !v.IsValid() || r.layoutOf(v.Type()) != nil {
		return v, direct
	}
	f, found := embedded.Search(reflect.ValueOf(decl), func(f embedded.Field) embedded.Verb {
		switch {
		case f.Depth > MaxLevels:
			r.err = ErrTooDeep
			return embedded.Stop
		case f.Depth > 0 && !slices.ContainsFunc(declarationInterfaces, f.Declared.Implements):
			return embedded.Skip
		case !f.IsValid() || r.layoutOf(f.Type()) != nil:
			return embedded.Stop
		}
		return embedded.Enter
	})
	switch {
	case !found || f.Depth > MaxLevels:
		return reflect.Value{}, inStruct
	case f.BehindInterface:
		return f.Value, behindInterface
	}
	return f.Value, inStruct
}

// Unwrap returns the framework schema that s is, points to or embeds, or nil.
func Unwrap(s any) any {
	if v, _ := new(Reader).unwrap(s); v.IsValid() {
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
		return e.askBehaviour()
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
	return e.askBehaviour()
}

// askBehaviour calls the other methods that the provider may have overridden, so
// that a panic in one is put down to the provider and not to a rule.
func (e embedder) askBehaviour() error {
	n := e.node
	if err := safe.Call(func() { _, _, _, _ = n.Flags(), n.Validators(), n.PlanModifiers(), n.Default() }); err != nil {
		return fmt.Errorf("asking %q for its flags, validators, plan modifiers or default ended in a %w", n.Name, err)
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

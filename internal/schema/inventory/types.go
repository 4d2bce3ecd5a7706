// Package inventory lists a provider's schemas, each with its kind and name.
// It calls only constructors and the methods that describe schemas.
package inventory

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// Type is a resource, a data source or the like, or the provider itself.
type Type struct {
	Kind finding.Kind
	Name string
	// Impl is what the constructor returned. The kinds share no interface.
	Impl any
	// Err says why there is no Impl or no Name.
	Err error
}

// Failure is the error of provider code that lists or constructs types.
type Failure struct {
	error
	// Culprit names the function or Go type that failed, and Index is its place in the list.
	Culprit string
	Index   int
}

// Lister yields a provider's types of one kind. A name can come twice.
type Lister interface {
	Types(context.Context, finding.Kind) iter.Seq[Type]
}

// Inventory lists the types of one provider by asking it.
type Inventory struct {
	provider provider.Provider
	self     Type
}

// New asks p for its name.
func New(ctx context.Context, p provider.Provider) *Inventory {
	self := Type{Kind: finding.Provider, Impl: p}
	var resp provider.MetadataResponse
	err := safe.Call(func() { p.Metadata(ctx, provider.MetadataRequest{}, &resp) })
	switch v := reflect.ValueOf(p); {
	case err == nil:
		self.Name = resp.TypeName
	case !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil():
		p, self.Err = nil, errors.New("it is nil")
	default:
		self.Err = fmt.Errorf("the Metadata method of %T ended in a %w", p, err)
	}
	return &Inventory{p, self}
}

// Types calls the provider's list of the given kind, and each constructor in it.
func (inv *Inventory) Types(ctx context.Context, kind finding.Kind) iter.Seq[Type] {
	return func(yield func(Type) bool) { entryOf(kind).list(ctx, inv, kind, yield) }
}

// lister is the part of a kindEntry that finds a provider's types.
type lister struct {
	list func(ctx context.Context, inv *Inventory, kind finding.Kind, yield func(Type) bool)
	// listKept is list for the constructors that a framework server has kept. It
	// is nil for the provider itself.
	listKept func(ctx context.Context, server reflect.Value, kind finding.Kind, yield func(Type) bool)
	// keptMethod is the server's method that returns them.
	keptMethod string
}

// itself lists the provider, if it is a P.
func itself[P provider.Provider]() lister {
	return lister{list: func(_ context.Context, inv *Inventory, kind finding.Kind, yield func(Type) bool) {
		if _, ok := inv.provider.(P); kind == finding.Provider {
			yield(inv.self)
		} else if ok {
			yield(Type{Kind: kind, Name: inv.self.Name, Impl: inv.provider})
		}
	}}
}

// listedBy lists the types that one of the provider's methods gives, if the
// provider has that method.
func listedBy[P provider.Provider, T any](method string, constructors func(P, context.Context) []func() T, name func(ctx context.Context, impl T, prefix string) string) lister {
	l := lister{keptMethod: strings.TrimSuffix(method, "s") + "Funcs"}
	l.list = func(ctx context.Context, inv *Inventory, kind finding.Kind, yield func(Type) bool) {
		p, ok := inv.provider.(P)
		if !ok {
			return
		}
		all, err := safe.Get(func() []func() T { return constructors(p, ctx) })
		if err != nil {
			yield(Type{Kind: kind, Err: &Failure{error: fmt.Errorf("the %s method of %T ended in a %w", method, p, err), Culprit: method}})
			return
		}
		for i, constructor := range all {
			t := Type{Kind: kind}
			impl, err := safe.Get(constructor)
			switch {
			case constructor == nil:
				t.Err = &Failure{fmt.Errorf("the constructor at index %d of %s is nil", i, method), "nil", i}
			case err != nil:
				t.Err = &Failure{fmt.Errorf("the constructor %s, at index %d of %s, ended in a %w", funcName(constructor), i, method, err), funcName(constructor), i}
			case any(impl) == nil:
				t.Err = &Failure{fmt.Errorf("the constructor %s, at index %d of %s, returned nil", funcName(constructor), i, method), funcName(constructor), i}
			default:
				t.Impl = impl
				if t.Name, err = safe.Get(func() string { return name(ctx, impl, inv.self.Name) }); err != nil {
					t.Err = &Failure{fmt.Errorf("the Metadata method of %T, at index %d of %s, ended in a %w", impl, i, method, err), fmt.Sprintf("%T", impl), i}
				}
			}
			if !yield(t) {
				return
			}
		}
	}
	l.listKept = func(ctx context.Context, server reflect.Value, kind finding.Kind, yield func(Type) bool) {
		kept, _ := safe.Get(func() map[string]func() T { return askServer(ctx, server, l.keptMethod).(map[string]func() T) })
		for name, constructor := range kept {
			impl, err := safe.Get(constructor)
			if err != nil {
				err = fmt.Errorf("the constructor %s ended in a %w", funcName(constructor), err)
			}
			if !yield(Type{kind, name, impl, err}) {
				return
			}
		}
	}
	return l
}

// call runs a method in the framework's request and response style.
func call[Req, Resp any](ctx context.Context, method func(context.Context, Req, *Resp), req Req) *Resp {
	resp := new(Resp)
	method(ctx, req, resp)
	return resp
}

// hasRawSchemas is set from framework 1.16 on, which has list resources.
var hasRawSchemas func(ctx context.Context, impl any) bool

// HasRawSchemas reports whether a list resource describes its managed resource
// itself, as it must when that is not a framework resource.
func (t Type) HasRawSchemas(ctx context.Context) bool {
	has, _ := safe.Get(func() bool { return hasRawSchemas(ctx, t.Impl) })
	return has
}

package snapshot

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/embedded"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Object is the outline of a Go value that the provider built: a resource, or a
// validator of its own. It tells the reader of the source which code runs, as
// when one resource wraps another. What it leaves out is unknown.
type Object struct {
	// Type is the ID of the value's type, where an interface holds it.
	Type string `json:",omitempty"`
	// Fields is set for a struct or a pointer to one, and Items for a short slice.
	Fields map[string]*Object `json:",omitempty"`
	Items  []*Object          `json:",omitempty"`
	// Constant is a string, bool or integer, as Go source.
	Constant string `json:",omitempty"`
	// Func is where a function is written.
	Func finding.Position `json:",omitzero"`
	// Route is set for a path or a path expression.
	Route *route.Route `json:",omitempty"`
	Nil   bool         `json:",omitempty"`
}

// Outline returns the outline of v.
func Outline(v any) *Object {
	budget := 300
	return outline(reflect.ValueOf(&v).Elem(), 0, &budget)
}

func outline(v reflect.Value, depth int, budget *int) *Object {
	const maxDepth, maxItems, maxText = 12, 16, 200
	if *budget--; *budget < 0 || depth > maxDepth {
		return nil
	}
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer, reflect.Func, reflect.Slice:
		if v.IsNil() {
			return &Object{Nil: true}
		}
	}
	var o Object
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[path.Expression]():
		r := route.OfExpression(v.Interface().(path.Expression))
		o.Route = &r
	case v.Type() == reflect.TypeFor[path.Path]():
		r := route.OfPath(v.Interface().(path.Path))
		o.Route = &r
	case kind == reflect.Interface:
		if inner := outline(v.Elem(), depth+1, budget); inner != nil && !inner.Nil {
			o = *inner
		}
		o.Type = gotype.RefOf(v.Interface()).ID
	case kind == reflect.Pointer && v.Elem().Kind() == reflect.Struct:
		return outline(v.Elem(), depth+1, budget)
	case kind == reflect.Struct && !isForeign(v.Type()):
		o.Fields = map[string]*Object{}
		for i := range v.NumField() {
			if field := outline(embedded.Readable(v, i), depth+1, budget); field != nil {
				o.Fields[v.Type().Field(i).Name] = field
			}
		}
	case kind == reflect.Slice && v.Len() <= maxItems:
		for _, item := range v.Seq2() {
			o.Items = append(o.Items, outline(item, depth+1, budget))
		}
		o.Nil = v.Len() == 0
	case kind == reflect.Func:
		at := embedded.Declaration(v)
		o.Func = finding.Position{File: at.File, Line: at.Line}
	case kind == reflect.String && v.Len() <= maxText:
		o.Constant = strconv.Quote(v.String())
	case kind == reflect.Bool:
		o.Constant = strconv.FormatBool(v.Bool())
	case v.CanInt():
		o.Constant = strconv.FormatInt(v.Int(), 10)
	default:
		return nil
	}
	return &o
}

// isForeign reports whether t belongs to the framework or to the standard
// library's locks and connections, whose insides tell nothing.
func isForeign(t reflect.Type) bool {
	first, _, _ := strings.Cut(t.PkgPath(), "/")
	return first == "sync" || first == "net" || first == "regexp" || strings.HasPrefix(t.PkgPath(), "github.com/hashicorp/terraform-plugin-")
}

// Extend records the relations and limits, and the validators and plan modifiers that the
// provider wrote. The given ones are those of the whole configuration.
func (s *Schema) Extend(configValidators []validator.Describer) {
	s.Root.Each(func(n *tree.Node) {
		validators := n.Validators()
		if n == s.Root {
			validators = configValidators
		}
		for i, v := range validators {
			for own := range stock.Unwrapped(v) {
				isRelation := s.relate(n, own)
				at := n
				for range own.Depth {
					at = cmp.Or(at.Served().Elem(), at)
				}
				if limit, ok := stock.LimitOf(own.Validator); ok && !own.Alternative && !own.OfKeys {
					s.Limits = append(s.Limits, Limit{route.To(at), limit})
				} else if !isRelation && stock.Is(own.Validator) && !own.OfKeys {
					s.Obscure = append(s.Obscure, route.To(at))
				}
				if own.Validator != nil && !stock.Is(own.Validator) {
					s.Extensions = append(s.Extensions, Extension{At: route.To(at), Wrapped: own.Alternative, Entry: i + 1, Value: Outline(own.Validator)})
				}
			}
		}
		for i, m := range n.PlanModifiers() {
			if m != nil && !stock.Is(m) {
				s.Extensions = append(s.Extensions, Extension{At: route.To(n), Modifier: true, Entry: i + 1, Value: Outline(m)})
			}
		}
	})
}

// relate records v, a validator on n, if it is a relation.
func (s *Schema) relate(n *tree.Node, v stock.Inner) bool {
	references := v.References()
	if references == nil || v.Alternative || v.Depth > 0 {
		return false
	}
	r := Relation{Name: references[0].Name, At: route.To(n)}
	for _, ref := range references {
		r.Others = append(r.Others, r.At.Then(ref.Route).Resolved())
	}
	s.Relations = append(s.Relations, r)
	return true
}

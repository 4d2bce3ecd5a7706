package trace

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// pathValue is a path.Path or path.Expression whose names are all known.
type pathValue struct {
	interp.Foreign
	route route.Route
	// pos is the call that made it.
	pos token.Pos
	// handed is set if it comes from what a validator or plan modifier was built
	// with, and matched if PathMatches gave it.
	handed, matched bool
}

var pathMoves = map[string]route.Move{
	"Root": route.Name, "MatchRoot": route.Name, "AtName": route.Name, "AtParent": route.Parent,
	"AtListIndex": route.Index, "AtAnyListIndex": route.Index, "AtTupleIndex": route.Index,
	"AtMapKey": route.Key, "AtAnyMapKey": route.Key, "AtSetValue": route.Element, "AtAnySetValue": route.Element,
}

func (t *Tracer) pathCall(c interp.Call) interp.Value {
	name, args := c.Func.Name(), c.Args
	if c.Func.Signature().Recv() == nil {
		args = slices.Insert(slices.Clone(args), 0, interp.Value(&pathValue{route: route.Route{Relative: name == "MatchRelative"}}))
	}
	return t.m.Each(args[0], func(receiver interp.Value) interp.Value {
		p, ok := receiver.(*pathValue)
		if !ok {
			return interp.Opaque(c.Result)
		}
		return cmp.Or(t.pathMethod(p, name, args[1:], c.Result), interp.Opaque(c.Result))
	})
}

// appendPaths is the Append of path.Paths or path.Expressions.
func (t *Tracer) appendPaths(c interp.Call) interp.Value {
	all := t.m.NewSlice(c.Result, &interp.Items{List: slices.Concat(t.m.Sampled(t.m.Load(c.Args[0], c.Result)).List, t.m.Sampled(c.Args[1]).List), Open: true})
	t.m.Store(c.Args[0], c.Result, all)
	return all
}

// pathMethod returns nil for a result that is unknown.
func (t *Tracer) pathMethod(p *pathValue, name string, args []interp.Value, result types.Type) interp.Value {
	with := func(r route.Route) interp.Value { return &pathValue{route: r, pos: t.m.Pos(), handed: p.handed} }
	then := func(step route.Step) interp.Value {
		return with(p.route.Then(route.Route{Steps: []route.Step{step}, Relative: true}))
	}
	merge := func(other interp.Value) interp.Value {
		return t.m.Each(other, func(other interp.Value) interp.Value {
			if other, ok := other.(*pathValue); ok {
				return &pathValue{route: p.route.Then(other.route), handed: other.handed}
			}
			return &interp.Symbol{}
		})
	}
	switch move, isStep := pathMoves[name]; {
	case isStep && move == route.Name:
		return t.m.Each(args[0], func(v interp.Value) interp.Value {
			if text, ok := v.(interp.Str); ok {
				return then(route.Step{Move: move, Text: string(text)})
			}
			return interp.Opaque(result)
		})
	case isStep:
		return then(route.Step{Move: move})
	case name == "Empty" || name == "MatchRelative" || name == "Copy" || name == "Expression":
		return p
	case name == "Resolve":
		return with(p.route.Resolved())
	case name == "ParentPath" && len(p.route.Steps) > 0:
		return with(route.Route{Steps: p.route.Steps[:len(p.route.Steps)-1]})
	case name == "Merge":
		return merge(args[0])
	case name == "MergeExpressions":
		others := t.m.ItemsOf(args[0])
		merged := &interp.Items{Open: others.Open}
		for _, other := range others.List {
			merged.List = append(merged.List, merge(other))
		}
		if len(merged.List) == 0 && !merged.Open {
			merged.List = []interp.Value{p}
		}
		return t.m.NewSlice(result, merged)
	}
	return nil
}

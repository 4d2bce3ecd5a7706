package trace

import (
	"go/types"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// schemaRef is the Schema field of a tfsdk.Config, Plan or State.
type schemaRef struct {
	interp.Foreign
	schema *snapshot.Schema
}

// data is a tfsdk.Config, Plan, State or the like, as a call sees it.
type data struct {
	*Tracer
	site   usage.Site
	schema *snapshot.Schema
	raw    interp.Value
	// address points to the Raw field. It is nil if the call cannot change that.
	address interp.Value
}

// dataAt returns the data that v is or points to.
func (t *Tracer) dataAt(site usage.Site, v interp.Value, typ types.Type) data {
	d := data{Tracer: t, site: site}
	if pointee(typ) != typ {
		typ = pointee(typ)
		d.address, v = t.m.FieldAddress(v, typ, "Raw"), t.m.Load(v, typ)
	}
	d.raw = t.m.FieldNamed(v, typ, "Raw")
	for i, one := range t.m.Alternatives(t.m.FieldNamed(v, typ, "Schema")) {
		ref, ok := one.(*schemaRef)
		if !ok || i > 0 && ref.schema != d.schema {
			d.schema = nil
			return d
		}
		d.schema = ref.schema
	}
	// A finding belongs to the schema that the call uses, which may be an old one.
	d.site.Owner = d.schema.Owner
	return d
}

// receiver returns the data whose method is being called.
func (t *Tracer) receiver(c interp.Call) data {
	return t.dataAt(t.site(c), c.Args[0], c.Func.Signature().Recv().Type())
}

func (t *Tracer) getWhole(c interp.Call) interp.Value {
	t.receiver(c).get(&pathValue{}, c.Args[2])
	return interp.Opaque(c.Result)
}

func (t *Tracer) setWhole(c interp.Call) interp.Value {
	t.receiver(c).set(&pathValue{}, c.Args[2])
	return interp.Opaque(c.Result)
}

func (t *Tracer) getAttribute(c interp.Call) interp.Value {
	t.forEach(c.Args[2], func(p interp.Value) { t.receiver(c).get(p, c.Args[3]) })
	return interp.Opaque(c.Result)
}

func (t *Tracer) setAttribute(c interp.Call) interp.Value {
	t.forEach(c.Args[2], func(p interp.Value) { t.receiver(c).set(p, c.Args[3]) })
	return interp.Opaque(c.Result)
}

// forEach runs f for each alternative of v, on a path of its own.
func (t *Tracer) forEach(v interp.Value, f func(interp.Value)) {
	t.m.Split(v, func(one interp.Value) interp.Value { f(one); return interp.Nil{} })
}

func (t *Tracer) pathMatches(c interp.Call) interp.Value {
	paths := c.Result.(*types.Tuple).At(0).Type()
	return withDiagnostics(c, t.m.Split(c.Args[2], func(e interp.Value) interp.Value { return t.receiver(c).matches(e, paths) }))
}

func (t *Tracer) removeResource(c interp.Call) interp.Value {
	t.m.GiveUp()
	t.m.Store(t.receiver(c).address, nil, &raw{whole: &value{state: null}})
	return interp.Opaque(c.Result)
}

// follow records a path, and returns the node that it names, or nil.
func (d data) follow(v interp.Value, isExpression bool) *tree.Node {
	p, constant := v.(*pathValue)
	switch {
	case d.schema == nil:
		d.checked(unknownSchema)
		return nil
	case !constant:
		d.checked(unknownPath)
		return nil
	}
	r, view := p.route.Resolved(), (*tree.Node).Served
	if isExpression {
		view = (*tree.Node).Decoded
	}
	if len(p.route.Steps) > 0 && !p.matched {
		use := usage.Path{Site: d.site, Root: d.schema.Root, Route: p.route, Expression: isExpression}
		use.OnSomeBranch = use.OnSomeBranch || d.run.askedSchema
		if p.handed {
			use.Carrier, use.Hint = d.run.carrier, d.run.hint
		}
		d.run.watcher.See(Lookup{Scene{d.Tracer}, use})
	}
	n, rest := route.Follow(d.schema.Root, r.Steps, view)
	if len(rest) > 0 || isExpression {
		// There is no Go type to check.
		d.checked("")
	}
	if len(rest) > 0 {
		return nil
	}
	return n
}

func (d data) get(p, target interp.Value) {
	n := d.follow(p, false)
	if n == nil {
		d.use(d.raw, HandsOn)
		d.m.Forget(target)
		return
	}
	v := d.valueAt(n)
	if p.(*pathValue).matched {
		// PathMatches has found that all around it is there.
		v.byPath = false
	}
	d.read(usage.Conversion{Site: d.site}, v, target)
}

// valueAt returns what the data holds at n.
func (d data) valueAt(n *tree.Node) *value {
	r, ok := d.m.Resolve(d.raw).(*raw)
	if ok && r.input() != nil && r.input().Schema == d.schema {
		return r.input().attributeAt(n)
	}
	if ok && len(r.saves) > 0 && encloses(d.schema.Root, r.saves[0].node) {
		if v, ok := d.m.Resolve(descend(r.whole, n)).(*value); ok && (v.input == nil || v.declared == n) {
			saved := *asValue(v, n.Decoded())
			saved.declared = n
			return &saved
		}
	}
	d.use(d.raw, HandsOn)
	return &value{declared: n, decoded: n.Decoded(), state: anyState()}
}

const terraformValue = "github.com/hashicorp/terraform-plugin-go/tftypes.Value"

func (d data) set(p, goValue interp.Value) {
	n := d.follow(p, false)
	if n == nil {
		d.m.Store(d.address, nil, &interp.Symbol{})
		return
	}
	if given, ok := d.m.Resolve(goValue).(*interp.Boxed); ok && given.Type.String() == terraformValue && d.code.Framework.AtLeast(16, 0) {
		// The framework takes that as it is, and converts nothing.
		if d.checked(unknownType); n.Parent == nil {
			d.m.Store(d.address, nil, given.Value)
			return
		}
		goValue = &interp.Symbol{}
	}
	if d.schema.Owner.Schema == finding.Identity && d.run.uses != nil {
		d.run.uses.SetsIdentity = true
	}
	if r, ok := d.m.Resolve(d.raw).(*raw); ok && r.ofRequest && d.run.watcher != (unwatched{}) {
		d.m.Store(d.run.setOnRequest, nil, interp.Bool(true))
		d.run.setOnRequestAt = d.site.Position
	}
	held, s := d.write(d.site, goValue, n, n), save{n, d.site}
	if n.Parent == nil {
		d.m.Store(d.address, nil, opaqueRaw().with(s, held, d.m.Now()))
		return
	}
	if untyped := d.m.Where(d.raw, func(v interp.Value) bool { r, ok := v.(*raw); return ok && r.untyped }); untyped != interp.Bool(false) {
		d.refuses(Refusal{Site: d.site, For: UntypedState, When: untyped, Place: n})
	}
	d.m.Store(d.address, nil, d.m.Each(d.raw, func(v interp.Value) interp.Value {
		if before, ok := v.(*raw); ok {
			return before.with(s, held, d.m.Now())
		}
		return v
	}))
}

func encloses(outer, inner *tree.Node) bool {
	return slices.Contains(slices.Collect(inner.Lineage()), outer)
}

// matches returns the paths that an expression matches, as a slice of type paths.
func (d data) matches(expression interp.Value, paths types.Type) interp.Value {
	if d.follow(expression, true) == nil {
		return interp.Opaque(paths)
	}
	match := &pathValue{route: expression.(*pathValue).route.Resolved(), matched: true}
	return d.m.NewSlice(paths, &interp.Items{List: []interp.Value{match}, Open: true})
}

package trace

import (
	"go/token"
	"go/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// request says what the framework puts in a request and its response. A nil
// schema is unknown.
type request struct {
	*subject
	operation lifecycle.Operation
	// written is the configuration that it is about.
	written *configuration
	// state is the schema of the state that is given, which in an upgrader is an old one.
	state, identity, priorIdentity, meta *snapshot.Schema
	// attribute is what a validator or plan modifier is attached to.
	attribute *tree.Node
	// mayBeNull is set if the plan and the state may be null as a whole, and
	// startsEmpty if the response's state does not start as a copy.
	mayBeNull, startsEmpty bool
	// watchFailures, if set, is given the way to load the response's state.
	watchFailures func(state func() interp.Value)
	// mayReplace is set while an update is being planned.
	mayReplace bool
	inputs     map[inputKey]*input
}

type inputKey struct {
	schema *snapshot.Schema
	source lifecycle.Source
}

func (t *Tracer) requestFor(s *subject) request {
	r := request{subject: s, operation: t.run.operation, written: t.run.config, state: s.main, identity: s.Schema(finding.Identity), inputs: map[inputKey]*input{}}
	if s.Kind == finding.ListResource {
		r.state = t.schemas[finding.Owner{Kind: finding.Resource, Name: s.Name}]
		r.identity = t.schemas[finding.Owner{Kind: finding.Resource, Name: s.Name, Schema: finding.Identity}]
	}
	r.priorIdentity, r.meta = r.identity, t.meta
	return r
}

func (r request) input(t *Tracer, s *snapshot.Schema, source lifecycle.Source) *input {
	if s == nil {
		return nil
	}
	key := inputKey{s, source}
	if r.inputs[key] == nil {
		in := t.newInput(lifecycle.Input{Schema: s, Operation: r.operation, Source: source, MayReplace: r.mayReplace, MayDestroy: r.mayBeNull && s == r.main})
		if source != lifecycle.State {
			in.written = r.written
		}
		in.mayChange = source == lifecycle.Planned && r.plansItself() && !t.run.vetted
		if in.Operation == lifecycle.Read && s == r.main {
			in.Imported = r.imported
		}
		r.inputs[key] = in
	}
	return r.inputs[key]
}

// build returns a request or response of the given type. The framework's all use
// the same names for the same things.
func (r request) build(t *Tracer, typ types.Type, isResponse bool) interp.Value {
	return interp.NewStruct(typ, func(field *types.Var, _ int) interp.Value {
		data := func(s *snapshot.Schema, source lifecycle.Source) interp.Value {
			if s == nil {
				return nil
			}
			return t.newData(field.Type(), s, &raw{whole: r.input(t, s, source).valueAt(s.Root, s.Root), ofRequest: !isResponse && source == lifecycle.State})
		}
		own := func(source lifecycle.Source) interp.Value {
			return r.input(t, r.main, source).valueAt(r.attribute, r.attribute)
		}
		switch name := field.Name(); {
		case name == "Config":
			return data(r.main, lifecycle.Config)
		case name == "Plan":
			return data(r.main, lifecycle.Planned)
		case name == "ProviderMeta":
			return data(r.meta, lifecycle.Meta)
		case name == "ProviderData" && t.run.unconfigured != nil:
			return interp.Choose(t.run.unconfigured, interp.Nil{}, &interp.Symbol{Type: field.Type(), NonNil: true, Decider: interp.Outside})
		case name == "RequiresReplace":
			return interp.ZeroOf(field.Type(), token.NoPos)
		case r.Kind == finding.Function && (name == "Arguments" || name == "Result"):
			return &functionData{schema: r.main}
		case isResponse && name == "State" && frameworkType(typ) == "resource.UpgradeStateResponse":
			return t.newData(field.Type(), r.main, &raw{whole: &interp.Symbol{}, untyped: true})
		case isResponse && name == "State" && r.startsEmpty:
			return data(r.main, lifecycle.Empty)
		case isResponse && (name == "State" || name == "TargetState" || name == "Result") && (r.startsEmpty || r.Kind != finding.Resource):
			return t.newData(field.Type(), r.main, opaqueRaw())
		case name == "State" || name == "SourceState":
			return data(r.state, lifecycle.State)
		case name == "Identity" && !isResponse && r.operation == lifecycle.Read:
			return data(r.identity, lifecycle.Identity)
		case name == "Identity" && !isResponse:
			return t.newData(field.Type(), r.priorIdentity, opaqueRaw())
		case name == "Identity" || name == "TargetIdentity":
			return t.newData(field.Type(), r.identity, &raw{whole: &interp.Symbol{}, untouched: true})
		case name == "ResourceSchema" && r.state != nil:
			return &schemaRef{schema: r.state}
		case name == "ResourceIdentitySchema" && r.identity != nil:
			return &schemaRef{schema: r.identity}
		case !isResponse && r.attribute == nil:
			return interp.FromOutside(field.Type())
		case r.attribute == nil:
		case name == "Path" || name == "PathExpression":
			return &pathValue{route: route.To(r.attribute)}
		case name == "ConfigValue":
			return own(lifecycle.Config)
		case name == "PlanValue":
			return own(lifecycle.Planned)
		case name == "StateValue":
			return r.input(t, r.main, lifecycle.State).attributeAt(r.attribute)
		}
		return nil
	})
}

// newData returns a tfsdk.Config, Plan, State or the like, or a pointer to one.
// It is nil if the schema is unknown.
func (t *Tracer) newData(typ types.Type, s *snapshot.Schema, content *raw) interp.Value {
	if s == nil {
		return nil
	}
	data := interp.NewStruct(pointee(typ), func(field *types.Var, _ int) interp.Value {
		return map[string]interp.Value{"Raw": content, "Schema": &schemaRef{schema: s}}[field.Name()]
	})
	if pointee(typ) != typ {
		return t.m.New(pointee(typ), data)
	}
	return data
}

func (t *Tracer) newListResult(c interp.Call) interp.Value {
	return interp.NewStruct(c.Result, func(field *types.Var, _ int) interp.Value {
		from := map[string]string{"Identity": "ResourceIdentitySchema", "Resource": "ResourceSchema"}[field.Name()]
		if ref, ok := t.m.FieldNamed(c.Args[0], c.Func.Signature().Recv().Type(), from).(*schemaRef); ok {
			return t.newData(field.Type(), ref.schema, opaqueRaw())
		}
		return nil
	})
}

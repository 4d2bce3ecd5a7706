package server

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server/wire"
)

// watcher6 also looks at how each call that carries a value ends.
type watcher6 struct{ *server6 }

// parts6 points to what matters in a request and its response.
type parts6 struct {
	diagnostics *[]*tfprotov6.Diagnostic
	// What the call was given.
	config, planned *tfprotov6.DynamicValue
	old             *tfprotov6.RawState
	prior           state6
	// Where it answers.
	result   **tfprotov6.DynamicValue
	private  *[]byte
	identity **tfprotov6.ResourceIdentityData
	imported *[]*tfprotov6.ImportedResource
	use      wire.Use
	// refreshes is set if the prior state is better than a mended result.
	refreshes bool
}

type state6 struct {
	value    *tfprotov6.DynamicValue
	private  []byte
	identity *tfprotov6.ResourceIdentityData
}

// watch6 makes a call for the type o.
func watch6[Req, Resp any](
	ctx context.Context, c *wrapper, o finding.Owner,
	call func(context.Context, *Req) (*Resp, error), req *Req, parts func(*Resp) parts6,
) (resp *Resp, err error) {
	c.attempt(ctx, o, func() { resp, err = call(ctx, req) })
	if err != nil || resp == nil || !c.concerns6(ctx, o, parts(resp)) {
		return resp, err
	}
	// The inner server may keep its response.
	out := *resp
	c.review6(ctx, o, o, parts(&out))
	return &out, nil
}

// concerns6 reports whether a response needs review6.
func (c *wrapper) concerns6(ctx context.Context, o finding.Owner, p parts6) bool {
	return c.opts.Explain && failed6(*p.diagnostics) ||
		p.result != nil && *p.result != nil && c.mayWithhold(ctx, o, (*p.result).MsgPack) || p.imported != nil && c.mayWithhold(ctx, o, nil)
}

// review6 explains a failed call for o, and inspects its result, which is a
// value of the type of.
func (c *wrapper) review6(ctx context.Context, o, of finding.Owner, p parts6) {
	var found []finding.Finding
	if c.opts.Explain && failed6(*p.diagnostics) {
		found = c.explain(ctx, o, p.inputs(), p.complaints())
	}
	mend := func(result **tfprotov6.DynamicValue) (bad bool) {
		if result == nil || *result == nil {
			return false
		}
		mended, faults := c.inspect(ctx, of, (*result).MsgPack, p.use)
		if faults != nil {
			*result, found = &tfprotov6.DynamicValue{MsgPack: mended}, append(found, faults...)
		}
		return faults != nil
	}
	if mend(p.result) && p.refreshes {
		*p.result, *p.private, *p.identity = p.prior.value, p.prior.private, p.prior.identity
	}
	if p.imported != nil {
		*p.imported = slices.Clone(*p.imported)
		for i, r := range *p.imported {
			if r != nil && r.TypeName == of.Name {
				clone := *r
				mend(&clone.State)
				(*p.imported)[i] = &clone
			}
		}
	}
	if found != nil {
		*p.diagnostics = slices.Concat(diagnostics6(problems(found)...), *p.diagnostics)
	}
}

func (p parts6) inputs() (inputs []input) {
	for _, v := range []*tfprotov6.DynamicValue{p.config, p.planned, p.prior.value} {
		if v != nil {
			inputs = append(inputs, v.Unmarshal)
		}
	}
	if old := p.old; old != nil {
		inputs = append(inputs, func(t tftypes.Type) (tftypes.Value, error) {
			return old.UnmarshalWithOpts(t, tfprotov6.UnmarshalOpts{ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true}})
		})
	}
	return inputs
}

func (p parts6) complaints() (complaints []complaint) {
	for _, d := range *p.diagnostics {
		if isError6(d) {
			complaints = append(complaints, complaint{d.Summary + "\n" + d.Detail, d.Attribute})
		}
	}
	return complaints
}

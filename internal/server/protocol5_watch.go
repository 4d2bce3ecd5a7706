// Code generated from protocol6_watch.go by go generate. DO NOT EDIT.

package server

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server/wire"
)

// watcher5 also looks at how each call that carries a value ends.
type watcher5 struct{ *server5 }

// parts5 points to what matters in a request and its response.
type parts5 struct {
	diagnostics *[]*tfprotov5.Diagnostic
	// What the call was given.
	config, planned *tfprotov5.DynamicValue
	old             *tfprotov5.RawState
	prior           state5
	// Where it answers.
	result   **tfprotov5.DynamicValue
	private  *[]byte
	identity **tfprotov5.ResourceIdentityData
	imported *[]*tfprotov5.ImportedResource
	use      wire.Use
	// refreshes is set if the prior state is better than a mended result.
	refreshes bool
}

type state5 struct {
	value    *tfprotov5.DynamicValue
	private  []byte
	identity *tfprotov5.ResourceIdentityData
}

// watch5 makes a call for the type o.
func watch5[Req, Resp any](
	ctx context.Context, c *wrapper, o finding.Owner,
	call func(context.Context, *Req) (*Resp, error), req *Req, parts func(*Resp) parts5,
) (resp *Resp, err error) {
	c.attempt(ctx, o, func() { resp, err = call(ctx, req) })
	if err != nil || resp == nil || !c.concerns5(ctx, o, parts(resp)) {
		return resp, err
	}
	// The inner server may keep its response.
	out := *resp
	c.review5(ctx, o, o, parts(&out))
	return &out, nil
}

// concerns5 reports whether a response needs review5.
func (c *wrapper) concerns5(ctx context.Context, o finding.Owner, p parts5) bool {
	return c.opts.Explain && failed5(*p.diagnostics) ||
		p.result != nil && *p.result != nil && c.mayWithhold(ctx, o, (*p.result).MsgPack) || p.imported != nil && c.mayWithhold(ctx, o, nil)
}

// review5 explains a failed call for o, and inspects its result, which is a
// value of the type of.
func (c *wrapper) review5(ctx context.Context, o, of finding.Owner, p parts5) {
	var found []finding.Finding
	if c.opts.Explain && failed5(*p.diagnostics) {
		found = c.explain(ctx, o, p.inputs(), p.complaints())
	}
	mend := func(result **tfprotov5.DynamicValue) (bad bool) {
		if result == nil || *result == nil {
			return false
		}
		mended, faults := c.inspect(ctx, of, (*result).MsgPack, p.use)
		if faults != nil {
			*result, found = &tfprotov5.DynamicValue{MsgPack: mended}, append(found, faults...)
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
		*p.diagnostics = slices.Concat(diagnostics5(problems(found)...), *p.diagnostics)
	}
}

func (p parts5) inputs() (inputs []input) {
	for _, v := range []*tfprotov5.DynamicValue{p.config, p.planned, p.prior.value} {
		if v != nil {
			inputs = append(inputs, v.Unmarshal)
		}
	}
	if old := p.old; old != nil {
		inputs = append(inputs, func(t tftypes.Type) (tftypes.Value, error) {
			return old.UnmarshalWithOpts(t, tfprotov5.UnmarshalOpts{ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true}})
		})
	}
	return inputs
}

func (p parts5) complaints() (complaints []complaint) {
	for _, d := range *p.diagnostics {
		if isError5(d) {
			complaints = append(complaints, complaint{d.Summary + "\n" + d.Detail, d.Attribute})
		}
	}
	return complaints
}

// Package drive makes the calls that Terraform makes to a provider's server, in
// the same process, and decodes the responses with Terraform's own decoder. It
// is for tests that need more runs than the real programs have time for.
package drive

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Use is a way to use the type fixture.Thing. Its first failure ends it.
type Use func(*Session)

// Session is one run against a server.
type Session struct {
	ctx     context.Context
	server  tfprotov6.ProviderServer
	schemas *tfprotov6.GetProviderSchemaResponse
	// Config shapes each configuration.
	Config Config
}

// failure ends a Use.
type failure struct{ error }

// Run asks s for its schemas and then uses it. The error starts with the name of
// the step that failed, or with "panic".
func Run(ctx context.Context, s tfprotov6.ProviderServer, c Config, use Use) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.error
		default:
			err = fmt.Errorf("panic: %v", r)
		}
	}()
	session := &Session{ctx: ctx, server: s, Config: c}
	session.schemas = must(s.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{}))
	check("schema", session.schemas.Diagnostics)
	use(session)
	return nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(failure{err})
	}
	return v
}

func check(step string, diags []*tfprotov6.Diagnostic) {
	var texts []string
	for _, d := range diags {
		if d.Severity == tfprotov6.DiagnosticSeverityError {
			texts = append(texts, d.Summary+": "+d.Detail)
		}
	}
	if texts != nil {
		panic(failure{errors.New(step + ": " + strings.Join(texts, "\n"))})
	}
}

// Encode returns v as Terraform sends it for the type t.
func Encode(t tftypes.Type, v tftypes.Value) *tfprotov6.DynamicValue {
	encoded := must(tfprotov6.NewDynamicValue(t, v))
	return &encoded
}

func (s *Session) config(of *tfprotov6.Schema) *tfprotov6.DynamicValue {
	return Encode(of.ValueType(), s.Config.Of(of))
}

// accept fails unless Terraform can decode the result of a step. It returns the
// result, after checking that it still has what was configured.
func accept(step string, diags []*tfprotov6.Diagnostic, t tftypes.Type, config, result *tfprotov6.DynamicValue) *tfprotov6.DynamicValue {
	if result == nil {
		check(step, diags)
		panic(failure{errors.New(step + ": no result")})
	}
	// Terraform decodes a result even when errors come with it.
	got, err := Decode(result.MsgPack, Type(t))
	if err != nil {
		panic(failure{fmt.Errorf("%s: Terraform rejects the result: %w", step, err)})
	}
	if step == "apply" && !got.IsWhollyKnown() {
		// Terraform says so beside the provider's own errors.
		diags = append(diags, &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityError, Summary: "Provider returned invalid result object after apply"})
	}
	check(step, diags)
	if step == "read" && !got.IsWhollyKnown() {
		panic(failure{errors.New("read: Provider produced invalid object")})
	}
	if config != nil && !keeps(must(Decode(config.MsgPack, Type(t))), got) {
		panic(failure{errors.New(step + ": Provider produced inconsistent result after apply")})
	}
	return result
}

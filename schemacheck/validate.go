package schemacheck

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live/check"
)

// Schema is any of the framework's schemas: that of a provider, a resource, a
// data source, an identity and so on.
type Schema interface {
	Type() attr.Type
	GetVersion() int64
	ValidateImplementation(context.Context) diag.Diagnostics
}

// ValidateProvider checks every schema of p with the rules that need no source. Each diagnostic is
// a [Finding], in order of kind, name, schema, path and rule.
//
// It calls constructors and the methods that describe schemas, never Configure
// or an operation. A panic in them becomes a finding. If ctx ends, the check
// stops with an error.
func ValidateProvider(ctx context.Context, p provider.Provider, opts ...Option) diag.Diagnostics {
	return diagnostics(check.Provider(ctx, p, testOptions(opts)))
}

// ValidateSchema checks one schema, whose Go type tells its kind. The schema
// has no name, so options that carry one are skipped.
func ValidateSchema(ctx context.Context, s Schema, opts ...Option) diag.Diagnostics {
	return diagnostics(check.Schema(ctx, s, testOptions(opts)))
}

// ValidateModel checks that model, a struct or a pointer to one, fits s. It runs
// the model rules alone. To have the schema checked too, and to be warned of
// unknown values in ValidateConfig and ModifyPlan, use [WithModel].
func ValidateModel(ctx context.Context, s Schema, model any, opts ...Option) diag.Diagnostics {
	return diagnostics(check.Against(ctx, s, model, testOptions(opts)))
}

// TestingT is the part of testing.TB that [Verify] needs.
type TestingT interface {
	Helper()
	Errorf(format string, args ...any)
	Logf(format string, args ...any)
}

// Verify runs [ValidateProvider] in a unit test. Errors fail the test and
// warnings are logged. Each starts with the file and line of the schema's method,
// and a count follows them. It also honours the known faults and the levels in
// the module's .schemacheck.yaml.
//
//	func TestSchemas(t *testing.T) {
//		schemacheck.Verify(t, provider.New())
//	}
func Verify(t TestingT, p provider.Provider, opts ...Option) {
	t.Helper()
	found, err := checkInTest(p, testOptions(opts))
	if err != nil {
		t.Errorf("%v", err)
	}
	for _, f := range found {
		if f.Severity == finding.Error {
			t.Errorf("%s\n", f)
		} else {
			t.Logf("%s\n", f)
		}
	}
	if len(found) > 0 {
		t.Logf("schemacheck: %s.", finding.Count(found))
	}
}

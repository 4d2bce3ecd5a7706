package schemacheck

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live/check"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/server"
)

// Option adjusts a check in a test.
type Option interface{ applyTest(*check.Options) }

// ServeOption adjusts a served provider. It is a type of its own so that an
// option meant for tests cannot reach a release.
type ServeOption interface{ applyServe(*server.Options) }

// CommonOption is both an Option and a ServeOption.
type CommonOption interface {
	Option
	ServeOption
}

// Ignore names findings that are known and accepted.
type Ignore struct {
	Rule   Rule
	Kind   Kind   // empty: any
	Name   string // type name; empty: any
	Schema string // as Finding.Schema; empty: the main schema
	Path   string // dotted; covers what lies below it; empty: any
	Reason string // required
}

// WithIgnore drops the findings that the ignores match. In tests, an ignore
// that matches nothing or has no reason gets a warning.
//
//	schemacheck.WithIgnore(schemacheck.Ignore{
//		Rule:   schemacheck.RuleMissingAttribute,
//		Name:   "examplecloud_thing",
//		Path:   "nested_attr.attr_2",
//		Reason: "fixed in the next major version",
//	})
func WithIgnore(ignores ...Ignore) CommonOption {
	var o ignoreOption
	for _, i := range ignores {
		owner := finding.Owner{Kind: finding.Kind(i.Kind), Name: i.Name, Schema: i.Schema}
		o = append(o, finding.Ignore{Rule: finding.Rule(i.Rule), Owner: owner, Path: i.Path, Reason: i.Reason})
	}
	return o
}

// WithWarningsAsErrors makes every warning an error.
func WithWarningsAsErrors() Option {
	return testOption(func(o *check.Options) { o.WarningsAsErrors = true })
}

// WithModel also checks the struct that a type passes to Get and Set. A name
// that the provider does not have is an error. The provider's own model needs
// no name.
//
//	schemacheck.WithModel(schemacheck.KindResource, "examplecloud_thing", thingModel{})
func WithModel(kind Kind, name string, model any) Option {
	return testOption(func(o *check.Options) {
		o.Models = append(o.Models, check.Model{Kind: finding.Kind(kind), Name: name, Value: model})
	})
}

// WithUpgradeDryRun calls each state upgrader that has a prior schema on
// made-up state, and reports structs that do not fit the schemas.
//
// This runs the provider's own code, on a resource that is not configured. Do
// not use it if an upgrader has side effects.
func WithUpgradeDryRun() Option {
	return testOption(func(o *check.Options) { o.DryRun = true })
}

// WithExplainOnly never turns a success into a failure. Nothing is checked at
// start-up. When a call fails, its one schema is checked, and the errors that can
// explain the failure go before the call's own. A panic goes on as it does on the
// bare server, and Terraform prints the schema's errors in its crash report.
func WithExplainOnly() ServeOption {
	return serveOption(func(o *server.Options) { o.SkipStartUp, o.Explain = true, true })
}

// WithResponseGuard gives an error in place of a result that Terraform would
// crash on, or fail to decode or save. It withholds only the offending attribute, so a
// resource that was created stays in state. Any other result passes unchanged.
//
// It leaves the start-up check on. For a release, add [WithExplainOnly].
func WithResponseGuard() ServeOption {
	return serveOption(func(o *server.Options) { o.GuardResponses = true })
}

type serveOption func(*server.Options)

func (f serveOption) applyServe(o *server.Options) { f(o) }

type ignoreOption []finding.Ignore

func (i ignoreOption) applyTest(o *check.Options)   { o.Ignores = append(o.Ignores, i...) }
func (i ignoreOption) applyServe(o *server.Options) { o.Ignores = append(o.Ignores, i...) }

type testOption func(*check.Options)

func (f testOption) applyTest(o *check.Options) { f(o) }

func testOptions(opts []Option) (o check.Options) {
	for _, opt := range opts {
		if opt != nil {
			opt.applyTest(&o)
		}
	}
	return o
}

func serveOptions(opts []ServeOption) (o server.Options) {
	for _, opt := range opts {
		if opt != nil {
			opt.applyServe(&o)
		}
	}
	return o
}

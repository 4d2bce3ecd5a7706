// Package schemacheck finds faults in the schemas of providers built on
// terraform-plugin-framework, and says where each is and how to fix it.
//
// The framework tells Terraform about a nested attribute's declared children,
// but decodes values with its CustomType. When the two disagree, users get
// "Unable to Convert Configuration", which names no attribute. There are three
// ways to find that fault and its relatives first.
//
// In a unit test:
//
//	schemacheck.Verify(t, provider.New())
//
// In acceptance tests:
//
//	"examplecloud": schemacheck.NewProtocol6WithError(provider.New()),
//
// In main:
//
//	err := schemacheck.Serve(ctx, provider.New, serveOpts)
//
// An error means that the framework or Terraform fails, or loses data, for
// some valid use. A warning means that something is lost or misleading, or that
// a failure is likely.
//
// The command in cmd/schemacheck runs the same rules with no edit to the provider,
// and also reads its source and its last release.
package schemacheck

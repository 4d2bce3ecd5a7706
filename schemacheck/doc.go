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
// some valid use. A warning means that the provider works today, but that
// something is lost or misleading.
package schemacheck

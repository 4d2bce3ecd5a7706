package schemacheck

import (
	"go/token"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
)

// Finding is one fault. Every diagnostic that this package returns is one.
//
// Its path leads to the attribute at fault by names alone, with no steps for
// elements. It is not the path of a value, so do not send it to Terraform. For
// a function it starts with a parameter's name, or "return".
type Finding interface {
	diag.DiagnosticWithPath
	// Rule identifies the kind of fault.
	Rule() Rule
	// Kind is what the schema describes.
	Kind() Kind
	// Name is the type name. It is empty for a lone schema.
	Name() string
	// Schema is empty for the main schema. For a resource's other schemas it
	// is "identity", "prior:0", "identity-prior:0" or "move:0", where the
	// number is the version, or the index of the state mover.
	Schema() string
	// Position is the file and line of the method that gives the schema. It is
	// not valid for a lone schema.
	Position() token.Position

	isFinding()
}

// Kind is what a schema describes.
type Kind string

// The kinds of schema.
const (
	KindProvider          = Kind(finding.Provider)
	KindProviderMeta      = Kind(finding.ProviderMeta)
	KindResource          = Kind(finding.Resource)
	KindDataSource        = Kind(finding.DataSource)
	KindEphemeralResource = Kind(finding.EphemeralResource)
	KindListResource      = Kind(finding.ListResource)
	KindAction            = Kind(finding.Action)
	KindStateStore        = Kind(finding.StateStore)
	KindFunction          = Kind(finding.Function)
)

type diagnostic struct{ f finding.Finding }

func (d diagnostic) Summary() string { return d.f.Summary }
func (d diagnostic) Detail() string  { return d.f.Detail() }
func (d diagnostic) Rule() Rule      { return Rule(d.f.Rule) }
func (d diagnostic) Kind() Kind      { return Kind(d.f.Owner.Kind) }
func (d diagnostic) Name() string    { return d.f.Owner.Name }
func (d diagnostic) Schema() string  { return d.f.Owner.Schema }
func (d diagnostic) String() string  { return d.f.String() }
func (diagnostic) isFinding()        {}

func (d diagnostic) Severity() diag.Severity {
	if d.f.Severity == finding.Error {
		return diag.SeverityError
	}
	return diag.SeverityWarning
}

func (d diagnostic) Path() path.Path { return route.OfNames(d.f.Path).Path() }

func (d diagnostic) Position() token.Position {
	return token.Position{Filename: d.f.Position.File, Line: d.f.Position.Line}
}

func (d diagnostic) Equal(other diag.Diagnostic) bool {
	o, ok := other.(diagnostic)
	return ok && o.f.Severity == d.f.Severity && finding.Compare(o.f, d.f) == 0
}

// diagnostics does not use Diagnostics.Append, which is quadratic.
func diagnostics(found []finding.Finding) diag.Diagnostics {
	var diags diag.Diagnostics
	for _, f := range found {
		diags = append(diags, Finding(diagnostic{f}))
	}
	return diags
}

package finding

import (
	"strconv"
	"strings"
)

// Kind is what a schema describes.
type Kind string

// The kinds of schema.
const (
	Provider          Kind = "provider"
	ProviderMeta      Kind = "provider-meta"
	Resource          Kind = "resource"
	DataSource        Kind = "data-source"
	EphemeralResource Kind = "ephemeral-resource"
	ListResource      Kind = "list-resource"
	Action            Kind = "action"
	StateStore        Kind = "state-store"
	Function          Kind = "function"
)

// IsSingle reports whether a provider has only one schema of kind k, which then
// needs no name.
func (k Kind) IsSingle() bool { return k == Provider || k == ProviderMeta }

// The labels of a resource's other schemas. A colon and a number follow all
// but Identity.
const (
	Identity      = "identity"
	Prior         = "prior"
	IdentityPrior = "identity-prior"
	Move          = "move"
)

// Owner names one schema of a provider.
type Owner struct {
	Kind Kind
	Name string
	// Schema is empty for the main schema, or else a label.
	Schema string
}

// Served reports whether Terraform is told about the schema. The others only
// decode old state.
func (o Owner) Served() bool { return o.Schema == "" || o.Schema == Identity }

// Planned reports whether the framework plans values of the schema.
func (o Owner) Planned() bool { return o.Kind == Resource && o.Schema == "" }

// HasResult reports whether the provider writes values of the schema.
func (o Owner) HasResult() bool {
	return o.Served() && (o.Kind == Resource || o.Kind == DataSource || o.Kind == EphemeralResource)
}

// Label returns the label of a numbered schema.
func Label(label string, n int64) string { return label + ":" + strconv.FormatInt(n, 10) }

// Numbered splits the label of a numbered schema: "prior:2" is "prior" and 2.
func (o Owner) Numbered() (label string, n int64) {
	label, digits, _ := strings.Cut(o.Schema, ":")
	n, _ = strconv.ParseInt(digits, 10, 64)
	return label, n
}

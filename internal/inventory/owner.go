// Package inventory lists a provider's schemas, each with its kind and name.
// It calls only constructors and the methods that describe schemas.
package inventory

import (
	aschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	dschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	eschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	lschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/provider/metaschema"
	pschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	rschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	sschema "github.com/hashicorp/terraform-plugin-framework/statestore/schema"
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

// Kinds lists every kind, resources before the list resources that need them.
var Kinds = []Kind{Provider, ProviderMeta, Resource, DataSource, EphemeralResource, ListResource, Action, StateStore, Function}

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

// OwnerOf tells the kind of a lone schema from its Go type.
func OwnerOf(s any) Owner {
	switch s.(type) {
	case pschema.Schema:
		return Owner{Kind: Provider}
	case metaschema.Schema:
		return Owner{Kind: ProviderMeta}
	case rschema.Schema:
		return Owner{Kind: Resource}
	case identityschema.Schema:
		return Owner{Kind: Resource, Schema: Identity}
	case dschema.Schema:
		return Owner{Kind: DataSource}
	case eschema.Schema:
		return Owner{Kind: EphemeralResource}
	case lschema.Schema:
		return Owner{Kind: ListResource}
	case aschema.Schema:
		return Owner{Kind: Action}
	case sschema.Schema:
		return Owner{Kind: StateStore}
	}
	return Owner{}
}

package inventory

import (
	"context"
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// Kept reads what the framework's own server has kept of a provider. The server
// calls each list once and keeps each schema that a call has used, so reading
// them there runs no provider code that the bare server would not.
type Kept struct {
	provider provider.Provider
	server   reflect.Value
}

// KeptBy returns what a protocol server keeps of p, or nil if that server is
// not the framework's or is not laid out as we know it.
func KeptBy(protocolServer any, p provider.Provider) *Kept {
	v := reflect.Indirect(reflect.ValueOf(protocolServer))
	if v.Kind() != reflect.Struct || !strings.HasPrefix(v.Type().PkgPath(), "github.com/hashicorp/terraform-plugin-framework/internal/") {
		return nil
	}
	field := v.FieldByName("FrameworkServer")
	if !field.CanAddr() {
		return nil
	}
	server := field.Addr()
	if !knowsMethods(server.Type()) {
		return nil
	}
	return &Kept{p, server}
}

// serverTypes remembers the answers of knowsMethods.
var serverTypes sync.Map

// knowsMethods reports whether the framework's server has all that Kept calls.
func knowsMethods(server reflect.Type) bool {
	if known, ok := serverTypes.Load(server); ok {
		return known.(bool)
	}
	has := func(method string) bool { _, ok := server.MethodByName(method); return ok || method == "" }
	known := has("ProviderTypeName") && has(identityEntry.serverMethod) &&
		!slices.ContainsFunc(table, func(e kindEntry) bool { return !has(e.serverMethod) || !has(e.keptMethod) })
	serverTypes.Store(server, known)
	return known
}

// Types calls each constructor of a kind that the server has kept.
func (k *Kept) Types(ctx context.Context, kind finding.Kind) iter.Seq[Type] {
	if kind.IsSingle() {
		return New(ctx, k.provider).Types(ctx, kind)
	}
	return func(yield func(Type) bool) { entryOf(kind).listKept(ctx, k.server, kind, yield) }
}

// Find returns a served schema. The provider and its meta schema go by kind alone.
func (k *Kept) Find(ctx context.Context, o finding.Owner) (Schema, bool) {
	s, entry := Schema{Owner: o}, entryOf(o.Kind)
	if o.Schema == finding.Identity {
		entry = &identityEntry
	}
	err := safe.Call(func() {
		if o.Kind.IsSingle() {
			s.Name, s.Value = askServer(ctx, k.server, "ProviderTypeName").(string), askServer(ctx, k.server, entry.serverMethod)
		} else {
			s.Value = askServer(ctx, k.server, entry.serverMethod, o.Name)
		}
	})
	return s, err == nil && s.Value != nil
}

// askServer returns the first result of a method of the framework's server. Its
// package is internal, so only reflection reaches it.
func askServer(ctx context.Context, server reflect.Value, method string, name ...string) any {
	args := []reflect.Value{reflect.ValueOf(ctx)}
	for _, n := range name {
		args = append(args, reflect.ValueOf(n))
	}
	return server.MethodByName(method).Call(args)[0].Interface()
}

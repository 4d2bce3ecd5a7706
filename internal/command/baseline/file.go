package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
)

const maxFileSize = 1 << 30

func readFile(name string) (*tfjson.ProviderSchemas, error) {
	if info, err := os.Stat(name); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%q is larger than 1 GiB", name)
	}
	saved, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	file := new(tfjson.ProviderSchemas)
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if err == nil {
		// The parser of types panics on some that are not valid.
		err = cmp.Or(safe.Call(func() { err = json.Unmarshal(text, file) }), err)
	}
	if err == nil && len(file.Schemas) == 0 {
		err = errors.New("it has no provider_schemas")
	}
	if err != nil {
		return nil, fmt.Errorf(`%q is not the output of "terraform providers schema -json": %w`, name, err)
	}
	return file, nil
}

// fromFile returns the one provider in a file that is an earlier release of current.
func fromFile(name string, file *tfjson.ProviderSchemas, current *snapshot.Provider) (*snapshot.Provider, error) {
	known := current.Index()
	var meant []string
	all := map[string]*snapshot.Provider{}
	for _, address := range slices.Sorted(maps.Keys(file.Schemas)) {
		p, err := safe.Get(func() *snapshot.Provider { return convert(file.Schemas[address]) })
		if err != nil {
			return nil, fmt.Errorf("%q has an incomplete schema for %q: it lacks a block, a type or a signature", name, address)
		}
		all[address] = p
		isNamed := known[finding.Owner{Kind: finding.Provider, Name: address[strings.LastIndex(address, "/")+1:]}] != nil
		if isNamed || slices.ContainsFunc(p.Types, func(t *snapshot.Type) bool {
			return t.Kind != finding.Function && known[finding.Owner{Kind: t.Kind, Name: t.Name}] != nil && t.Name != ""
		}) {
			meant = append(meant, address)
		}
	}
	switch len(meant) {
	case 0:
		return nil, fmt.Errorf("%q holds no provider with the name or any type of this one, only %q", name, slices.Sorted(maps.Keys(all)))
	case 1:
		return all[meant[0]], nil
	}
	return nil, fmt.Errorf("%q holds several providers that could be meant, %q: write it from a configuration that requires only one", name, meant)
}

func convert(from *tfjson.ProviderSchema) *snapshot.Provider {
	p := new(snapshot.Provider)
	add := func(kind finding.Kind, name string, s *snapshot.Schema) *snapshot.Type {
		s.Owner = finding.Owner{Kind: kind, Name: name}
		p.Types = append(p.Types, &snapshot.Type{Kind: kind, Name: name, Schemas: []*snapshot.Schema{s}})
		return p.Types[len(p.Types)-1]
	}
	if from.ConfigSchema != nil && from.ConfigSchema.Block != nil {
		add(finding.Provider, "", schemaOf(from.ConfigSchema))
	}
	for kind, schemas := range map[finding.Kind]map[string]*tfjson.Schema{
		finding.Resource: from.ResourceSchemas, finding.DataSource: from.DataSourceSchemas,
		finding.EphemeralResource: from.EphemeralResourceSchemas, finding.ListResource: from.ListResourceSchemas,
	} {
		for name, s := range schemas {
			t := add(kind, name, schemaOf(s))
			if identity := from.ResourceIdentitySchemas[name]; identity != nil && kind == finding.Resource {
				t.Schemas = append(t.Schemas, identityOf(name, identity))
			}
		}
	}
	for name, action := range from.ActionSchemas {
		add(finding.Action, name, schemaOf(&tfjson.Schema{Block: action.Block}))
	}
	for name, signature := range from.Functions {
		add(finding.Function, name, functionOf(signature))
	}
	p.Link()
	return p
}

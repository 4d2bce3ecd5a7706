// Package live holds the rules on the schemas of a running provider. Each has a file
// with its ID, page, logic and wording.
package live

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
)

// checks lists the rules in the order in which they run. Those that find errors in
// types come first, since the others keep off such places. The framework rule
// follows every rule that reports one of its faults more exactly.
var checks = []struct {
	*rule.Rule
	// A rule looks at each schema, at each list of types, or at both.
	schema func(*Subject, context.Context)
	list   func(context.Context, Listing) []finding.Finding
}{
	{&missingAttributeRule, mismatchesOf(MissingAttribute), nil},
	{&extraAttributeRule, mismatchesOf(ExtraAttribute), nil},
	{&typeMismatchRule, mismatchesOf(TypeMismatch), nil},
	{&elementTypeMismatchRule, mismatchesOf(ElementTypeMismatch), nil},
	{&missingTypeRule, (*Subject).missingTypes, nil},
	{&dynamicInCollectionRule, (*Subject).dynamicInCollections, nil},
	{&UncheckableRule, nil, nil},
	{&lostCustomTypeRule, (*Subject).lostCustomTypes, nil},
	{&typeContractRule, (*Subject).typeContracts, nil},
	{&invalidDefaultRule, (*Subject).invalidDefaults, nil},
	{&validatorPathRule, (*Subject).validatorPaths, nil},
	{&attributeFlagsRule, (*Subject).attributeFlags, nil},
	{&PlanModifierRule, (*Subject).planModifiers, nil},
	{&lostDefaultRule, (*Subject).lostDefaults, nil},
	{&nilEntryRule, (*Subject).nilEntries, nil},
	{&refusedSchemaRule, (*Subject).refusedSchema, listsWithoutIdentity},
	{&MissingUpgraderRule, (*Subject).missingUpgraders, nil},
	{&frameworkRule, (*Subject).framework, names},
}

// Rules returns those that run on every schema.
func Rules() (all []*rule.Rule) {
	for _, c := range checks {
		all = append(all, c.Rule)
	}
	return all
}

// Listing is the types of one kind, as the provider lists them.
type Listing struct {
	Types []inventory.Type
	// Resources holds the implementation of each resource by its name.
	Resources map[string]resource.Resource
	// Again calls the provider's list once more, and returns its length.
	Again func() int
}

// Check runs the rules on the list as a whole.
func (l Listing) Check(ctx context.Context) (found []finding.Finding) {
	for _, c := range checks {
		if c.list != nil {
			found = append(found, c.list(ctx, l)...)
		}
	}
	return found
}

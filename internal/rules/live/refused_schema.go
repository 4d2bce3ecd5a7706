package live

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// RefusedSchema is the rule's ID.
const RefusedSchema finding.Rule = "refused-schema"

var refusedSchemaRule = rule.Rule{
	ID: RefusedSchema, Runs: rule.Tests,
	Finds: "a name, version or identity that Terraform refuses",
	Cases: []string{"identifier", "negative-version", "reserved-name", "empty-identity", "identity-type", "no-identity", "protocol-5"},
	Doc: `
~~~go
function.StringParameter{Name: "resource id"} // faulty
function.StringParameter{Name: "resource_id"} // fixed
~~~

The framework passes each of these, and then Terraform refuses it.

| Fault | What users see |
|---|---|
| a function's or parameter's name is no identifier | ~declares function with invalid name~, ~declares invalid name~ |
| a negative version | ~invalid negative schema version~ |
| a provider argument named ~count~, ~depends_on~, ~for_each~ or ~source~ | ~Reserved argument name in provider block~ |
| a top-level block named ~locals~ | ~Reserved block type name~ |
| a block named ~dynamic~ | ~Missing type for dynamic~ |
| an identity with no attributes | ~Missing Resource Identity After Create~ |
| an identity attribute that is a map, set or object | ~which is not allowed~ |
| a list resource whose resource has no identity | ~Identity schema not found~ |
| a nested attribute on protocol 5 | ~protocol version 5 cannot have Attributes set~ |

OpenTofu 1.11 looks at no function name, identity or list resource. The last row is found by ~NewProtocol5WithError~ and ~WrapProtocol5WithError~, and by the command where it sees ~NewProtocol5~.
`,
}

// identifier is one as HCL defines it.
var identifier = regexp.MustCompile(`^[\pL\p{Nl}_][\pL\p{Nl}\p{Mn}\p{Mc}\p{Nd}\p{Pc}-]*$`)

// unnamedParameter matches what the tree calls a parameter that has no name.
var unnamedParameter = regexp.MustCompile(`^parameter \d+$`)

func (s *Subject) refusedSchema(context.Context) {
	if !s.Owner.Served() {
		return
	}
	refuse := func(n *tree.Node, form, summary, has, effect, fix string) {
		f := finding.Message{Case: form, Summary: summary, Problem: say.Subject(s.Owner) + " " + has + ".", Effect: effect, Fix: fix}.Finding(s.Owner, RefusedSchema, n.Path(), finding.Error)
		f.Hint.AboutName = true
		s.report(f)
	}
	const whole, useIdentifier = "Terraform refuses the whole provider, with ", "Use only letters, digits, underscores and dashes, and start with a letter."
	isIdentity, isProvider := s.Owner.Schema == finding.Identity, s.Owner.Kind == finding.Provider
	if version := s.Live.Version(); version < 0 {
		refuse(s.Root, "negative-version", "Version Is Negative", fmt.Sprintf("has the version %d", version), whole+`"invalid negative schema version".`, "Use 0 or more.")
	}
	if s.Owner.Kind == finding.Function && s.Owner.Name != "" && !identifier.MatchString(s.Owner.Name) {
		refuse(s.Root, "identifier", "Name Is Not an Identifier", "has a name that is no identifier", whole+`"declares function with invalid name".`, useIdentifier)
	}
	if isIdentity && len(s.Root.Children) == 0 {
		refuse(s.Root, "empty-identity", "Identity Is Empty", "has no attributes", `Every create fails with "Missing Resource Identity After Create".`, "Declare the attributes that identify it, or remove the IdentitySchema method.")
	}
	s.Root.Each(func(n *tree.Node) {
		topLevel := n.Parent == s.Root
		switch {
		case n.IsType() || n.Parent == nil || n.Kind == tree.Missing:
		case s.Owner.Kind == finding.Function:
			// The framework reports a parameter with no name.
			if !identifier.MatchString(n.Name) && !unnamedParameter.MatchString(n.Name) {
				refuse(n, "identifier", "Name Is Not an Identifier", "names a parameter "+say.Quote(n.Name)+", which is no identifier", whole+`"declares invalid name".`, useIdentifier)
			}
		case isIdentity && topLevel && (n.Served().Kind == tree.Map || n.Served().Kind == tree.Set || n.Served().Kind == tree.Object):
			refuse(n, "identity-type", "Identity Attribute Has a Refused Type", "makes "+say.At(n)+" "+say.A(say.Shape(n.Served())), whole+`"which is not allowed".`, "Use a string, a number, a bool or a list of those.")
		case n.Role == tree.Block && n.Name == "dynamic":
			refuse(n, "reserved-name", "Name Is Reserved", "names a block "+say.At(n), `Terraform takes it for its own dynamic block, and fails with "Missing type for dynamic".`, "Rename it.")
		case n.Role == tree.Block && topLevel && n.Name == "locals" && (isProvider || s.Owner.HasResult()):
			refuse(n, "reserved-name", "Name Is Reserved", "names a block "+say.At(n), `Writing it fails with "Reserved block type name".`, "Rename it.")
		case n.Role != tree.Block && topLevel && isProvider && slices.Contains([]string{"count", "depends_on", "for_each", "source"}, n.Name):
			refuse(n, "reserved-name", "Name Is Reserved", "names an argument "+say.At(n), `Setting it fails with "Reserved argument name in provider block".`, "Rename it.")
		case s.Protocol5 && n.Role == tree.Nested && !slices.ContainsFunc(slices.Collect(n.Parent.Lineage()), func(at *tree.Node) bool { return at.Role == tree.Nested }):
			refuse(n, "protocol-5", "Nested Attribute on Protocol 5", "declares the nested attribute "+say.At(n)+", and is served on protocol 5",
				`The framework refuses the whole provider, with "protocol version 5 cannot have Attributes set".`, "Make it a block or an attribute with an object type, or serve protocol 6.")
		}
	})
}

func listsWithoutIdentity(ctx context.Context, l Listing) (found []finding.Finding) {
	for _, t := range l.Types {
		r := l.Resources[t.Name]
		if t.Kind != finding.ListResource || r == nil {
			continue
		}
		if _, has := (inventory.Type{Kind: finding.Resource, Impl: r}).Identity(ctx); !has {
			o := finding.Owner{Kind: t.Kind, Name: t.Name}
			found = append(found, finding.Message{
				Case:    "no-identity",
				Summary: "Listed Resource Has No Identity",
				Problem: say.Subject(o) + " lists a resource that has no identity.",
				Effect:  `Every query fails with "Identity schema not found".`,
				Fix:     "Give " + say.GoName(gotype.RefOf(r)) + " an IdentitySchema method.",
			}.Finding(o, RefusedSchema, nil, finding.Error))
		}
	}
	return found
}

package release

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// StrandedState is the rule's ID.
const StrandedState finding.Rule = "stranded-state"

var strandedStateRule = rule.Rule{
	ID: StrandedState, Runs: rule.Releases,
	Finds: "stored state that can no longer be read, or loses data",
	Cases: []string{"unreadable", "loses-data", "made-write-only", "lowered-version", "prior-lacks", "identity"},
	Doc: `
~~~go
"value": schema.StringAttribute{…}  // released, at version 0
"value": schema.DynamicAttribute{…} // faulty at version 0; fixed at version 1, with an upgrader
~~~

| Change, at the same version | What users see |
|---|---|
| between a scalar, a list or set, and a map or object; to or from dynamic; bool to number | ~Unable to Read Previously Saved State~ on every plan, ~destroy~ included |
| string to number or bool; number to bool; a tuple's length | the same, for the values that do not convert |
| to a narrower number | ~Value Conversion Error~ or ~State Read Error~, as with ~is not an integer~ or ~cannot be represented as a 32-bit integer~, for the values that do not fit |
| dynamic or map to object; list to set | no error: data is silently lost, and the plan may say ~will be updated in-place~ |
| made write-only | ~Invalid resource state upgrade~, or under OpenTofu ~Invalid provider response~: a value ~for the write-only attribute~ |
| an identity attribute added, removed or retyped | ~Unexpected Identity Change~, ~failed to decode identity~ |
| a lowered version; an identity of version 1 or more removed | ~Resource instance managed by newer provider version~ |

Where the version has been raised, the ~PriorSchema~ for the released version takes the new schema's place. It must also have each released attribute that the resource still has, or the upgrader loses its value.

A change that only some values fail is an error if users could store any value, and a warning if a validator or the provider chose them. Losing only the order of a list is a warning. A stored null survives every change of type.
`,
}

// loss is what becomes of stored values when their type changes. The zero loss is none.
type loss struct {
	// fails is what users see, and is empty if data is silently lost.
	fails string
	// values says which are affected. It is empty for all but null.
	values string
	// lost says what is silently lost.
	lost string
	// mild marks a loss that is a warning whoever chose the values.
	mild bool
}

const unreadable = `"Unable to Read Previously Saved State"`

// lossOf returns what the framework makes of JSON that was stored for one type,
// when it reads that as another. It leaves their members aside.
func lossOf(from, to *tree.Node) loss {
	a, b := from.Kind, to.Kind
	switch {
	case a == tree.Missing || b == tree.Missing:
	case a == tree.Tuple && b == tree.Tuple && len(from.Children) != len(to.Children):
		return loss{fails: unreadable}
	case a == b || b == tree.String && classOf(a) == scalar:
	case a == tree.Dynamic && b == tree.Object:
		return loss{lost: "Every member of a stored value silently becomes null"}
	case classOf(a) != classOf(b), a == tree.Bool:
		return loss{fails: unreadable}
	case a == tree.String && b == tree.Bool:
		return loss{fails: unreadable, values: `any text but "true", "false", "1" and "0"`}
	case a == tree.String:
		return loss{fails: unreadable, values: `text that is no number, the empty string included`}
	case b == tree.Bool:
		return loss{fails: unreadable, values: "any number but 0 and 1"}
	case a.IsNumber():
		if a != tree.AnyNumber && b != tree.AnyNumber && (b.Narrower(a) || a == tree.Int64 && b == tree.Float32) {
			return loss{fails: `"Value Conversion Error" or "State Read Error"`, values: "a number that " + b.String() + " cannot hold", mild: b == tree.Float64}
		}
	case b == tree.Tuple:
		return loss{fails: unreadable, values: "any length but " + strconv.Itoa(len(to.Children))}
	case b == tree.Set:
		return loss{lost: "The order of the stored elements, and their duplicates, are silently lost", mild: true}
	case a == tree.Map && b == tree.Object:
		return loss{lost: "Each stored key that the object has no attribute for is silently dropped"}
	}
	return loss{}
}

const raiseVersion = "Raise the schema's Version and write an upgrader for version %d, or keep the old type."

func (c *Comparison) strandedState() {
	for _, ch := range c.changes {
		switch {
		case ch.after.Owner.Kind != finding.Resource:
		case ch.in == nil:
			c.checkVersions(ch)
			c.checkIdentityIsKept(ch)
		case !ch.readsOldState():
		case ch.after.Owner.Schema == finding.Identity:
			c.checkIdentity(ch)
		case ch.kept() && ch.now.Flags().WriteOnly && !ch.old.Flags().WriteOnly && !ch.in.Flags().WriteOnly:
			c.strand(ch, finding.Error, finding.Message{
				Case:    "made-write-only",
				Summary: "Stored Attribute Is Made Write-Only",
				Problem: fmt.Sprintf("%s makes %s write-only, but %s stored it, at the same version.", say.Subject(ch.after.Owner), say.At(ch.now), c.name()),
				Effect:  `With a value stored, every plan fails with "Invalid resource state upgrade", destroy included. OpenTofu says "Invalid provider response".`,
				Fix:     fmt.Sprintf("Raise the schema's Version and write an upgrader for version %d, or add a new write-only attribute beside it.", ch.before.Version),
			})
		case ch.kept():
			c.checkType(ch, fmt.Sprintf(raiseVersion, ch.before.Version))
		}
	}
}

func (c *Comparison) strand(ch change, severity finding.Severity, m finding.Message) {
	was, is := "absent", "absent"
	if ch.old != nil {
		was = describe(ch.old)
	}
	if ch.now != nil {
		is, c.stranded[ch.now] = describe(ch.now), true
	}
	c.report(ch, StrandedState, severity, m, was, is)
}

func (c *Comparison) checkType(ch change, fix string) {
	l := lossOf(ch.old.Served(), ch.now.Served())
	// Nothing write-only was stored.
	if l == (loss{}) || ch.old.Declaration().Flags().WriteOnly || ch.now.Facts.Faulty && ch.now.IsType() {
		return
	}
	if l.fails == "" && ch.after.Owner.Schema == "" && reindexing(ch.old, ch.now) != "" && isRead(ch) {
		// That breaks its readers, which matters more than its order.
		return
	}
	m := finding.Message{
		Case: "unreadable", Variant: kindWord(ch.now),
		Summary: "Stored State Can No Longer Be Read",
		Problem: fmt.Sprintf("%s has another type for %s than %s stored at version %d.", say.Subject(ch.after.Owner), say.Place(ch.now), c.name(), ch.before.Version),
		Fix:     fix,
	}
	switch {
	case l.fails == "":
		m.Case, m.Summary, m.Effect = "loses-data", "Stored State Loses Data", l.lost+"."
	case l.values != "":
		m.Effect = "Where state holds " + l.values + ", every plan fails with " + l.fails + ", destroy included."
	case ch.old.Role == tree.Block && ch.old.Kind.IsSequence():
		m.Effect = "Every plan fails with " + l.fails + ", destroy included, also for users who never wrote the block."
	default:
		m.Effect = "Where state holds any value but null, every plan fails with " + l.fails + ", destroy included."
	}
	declared := ch.old.Declaration()
	chosen := !declared.Configurable() || len(declared.Facts.Validators) > 0 || declared.Facts.Computed && c.Partial || ch.old.Served().IsCustom()
	c.strand(ch, finding.ErrorUnless(l.mild || l.values != "" && chosen), m)
}

func (c *Comparison) checkVersions(root change) {
	before, after := root.before, root.after
	if after.Version < before.Version {
		c.report(root, StrandedState, finding.Error, finding.Message{
			Case: "lowered-version", Variant: strconv.FormatInt(after.Version, 10),
			Summary: "Schema Version Is Lowered",
			Problem: fmt.Sprintf("%s has a lower version than %s stored.", say.Subject(after.Owner), c.name()),
			Effect:  `Every plan fails with "Resource instance managed by newer provider version", whatever upgraders there are.`,
			Fix:     fmt.Sprintf("Keep the Version at %d or above.", before.Version),
		}, fmt.Sprint("version ", before.Version), fmt.Sprint("version ", after.Version))
	}
	owner := after.Owner
	owner.Schema = finding.Label(map[string]string{"": finding.Prior, finding.Identity: finding.IdentityPrior}[owner.Schema], before.Version)
	prior := c.current[owner]
	if prior == nil || after.Version <= before.Version {
		return
	}
	for _, ch := range changesBetween(before, prior) {
		if ch.kept() {
			c.checkType(ch, "Declare it in the PriorSchema as it was released, and convert it in the upgrader.")
			continue
		}
		if ch.old == nil {
			continue
		}
		// It is no loss if the resource has dropped the attribute.
		if still, rest := route.Follow(after.Root, route.OfNames(ch.old.Path()).Steps, (*tree.Node).Served); len(rest) == 0 && !still.Flags().WriteOnly {
			ch.now = nil
			c.strand(ch, finding.ErrorUnless(!ch.old.Configurable()), finding.Message{
				Case:    "prior-lacks",
				Summary: "PriorSchema Lacks a Released Attribute",
				Problem: fmt.Sprintf("%s lacks %s, which %s stored.", say.Subject(prior.Owner), say.At(ch.old), c.name()),
				Effect:  "The upgrader never sees the stored value, so it is silently lost. Unless Read fills it in, the next plan updates or replaces the resource.",
				Fix:     "Declare it in the PriorSchema as it was released, and copy it in the upgrader.",
			})
		}
	}
}

// checkIdentityIsKept finds a resource that has dropped its identity, which Terraform takes for version 0.
func (c *Comparison) checkIdentityIsKept(root change) {
	owner := root.after.Owner
	owner.Schema = finding.Identity
	before := c.old[owner]
	isUnread := slices.ContainsFunc(c.UnreadInNew, func(f finding.Finding) bool { return f.Owner.Name == owner.Name })
	if root.after.Owner.Schema != "" || before == nil || before.Version == 0 || c.current[owner] != nil || isUnread {
		return
	}
	c.report(root, StrandedState, finding.Error, finding.Message{
		Case: "lowered-version", Variant: finding.Identity,
		Summary: "Identity Is Removed",
		Problem: fmt.Sprintf("%s has no identity, where %s stored one at version %d.", say.Subject(root.after.Owner), c.name(), before.Version),
		Effect:  `Under Terraform, every plan fails with "Resource instance managed by newer provider version".`,
		Fix:     "Keep the identity schema.",
	}, fmt.Sprint("an identity of version ", before.Version), "none")
}

// checkIdentity judges a stored identity, which Terraform decodes itself.
func (c *Comparison) checkIdentity(ch change) {
	m := finding.Message{
		Case:    "identity",
		Summary: "Stored Identity Can No Longer Be Used",
		Problem: fmt.Sprintf("%s differs at %s from what %s stored at version %d.", say.Subject(ch.after.Owner), say.At(cmp.Or(ch.old, ch.now)), c.name(), ch.before.Version),
		Effect:  `Under Terraform, every plan fails with "failed to decode identity".`,
		Fix:     fmt.Sprintf("Raise the identity's Version and write an upgrader for version %d, or keep the identity as it was.", ch.before.Version),
	}
	if ch.old == nil {
		m.Effect = `The stored identity has no value there. Under Terraform, once Read sets one, every plan fails with "Unexpected Identity Change".`
	} else if ch.kept() {
		l := lossOf(ch.old.Served(), ch.now.Served())
		if l.fails == "" {
			return
		} else if l.values != "" {
			m.Effect = "Where it holds " + l.values + `, every plan under Terraform fails with "failed to decode identity".`
		}
	}
	c.strand(ch, finding.Error, m)
}

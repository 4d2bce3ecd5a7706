package release

import (
	"fmt"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// BreakingChange is the rule's ID.
const BreakingChange finding.Rule = "breaking-change"

var breakingChangeRule = rule.Rule{
	ID: BreakingChange, Runs: rule.Releases,
	Finds: "a valid configuration that is now refused or ignored",
	Cases: []string{"type-removed", "removed", "renamed", "new-required", "made-required", "made-read-only", "made-sensitive", "block-swapped", "retyped", "reindexed", "narrowed", "related", "replaces", "import-removed", "parameter-count", "parameter-type", "null-refused", "result-type"},
	Doc: `
~~~go
"zone": schema.StringAttribute{Optional: true} // released
"zone": schema.StringAttribute{Required: true} // faulty
~~~

| Change | What users see |
|---|---|
| a type or function removed | ~Invalid resource type~, ~Unknown provider function~ or the like |
| an attribute or block removed or renamed | ~Unsupported argument~, ~Unsupported block type~ or ~Unsupported attribute~ |
| the same inside a nested attribute or an object | nothing: Terraform silently ignores the old setting. If the new name is required, ~attribute "name" is required~. |
| a new required attribute; optional made required | ~Missing required argument~, ~Missing Configuration for Required Attribute~; for ~IsRequired~, ~Invalid Block~ |
| made computed-only | ~Invalid Configuration for Read-Only Attribute~ |
| a block made an attribute, or the reverse | ~Unsupported block type~, ~Unsupported argument~ |
| a type that the old values do not convert to | ~Incorrect attribute value type~ |
| a computed list made a set; a computed set of strings made a list | ~Invalid index~ for ~ids[0]~; ~Invalid for_each argument~ |
| a stock validator of values, lengths, sizes or ranges that is narrowed or added | ~Invalid Attribute Value~ or the like |
| ~ConflictsWith~, ~ExactlyOneOf~ or their like, that refuses a choice of the released attributes | ~Invalid Attribute Combination~ |
| ~RequiresReplace~ added | a change that was made in place now says ~must be replaced~. It is a warning where the release's ~Update~ could not make that change. |
| ~ImportState~ removed | ~Resource Import Not Implemented~ |
| a function's parameters | ~Not enough function arguments~, ~Too many function arguments~, ~Invalid function argument~ |
| made sensitive | ~Output refers to sensitive values~ |

A validator is judged by a value that was valid and is refused, which the finding gives. One of your own, a changed pattern, and what replaces either are silent. A new one is a warning where the release's ~ValidateConfig~ or ~ModifyPlan~ looks at that attribute, and so may have refused the same.

Removing what the release had deprecated is a warning. So is a change that only some values fail, and a new shape for a value that users only read. A change of type that also strands state is reported once, as ~stranded-state~.

A major release can accept this rule alone, and still fail on the others:

~~~yaml
ignore:
  - rule: breaking-change
    reason: version 2 may break configurations
~~~
`,
}

const inMajor = " Or keep the change for a major release, and accept this finding there."

func (c *Comparison) breakingChanges() {
	c.removedTypes()
	for before, after := range c.pairs() {
		if after.Owner.Kind == finding.Function {
			c.changedSignature(before, after)
		} else if !c.Partial {
			c.narrowedRelations(before, after)
		}
	}
	for _, ch := range c.changes {
		switch {
		case ch.in == nil && ch.after.Owner.Schema == "":
			c.removedImport(ch)
		case ch.in == nil || ch.after.Owner.Schema != "" || c.stranded[ch.now] && ch.now.Flags().WriteOnly:
		case ch.old == nil:
			c.addedAttribute(ch)
		case !ch.kept():
			c.removedAttribute(ch)
		default:
			c.changedAttribute(ch)
		}
	}
}

func (c *Comparison) removedTypes() {
	current := map[finding.Owner]bool{}
	for _, t := range c.New.Types {
		current[finding.Owner{Kind: t.Kind, Name: t.Name}] = true
	}
	// unlisted holds the kinds whose whole list fails, so that none is known to be gone.
	unlisted := map[finding.Kind]bool{}
	for _, f := range c.UnreadInNew {
		unlisted[f.Owner.Kind] = unlisted[f.Owner.Kind] || f.Owner.Name == ""
	}
	for o := range current {
		// The list itself worked.
		unlisted[o.Kind] = false
	}
	for o, before := range c.old {
		if o.Schema != "" || o.Kind.IsSingle() || current[o] || unlisted[o.Kind] {
			continue
		}
		muxed := len(c.MaybeInSDK) > 0 && (o.Kind == finding.Resource || o.Kind == finding.DataSource)
		// An SDKv2 half may build its names, so a file's types could all be there.
		if muxed && (c.Partial || slices.ContainsFunc(c.MaybeInSDK, func(has func(string) bool) bool { return has(o.Name) })) {
			c.Untraced = append(c.Untraced, o)
			continue
		}
		m := finding.Message{
			Case:    "type-removed",
			Summary: "Type Is Removed",
			Problem: fmt.Sprintf("%s is in %s, and is gone.", say.Subject(o), c.name()),
			Effect:  `A configuration that uses it fails with "Invalid resource type" or the like.`,
			Fix:     "Keep it, with a DeprecationMessage, for at least one release." + inMajor,
		}
		if o.Kind == finding.Resource {
			m.Effect += ` State that holds one fails with "no schema available", even once it is gone from the configuration.`
		}
		c.report(change{before: before, after: before, old: before.Root}, BreakingChange, finding.ErrorUnless(before.Deprecated), m, "present", "absent")
	}
}

func (c *Comparison) breaks(ch change, severity finding.Severity, form, summary, does, effect, fix string) {
	was, is := "absent", "absent"
	if ch.old != nil {
		was = describe(ch.old)
	}
	if ch.now != nil {
		is = describe(ch.now)
	}
	m := finding.Message{Case: form, Summary: summary, Problem: say.Subject(ch.after.Owner) + " " + does + ".", Effect: effect, Fix: fix + inMajor}
	if form == "retyped" {
		m.Variant = kindWord(ch.now)
	}
	c.report(ch, BreakingChange, severity, m, was, is)
}

// isExpression reports whether users write n's attributes in an object expression,
// and not as the arguments of a block.
func isExpression(n *tree.Node) bool {
	return slices.ContainsFunc(slices.Collect(n.Lineage()), func(at *tree.Node) bool { return at.IsType() || at.Role == tree.Nested || at.Role == tree.Plain })
}

// mustBeWritten reports whether n is needed wherever its holder is written. A
// single block is, if something in it is.
func mustBeWritten(n *tree.Node) bool {
	if slices.Contains(n.Facts.Validators, "IsRequired") {
		return true
	} else if n.Role == tree.Block && n.Kind == tree.Object {
		return slices.ContainsFunc(n.Children, func(c tree.Node) bool { return mustBeWritten(&c) })
	}
	return n.Flags().Required || n.IsType() && n.IsNamed()
}

func missingError(n *tree.Node) string {
	switch {
	case slices.Contains(n.Facts.Validators, "IsRequired"):
		return `"Invalid Block"`
	case isExpression(n.Holder()):
		return `"Incorrect attribute value type"`
	case n.Role == tree.Block || n.Parent.Role == tree.Block:
		return `"Missing Configuration for Required Attribute" or "Missing required argument"`
	}
	return `"Missing required argument"`
}

func (c *Comparison) addedAttribute(ch change) {
	if mustBeWritten(ch.now) && ch.now.Configurable() && ch.wasIn.Configurable() {
		c.breaks(ch, finding.Error, "new-required", "New Attribute Is Required", "needs "+say.At(ch.now)+", which "+c.name()+" did not have",
			"An old configuration fails with "+missingError(ch.now)+".", "Make it optional, with a default if it needs one.")
	}
}

func (c *Comparison) removedAttribute(ch change) {
	old := ch.old
	effect := `A reference to it fails with "Unsupported attribute".`
	switch {
	case !old.Configurable():
	case isExpression(ch.in) && ch.renamed() && mustBeWritten(ch.now):
		effect = `A configuration that has the old name fails with "Incorrect attribute value type": attribute ` + say.Quote(ch.now.Name) + " is required."
	case isExpression(ch.in):
		effect = "Terraform silently ignores the old setting: there is no error, and the provider no longer gets the value."
	case old.Role == tree.Block:
		effect = `A configuration that has it fails with "Unsupported block type".`
	default:
		effect = `A configuration that sets it fails with "Unsupported argument".`
	}
	severity := finding.ErrorUnless(slices.ContainsFunc(slices.Collect(old.Lineage()), func(at *tree.Node) bool { return at.Place().Facts.Deprecated }) || ch.before.Deprecated)
	if ch.renamed() {
		if ch.readsOldState() {
			effect += " The stored value is dropped, and the new attribute starts as null."
		}
		c.breaks(ch, severity, "renamed", "Attribute Is Renamed", "seems to have renamed "+say.At(old)+" of "+c.name()+" to "+say.Quote(ch.now.Name), effect,
			"Keep "+say.Quote(old.Name)+" beside the new name, with a DeprecationMessage, for at least one release.")
		return
	}
	c.breaks(ch, severity, "removed", "Attribute Is Removed", "no longer has "+say.At(old)+", which "+c.name()+" had", effect, "Keep it, with a DeprecationMessage, for at least one release.")
}

func (c *Comparison) changedAttribute(ch change) {
	old, now := ch.old, ch.now
	was, is, wasSet := old.Flags(), now.Flags(), old.Configurable()
	// SDKv2 declares "id" optional, and refuses a value for it.
	if c.Partial && ch.in.Parent == nil && old.Name == "id" && was.Optional && was.Computed {
		wasSet = false
	}
	switch isBlock := now.Role == tree.Block; {
	case !wasSet:
	case (old.Role == tree.Block) != isBlock && old.IsNamed() && now.IsNamed():
		c.breaks(ch, finding.Error, "block-swapped", "Block and Attribute Are Swapped", "changes how "+say.At(now)+" is written",
			`A configuration that has it fails with `+map[bool]string{false: `"Unsupported block type"`, true: `"Unsupported argument"`}[isBlock]+".", "Keep it as it was.")
		return
	case is.ComputedOnly():
		c.breaks(ch, finding.ErrorUnless(old.Facts.Deprecated), "made-read-only", "Attribute Is Made Read-Only", "no longer lets users set "+say.At(now),
			`A configuration that sets it fails with "Invalid Configuration for Read-Only Attribute".`, "Keep it optional, with a DeprecationMessage, for at least one release.")
		return
	case c.isMadeRequired(ch):
		c.breaks(ch, finding.Error, "made-required", "Attribute Is Made Required", "needs "+say.At(now)+", which was optional in "+c.name(),
			"A configuration that leaves it out fails with "+missingError(now)+".", "Keep it optional.")
	}
	if values, fails := conversionOf(old.Served(), now.Served()); fails && !c.stranded[now] && (wasSet && now.Configurable() || values == "" && classOf(old.Served().Kind) != classOf(now.Served().Kind)) {
		effect := "A configuration that sets it" + values + ` fails with "Incorrect attribute value type".`
		if !wasSet {
			effect = "An expression that reads it as before fails."
		}
		// A single block and a list of blocks are written alike.
		if old.Role != tree.Block || now.Role != tree.Block {
			c.breaks(ch, finding.ErrorUnless(values != "" || !wasSet), "retyped", "Attribute Has Another Type", "has another type for "+say.Place(now)+" than "+c.name()+" had", effect,
				"Keep the old type, and add a new attribute beside it.")
		}
	}
	if wasSet && now.Configurable() && !c.Partial {
		c.narrowedLimit(ch)
		c.addedReplacement(ch)
	}
	if effect := reindexing(old, now); effect != "" && isRead(ch) {
		c.breaks(ch, finding.ErrorUnless(old.Declaration().Facts.Deprecated), "reindexed", "Collection Is Read in Another Way",
			"has another kind of collection for "+say.Place(now)+" than "+c.name()+" had", effect, "Keep the old type, and add a new attribute beside it.")
	}
	if kind := ch.after.Owner.Kind; is.Sensitive && !was.Sensitive && (kind == finding.Resource || kind == finding.DataSource) &&
		!slices.ContainsFunc(slices.Collect(old.Lineage()), func(at *tree.Node) bool { return at.Flags().Sensitive }) {
		c.breaks(ch, finding.Error, "made-sensitive", "Attribute Is Made Sensitive", "marks "+say.At(now)+" as sensitive, which "+c.name()+" did not",
			`A root output that uses it fails with "Output refers to sensitive values".`, "If it is a secret, accept this finding and tell users to mark their outputs.")
	}
}

// isMadeRequired reports whether users could leave something out, and now cannot.
func (c *Comparison) isMadeRequired(ch change) bool {
	if mustBeWritten(ch.old) {
		return false
	} else if slices.Contains(ch.now.Facts.Validators, "IsRequired") && !ch.now.Flags().Required {
		return !c.Partial && !isObscure(ch.before, ch.old)
	}
	return ch.old.Flags().Optional && mustBeWritten(ch.now) && ch.now.Configurable()
}

// reindexing returns what becomes of the expressions that read a list which is now a set, or the reverse.
func reindexing(old, now *tree.Node) (effect string) {
	switch from, to := old.Served(), now.Served(); {
	case from.Kind == tree.List && to.Kind == tree.Set:
		return `An expression that takes an element by its index fails with "Invalid index".`
	case from.Kind == tree.Set && to.Kind == tree.List && from.Elem().Kind == tree.String:
		return `A for_each over it fails with "Invalid for_each argument".`
	}
	return ""
}

// isRead reports whether the provider gives the value at ch, so that users must refer to it.
func isRead(ch change) bool { return !ch.old.Configurable() || ch.old.Declaration().Flags().Computed }

// conversionOf reports whether Terraform fails to convert a value written for one
// type to another, and if only for some values, says which.
func conversionOf(from, to *tree.Node) (values string, fails bool) {
	a, b := from.Kind, to.Kind
	switch l := lossOf(from, to); {
	case b == tree.Dynamic || l.fails == "" && (a != tree.Dynamic || b != tree.Object) && (a != tree.Map || b != tree.Object):
		return "", false
	case a == tree.Dynamic || a == tree.Map && b == tree.Object:
		return " to a value of another shape", true
	case l.values != "" && (!a.IsNumber() || b != tree.Bool):
		return " to " + l.values, true
	}
	return "", true
}

package release

import (
	"fmt"
	"strconv"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// changedSignature finds the calls of a function that no longer work.
func (c *Comparison) changedSignature(before, after *snapshot.Schema) {
	root := change{before: before, after: after, old: before.Root, now: after.Root}
	report := func(ch change, severity finding.Severity, form, effect, was, is string) {
		var variant string
		if form == "parameter-count" {
			variant = strconv.Itoa(len(after.Parameters))
		} else if ch.now != nil {
			variant = kindWord(ch.now)
		}
		c.report(ch, BreakingChange, severity, finding.Message{
			Case: form, Variant: variant,
			Summary: "Function Has Another Signature",
			Problem: fmt.Sprintf("%s no longer takes or gives what it did in %s.", say.Subject(after.Owner), c.name()),
			Effect:  effect, Fix: "Keep the signature, and add a new function beside it." + inMajor,
		}, was, is)
	}
	count := func(s *snapshot.Schema) string {
		return finding.Plural(len(s.Parameters), "parameter") + map[bool]string{true: " and a variadic one"}[s.Variadic != nil]
	}
	if len(after.Parameters) > len(before.Parameters) {
		report(root, finding.Error, "parameter-count", `A call fails with "Not enough function arguments".`, count(before), count(after))
		return
	} else if after.Variadic == nil && (len(after.Parameters) < len(before.Parameters) || before.Variadic != nil) {
		report(root, finding.Error, "parameter-count", `A call fails with "Too many function arguments".`, count(before), count(after))
		return
	}
	parameter := func(s *snapshot.Schema, i int) *snapshot.Parameter {
		if i < len(s.Parameters) {
			return &s.Parameters[i]
		}
		return s.Variadic
	}
	compareTypes := func(old, now *tree.Node, isReturn bool) {
		for _, ch := range changesBetween(&snapshot.Schema{Root: old}, &snapshot.Schema{Root: now}) {
			ch.before, ch.after = before, after
			switch {
			case isReturn && ch.old != nil && (!ch.kept() && ch.in != nil || classOf(ch.old.Served().Kind) != classOf(ch.now.Served().Kind) && ch.now.Served().Kind != tree.Dynamic):
				report(ch, finding.Warning, "result-type", "An expression that reads the result as before fails.", describe(old), describe(now))
			case isReturn && ch.kept() && reindexing(ch.old, ch.now) != "":
				report(ch, finding.Warning, "result-type", reindexing(ch.old, ch.now), describe(old), describe(now))
			case isReturn || ch.now == nil:
			case !ch.kept():
				report(ch, finding.Error, "parameter-type", `A call without it fails with "Invalid function argument".`, "no "+say.Quote(ch.now.Name), describe(ch.now))
			default:
				if values, fails := conversionOf(ch.old.Served(), ch.now.Served()); fails {
					report(ch, finding.ErrorUnless(values != ""), "parameter-type", "A call that sets it"+values+` fails with "Invalid function argument".`, describe(ch.old), describe(ch.now))
				}
			}
		}
	}
	for i := 0; i <= len(before.Parameters) && parameter(before, i) != nil; i++ {
		was, is := parameter(before, i), parameter(after, i)
		if old, now := before.Parameter(*was), after.Parameter(*is); old != nil && now != nil {
			if compareTypes(old, now, false); was.AllowNull && !is.AllowNull {
				report(change{before: before, after: after, old: old, now: now}, finding.Error, "null-refused", `A call that passes null fails with "Invalid function argument".`, "may be null", "may not")
			}
		}
	}
	if old, now := before.Root.Return(), after.Root.Return(); old != nil && now != nil {
		compareTypes(old, now, true)
	}
}

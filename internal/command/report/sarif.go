package report

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
)

// Tool describes schemacheck itself.
type Tool struct {
	Version string
	// Home is the address of its repository.
	Home string
}

// SARIF encodes a report for code scanning. Files are relative to the repository's root.
func SARIF(r *Report, root string, tool Tool) string {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}, Invocations: []sarifInvocation{{Successful: r.Types > 0}}}
	run.Tool.Driver = sarifDriver{Name: "schemacheck", Version: tool.Version, InformationURI: tool.Home}
	for _, each := range rules.All {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, describeRule(each, tool.Home+"/blob/main/docs/"))
	}
	if limits := r.limits(); limits != "" {
		run.Invocations[0].Notifications = []sarifNotification{{"note", plain(limits)}}
	}
	lines, seen := sourceLines{}, map[finding.Key]int{}
	for _, f := range r.Findings {
		seen[f.Key()]++
		result := sarifResult{
			RuleID: f.Rule, Level: f.Severity, Message: plain(f.Summary + "\n\n" + f.Body()),
			Locations: []sarifLocation{locationOf(f.Position, lines.endOf(f), root, lines)}, PartialFingerprints: fingerprints(f.Key(), seen[f.Key()]),
		}
		// GitHub keeps a hundred related places, and shows those that the message links to.
		for i, place := range f.Related[:min(100, len(f.Related))] {
			l := locationOf(place.Position, lines.lineEnd(place.Position), root, lines)
			l.ID, l.Message = i+1, plain(place.Note)
			result.RelatedLocations = append(result.RelatedLocations, l)
			result.Message.Text += fmt.Sprintf("\n[%s](%d)", escapeLink.Replace(place.Note), l.ID)
		}
		if f.Patch != nil {
			result.Fixes = []sarifFix{fixOf(f.Patch, root, lines)}
		}
		run.Results = append(run.Results, result)
	}
	return indented(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

// Even plain text has placeholders and links in SARIF, and a provider's name must
// not become one.
var (
	escapeBraces = strings.NewReplacer("{", "{{", "}", "}}")
	escapeLink   = strings.NewReplacer("{", "{{", "}", "}}", `\`, `\\`, "[", `\[`, "]", `\]`)
)

func plain(text string) sarifText {
	return sarifText{Text: strings.ReplaceAll(escapeBraces.Replace(text), "](", `\](`)}
}

// fingerprints identifies the nth finding of a key. GitHub reads only the first of
// the two names.
func fingerprints(key finding.Key, n int) map[string]string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", []string{string(key.Rule), string(key.Owner.Kind), key.Owner.Name, key.Owner.Schema, key.Path, key.Case, key.Variant}))
	id := fmt.Sprintf("%x:%d", sum[:8], n)
	return map[string]string{"primaryLocationLineHash": id, "schemacheckKey/v1": id}
}

func locationOf(start, end finding.Position, root string, lines sourceLines) (l sarifLocation) {
	l.PhysicalLocation.ArtifactLocation.URI = (&url.URL{Path: relative(root, start.File)}).String()
	l.PhysicalLocation.Region = sarifRegion{max(1, start.Line), lines.column(start), max(1, end.Line), lines.column(end)}
	return l
}

func fixOf(p *finding.Patch, root string, lines sourceLines) sarifFix {
	var change sarifChange
	for _, e := range p.Edits {
		at := locationOf(e.Start.Position, e.End.Position, root, lines).PhysicalLocation
		change.ArtifactLocation, change.Replacements = at.ArtifactLocation, append(change.Replacements, sarifReplacement{at.Region, sarifContent{e.Text}})
	}
	fix := sarifFix{Description: plain(p.Title + "."), Changes: []sarifChange{change}}
	if fix.Properties.Suggestion = !p.IsCertain(); fix.Properties.Suggestion {
		fix.Description = plain(p.Title + ". This is only a suggestion: " + p.Doubt + ".")
	}
	return fix
}

// relativeLink matches a link of a rule's page, to another page or to its own.
var relativeLink = regexp.MustCompile(`\]\((\w+\.md)?(#[\w-]+)?\)`)

// describeRule makes the links of a rule's page lead to the docs at an address.
func describeRule(r *rule.Rule, docs string) sarifRule {
	page := escapeBraces.Replace(relativeLink.ReplaceAllStringFunc(r.Page(), func(link string) string {
		return "](" + docs + strings.Replace(link, "(#", "(rules.md#", 1)[len("]("):]
	}))
	finds := plain("Finds " + r.Finds + ".")
	return sarifRule{ID: r.ID, ShortDescription: finds, FullDescription: finds, Help: sarifText{page, page}, HelpURI: docs + "rules.md#" + string(r.ID)}
}

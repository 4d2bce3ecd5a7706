package config

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// Entry is one item of the file's ignore list. With a Case it covers the one fault
// of that key, and without, all that its Ignore does.
type Entry struct {
	finding.Ignore
	Case, Variant string
	// Which is a finding's TieBreak. It is written only where two faults had one key.
	Which string
	// With holds the flags that the run which accepted it had, of those that change
	// what can be found.
	With string
	// Shared is set if it shares keys with other entries, through a YAML anchor.
	Shared bool
	// Fault describes the fault in words, in the place of Case, Variant and Which.
	Fault string
}

// IsExact reports whether e is tied to one fault, as those that -accept writes are.
func (e Entry) IsExact() bool { return e.Case != "" || e.Fault != "" }

// Content returns e without its place in the file.
func (e Entry) Content() Entry {
	e.Position = finding.Position{}
	return e
}

// keys holds those of an entry, in the order in which they are written.
var keys = []string{"rule", "kind", "name", "schema", "path", "case", "variant", "which", "fault", "with", "reason"}

func (e *Entry) fields() map[string]*string {
	return map[string]*string{
		"rule": (*string)(&e.Rule), "kind": (*string)(&e.Kind), "name": &e.Name, "schema": &e.Schema, "path": &e.Path,
		"case": &e.Case, "variant": &e.Variant, "which": &e.Which, "fault": &e.Fault, "with": &e.With, "reason": &e.Reason,
	}
}

func (c *Config) parseEntry(node *yaml.Node) error {
	var e Entry
	e.Position = finding.Position{File: c.path, Line: node.Line, Column: node.Column}
	e.Shared = hasAnchor(node)
	fields := e.fields()
	err := pairs(node, keys, func(name, value *yaml.Node) (err error) {
		key := name.Value
		switch *fields[key], err = scalar(key, value); {
		case err != nil:
		case key == "rule":
			c.named = append(c.named, value)
		case key == "kind" && e.Kind != "" && !slices.Contains(inventory.Kinds(), e.Kind):
			var kinds []string
			for _, kind := range inventory.Kinds() {
				kinds = append(kinds, string(kind))
			}
			return problem(value, "unknown kind %q; did you mean %q?", e.Kind, spell.Nearest(string(e.Kind), kinds))
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case e.Rule == "":
		return problem(node, "an ignore needs a rule")
	case e.Case == "" && e.Variant+e.Which != "":
		return problem(node, "an ignore with a variant or a which needs a case")
	}
	c.Entries = append(c.Entries, e)
	return nil
}

func hasAnchor(n *yaml.Node) bool {
	return n.Anchor != "" || n.Alias != nil && n.Alias.Kind == yaml.MappingNode || slices.ContainsFunc(n.Content, hasAnchor)
}

// EntriesFor returns an entry for each of the accepted findings, which are among all.
func EntriesFor(accepted, all []finding.Finding, reason string) (entries []Entry) {
	shared, seen := finding.SharedKeys(all), map[Entry]bool{}
	for _, f := range accepted {
		e := Entry{Ignore: finding.Ignore{Rule: f.Rule, Owner: f.Owner, Path: f.Dotted(), Reason: reason}, Case: f.Case, Variant: f.Variant}
		if shared[f.Key()] {
			e.Which = f.TieBreak
		}
		if !seen[e] {
			seen[e], entries = true, append(entries, e)
		}
	}
	return entries
}

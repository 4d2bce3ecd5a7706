package baseline

import (
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// fillOmissions makes sure that what a file may have omitted causes no finding, and
// returns the sentence that names it. A file does not say which program wrote it, so
// we trust it to show something only if it shows one such thing.
func fillOmissions(old, current *snapshot.Provider) string {
	omitted := []string{"defaults", "validators", "plan modifiers", "imports", "upgraders", "kinds of number"}
	shows := func(test func(*snapshot.Schema) bool) bool {
		return slices.ContainsFunc(old.Types, func(t *snapshot.Type) bool { return slices.ContainsFunc(t.Schemas, test) })
	}
	// Only Terraform writes these, and only since it has known all the rest.
	isRecent := shows(func(s *snapshot.Schema) bool {
		return s.Owner.Schema == finding.Identity || s.Owner.Kind == finding.Action || s.Owner.Kind == finding.ListResource
	})
	if !isRecent && !shows(hasWriteOnly) {
		omitted = append(omitted, "write-only attributes")
		index := current.Index()
		for o, s := range old.Index() {
			if index[o] != nil {
				copyWriteOnly(s.Root, index[o].Root)
			}
		}
	}
	isFunction := func(s *snapshot.Schema) bool { return s.Owner.Kind == finding.Function }
	if !isRecent && shows(isFunction) && !shows(func(s *snapshot.Schema) bool { return isFunction(s) && s.Deprecated }) {
		omitted = append(omitted, "deprecations of functions")
		for _, s := range old.Index() {
			s.Deprecated = s.Deprecated || isFunction(s)
		}
	}
	if !shows(func(s *snapshot.Schema) bool { return s.Owner.Schema == finding.Identity }) {
		omitted = append(omitted, "identities")
	}
	for _, kind := range []finding.Kind{finding.Function, finding.EphemeralResource, finding.Action, finding.ListResource} {
		if !shows(func(s *snapshot.Schema) bool { return s.Owner.Kind == kind }) {
			omitted = append(omitted, strings.ReplaceAll(string(kind), "-", " ")+"s")
		}
	}
	return "That file shows no " + strings.Join(omitted, ", ") + " or state stores, so those were not compared."
}

func hasWriteOnly(s *snapshot.Schema) (found bool) {
	s.Root.Each(func(n *tree.Node) { found = found || n.Flags().WriteOnly })
	return found
}

// copyWriteOnly takes each attribute of old to have been write-only if it is so now.
func copyWriteOnly(old, now *tree.Node) {
	old.Facts.WriteOnly = now.Flags().WriteOnly && !old.Facts.Computed
	for i := range old.Children {
		if same := now.Child(old.Children[i].Name); same != nil {
			copyWriteOnly(&old.Children[i], same)
		} else if old.Elem() != nil && now.Elem() != nil {
			copyWriteOnly(old.Elem(), now.Elem())
		}
	}
}

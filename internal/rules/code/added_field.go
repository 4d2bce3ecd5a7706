package code

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
)

// addsField reports whether the repair of f is a new field in a model.
func addsField(f finding.Finding) bool { return f.Repair != nil && f.Repair.Kind == finding.AddField }

func (c conversion) has(f finding.Finding) bool {
	return slices.ContainsFunc(c.found, func(other finding.Finding) bool { return other.Cause == f.Cause })
}

// doubtUnfilledFields doubts a new field in a model that a run saves without having
// read it. The field would be null there, in place of what the state holds.
func doubtUnfilledFields(write conversion, earlier []conversion) {
	for i, f := range write.found {
		if addsField(f) && !slices.ContainsFunc(earlier, func(c conversion) bool { return !c.writes && c.has(f) }) {
			write.found[i].Repair = f.Repair.Doubted("the field must also be given its value, or a null is saved")
		}
	}
}

// doubtSharedFields doubts a new field in a model that also serves a schema with no such attribute.
func doubtSharedFields(all []conversion) {
	if !slices.ContainsFunc(all, func(c conversion) bool { return slices.ContainsFunc(c.found, addsField) }) {
		return
	}
	byType := map[gotype.Type][]conversion{}
	for _, c := range all {
		byType[c.goType] = append(byType[c.goType], c)
	}
	for _, c := range all {
		for i, f := range c.found {
			if addsField(f) && slices.ContainsFunc(byType[c.goType], func(other conversion) bool { return !other.has(f) }) {
				c.found[i].Repair = f.Repair.Doubted(finding.NotForAll)
			}
		}
	}
}

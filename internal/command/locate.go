package command

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// locate gives each finding that has no position that of its attribute, and adds
// the related places that its hint names.
func locate(found []finding.Finding, m *module.Module, program *source.Program, tracer *trace.Tracer, providers []*snapshot.Provider) {
	types := map[finding.Owner]*snapshot.Type{}
	fallback := finding.Position{File: filepath.Join(m.Root, "go.mod"), Line: 1, Column: 1}
	for _, p := range slices.Backward(providers) {
		for _, t := range p.Types {
			types[finding.Owner{Kind: t.Kind, Name: t.Name}] = t
			if at := tracer.MethodPosition(t, "Resources"); t.Kind == finding.Provider && at.File != "" {
				fallback = at
			}
		}
	}
	customTypes := map[string]finding.Position{}
	for i := range found {
		f := &found[i]
		relate := func(at finding.Position, note string) {
			if at.File != "" && at != f.Position {
				f.Related = append(f.Related, finding.Place{Position: at, Note: note})
			}
		}
		t := types[finding.Owner{Kind: f.Owner.Kind, Name: f.Owner.Name}]
		var s *snapshot.Schema
		if t != nil {
			s = t.Schema(f.Owner.Schema)
		}
		switch {
		case s == nil && t != nil && f.Position.File == "":
			f.Position = cmp.Or(tracer.MethodPosition(t, "Schema"), tracer.MethodPosition(t, "Metadata"), fallback)
		case s == nil:
			f.Position = cmp.Or(f.Position, fallback)
		case f.Position.File != "":
			if f.Hint.Declared != nil {
				d := tracer.Locate(t, s, f.Hint.Declared, finding.Hint{})
				note := "the schema is declared here"
				if d.Exact && len(f.Hint.Declared) > 0 {
					note = strconv.Quote(strings.Join(f.Hint.Declared, ".")) + " is declared here"
				}
				relate(d.Name, note)
			}
		default:
			d := tracer.Locate(t, s, f.Path, f.Hint)
			f.Position = cmp.Or(d.Name, tracer.MethodPosition(t, s.Method), fallback)
			if d.Exact && len(f.Path) > 0 && d.Literal.File != "" {
				if f.Hint.AboutName {
					relate(d.Literal, "it is described here")
				} else {
					f.Position = d.Literal
					relate(d.Name, "it is named here")
				}
			}
			relate(d.Entry, map[string]string{"Validators": "the validator", "PlanModifiers": "the plan modifier"}[f.Hint.Field]+" is here")
			switch {
			case f.Cause != "" || !d.Exact:
			case len(f.Path) > 0:
				// A function that declares an attribute for many types is one cause.
				f.Cause = f.Position.String() + f.Variant + f.TieBreak
			case f.Rule == live.MissingUpgrader && d.Name.File != "":
				// So are the types that share both their schema and their upgraders.
				f.Cause = f.Position.String() + f.Variant + t.Impl.Type
			}
		}
		if id := f.Hint.GoType; id != "" {
			if _, known := customTypes[id]; !known {
				customTypes[id] = program.TypePosition(id)
			}
			relate(customTypes[id], "the custom type is declared here")
		}
	}
}

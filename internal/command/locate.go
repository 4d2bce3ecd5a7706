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

// locator places findings in the provider's source.
type locator struct {
	program *source.Program
	tracer  *trace.Tracer
	types   map[finding.Owner]*snapshot.Type
	// fallback is for a fault that has no place of its own.
	fallback    finding.Position
	customTypes map[string]finding.Position
}

// locate gives each finding that has no position that of its attribute, and adds
// the related places that its hint names.
func locate(found []finding.Finding, m *module.Module, program *source.Program, tracer *trace.Tracer, providers []*snapshot.Provider) {
	l := locator{
		program: program, tracer: tracer, types: map[finding.Owner]*snapshot.Type{}, customTypes: map[string]finding.Position{},
		fallback: finding.Position{File: filepath.Join(m.Root, "go.mod"), Line: 1, Column: 1},
	}
	for _, p := range slices.Backward(providers) {
		for _, t := range p.Types {
			l.types[finding.Owner{Kind: t.Kind, Name: t.Name}] = t
			if t.Kind == finding.Provider {
				l.fallback = cmp.Or(tracer.MethodPosition(t, "Resources"), l.fallback)
			}
		}
	}
	for i := range found {
		l.place(&found[i])
	}
}

func (l locator) place(f *finding.Finding) {
	t := l.types[finding.Owner{Kind: f.Owner.Kind, Name: f.Owner.Name}]
	var s *snapshot.Schema
	if t != nil {
		s = t.Schema(f.Owner.Schema)
	}
	switch {
	case f.Position.File != "":
		if s != nil && f.Hint.Declared != nil {
			l.relateDeclaration(f, t, s)
		}
	case s != nil:
		l.placeInSchema(f, t, s)
	case t != nil:
		f.Position = cmp.Or(l.tracer.MethodPosition(t, "Schema"), l.tracer.MethodPosition(t, "Metadata"), l.fallback)
	default:
		f.Position = l.fallback
	}
	if id := f.Hint.GoType; id != "" {
		if _, known := l.customTypes[id]; !known {
			l.customTypes[id] = l.program.TypePosition(id)
		}
		relate(f, l.customTypes[id], "the custom type is declared here")
	}
}

// relateDeclaration shows, beside a fault in the code, what it disagrees with.
func (l locator) relateDeclaration(f *finding.Finding, t *snapshot.Type, s *snapshot.Schema) {
	d := l.tracer.Locate(t, s, f.Hint.Declared, finding.Hint{})
	note := "the schema is declared here"
	if d.Exact && len(f.Hint.Declared) > 0 {
		note = strconv.Quote(strings.Join(f.Hint.Declared, ".")) + " is declared here"
	}
	relate(f, d.Name, note)
}

// placeInSchema puts f where its attribute is declared.
func (l locator) placeInSchema(f *finding.Finding, t *snapshot.Type, s *snapshot.Schema) {
	d := l.tracer.Locate(t, s, f.Path, f.Hint)
	named := cmp.Or(d.Name, l.tracer.MethodPosition(t, s.Method), l.fallback)
	switch describedApart := d.Exact && len(f.Path) > 0 && d.Literal.File != ""; {
	case !describedApart:
		f.Position = named
	case f.Hint.AboutName:
		f.Position = named
		relate(f, d.Literal, "it is described here")
	default:
		f.Position = d.Literal
		relate(f, d.Name, "it is named here")
	}
	relate(f, d.Entry, map[string]string{"Validators": "the validator", "PlanModifiers": "the plan modifier"}[f.Hint.Field]+" is here")
	switch {
	case f.Cause != "" || !d.Exact:
	case f.Hint.SharedAt != nil:
		f.Cause = l.tracer.Locate(t, s, f.Hint.SharedAt, finding.Hint{}).Name.String()
	case len(f.Path) > 0:
		// A function that declares an attribute for many types is one cause.
		f.Cause = f.Position.String() + f.Variant + f.TieBreak
	case f.Rule == live.MissingUpgrader && d.Name.File != "":
		// So are the types that share both their schema and their upgraders.
		f.Cause = f.Position.String() + f.Variant + t.Impl.Type
	}
}

func relate(f *finding.Finding, at finding.Position, note string) {
	if at.File != "" && at != f.Position {
		f.Related = append(f.Related, finding.Place{Position: at, Note: note})
	}
}

// Package repair turns the repairs that rules ask for into edits of the provider's
// source, and applies edits to a file's text. It writes no file.
package repair

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
)

// writers holds, for each kind of repair, what writes its patch. That gives nil if
// the code has no form that it knows.
var writers = map[finding.RepairKind]func(request) *draft{
	finding.AddField: addField, finding.AddKey: addKey, finding.SetComputed: setComputed, finding.RespellPath: respellPath,
	finding.Unquote: unquote, finding.TakeAddress: takeAddress, finding.GuardConfigure: guardConfigure, finding.ReturnAfterError: returnAfterError,
	finding.DropIgnore: dropIgnore,
}

// request is a finding that has a repair.
type request struct {
	*code
	*finding.Repair
	finding *finding.Finding
	// at is where the finding points.
	at place
}

// Attach gives each finding the end of the code that it points at, and the patch of its
// repair. Only files that the author writes, in the module m, are patched.
func Attach(found []finding.Finding, m *module.Module, loaded []*source.Package) {
	c := newCode(m, loaded)
	for i := range found {
		f := &found[i]
		at := c.placeOf(f.Position)
		if at.file == nil {
			continue
		}
		edited := at.file
		if n := at.widestOnItsLine(); n != nil {
			f.End = at.point(n.End()).Position
		}
		if f.Repair != nil {
			// A finding must not be lost to a bug in what writes its edit.
			if d, _ := safe.Get(func() *draft { return writers[f.Repair.Kind](request{c, f.Repair, f, at}) }); d != nil {
				edited, f.Patch = d.file, &d.Patch
				if d.Doubt = cmp.Or(f.Repair.Doubt, d.Doubt); f.Severity == finding.Note {
					d.Doubt = "the fault is not certain"
				}
			}
		}
		if why := edited.whyNotEdited(); why != "" {
			f.Patch, f.Fix = nil, f.Fix+" "+why
		}
	}
}

// places returns where the finding points, and then its related places that are in the source.
func (r request) places() []place {
	all := []place{r.at}
	for _, related := range r.finding.Related {
		all = append(all, r.placeOf(related.Position))
	}
	return slices.DeleteFunc(all, func(p place) bool { return p.file == nil })
}

// theOne returns the match that the finding is about. Of several, that is the only one in the
// smallest statement, declaration or file around one of the finding's places that has any.
func theOne[N ast.Node](r request, matches []match[N]) (_ match[N], ok bool) {
	scopes := []func(place) ast.Node{
		place.widest,
		func(p place) ast.Node { return innermost[ast.Stmt](p) },
		func(p place) ast.Node { return p.around[max(0, len(p.around)-2)] },
		func(p place) ast.Node { return p.syntax },
	}
	for _, scope := range scopes {
		for _, p := range r.places() {
			inside := slices.DeleteFunc(slices.Clone(matches), func(m match[N]) bool { return !holds(scope(p), m.node) })
			if len(inside) > 0 {
				return inside[0], len(inside) == 1
			}
		}
	}
	if len(matches) != 1 {
		return match[N]{}, false
	}
	return matches[0], true
}

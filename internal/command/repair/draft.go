package repair

import (
	"cmp"
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// draft is a patch that is being written.
type draft struct {
	*file
	finding.Patch
}

func (f *file) draft(title string) *draft { return &draft{f, finding.Patch{Title: title}} }

func (d *draft) replace(from, to token.Pos, text string) *draft {
	if e := (finding.Edit{Start: d.point(from), End: d.point(to), Text: text}); !slices.Contains(d.Edits, e) {
		d.Edits = append(d.Edits, e)
	}
	return d
}

func (d *draft) insert(at token.Pos, text string) *draft { return d.replace(at, at, text) }

// indentOf returns the indentation of a line whose first token is at pos, as gofmt writes it.
func (f *file) indentOf(pos token.Pos) string { return strings.Repeat("\t", f.point(pos).Column-1) }

// addLast puts one more item before a closing brace. The last of the others ends at
// end. Items on one line are parted by the separator, and a line ends with the terminator.
func (d *draft) addLast(end, brace token.Pos, item, separator, terminator string) *draft {
	if d.point(end).Line == d.point(brace).Line {
		return d.insert(end, separator+item)
	}
	return d.insert(brace, "\t"+item+terminator+"\n"+d.indentOf(brace))
}

// addElement adds the last element of a composite literal.
func (d *draft) addElement(to *ast.CompositeLit, element string) *draft {
	if len(to.Elts) == 0 {
		return d.addLast(to.Lbrace+1, to.Rbrace, element, "", ",")
	}
	return d.addLast(to.Elts[len(to.Elts)-1].End(), to.Rbrace, element, ", ", ",")
}

var (
	packageMark   = regexp.MustCompile(`«[^»]*»\.`)
	notIdentifier = regexp.MustCompile(`^[^a-zA-Z]+|\W`)
)

// qualified returns the Go of a finding.Repair as this file must write it, and adds the imports that it lacks.
func (d *draft) qualified(code string) string {
	return packageMark.ReplaceAllStringFunc(code, func(mark string) string {
		name := d.importName(strings.TrimSuffix(strings.TrimPrefix(mark, "«"), "»."))
		return strings.TrimLeft(name+".", ".")
	})
}

// importName gives "." for a package whose names need no qualifier.
func (d *draft) importName(importPath string) string {
	if importPath == d.ImportPath || importPath == "main" {
		return "."
	}
	taken := d.Types.Scope().Names()
	for _, spec := range d.syntax.Imports {
		imported := d.TypesInfo.PkgNameOf(spec)
		if imported.Imported().Path() == importPath && imported.Name() != "_" {
			return imported.Name()
		}
		taken = append(taken, imported.Name())
	}
	stem := cmp.Or(notIdentifier.ReplaceAllString(path.Base(importPath), ""), "pkg")
	name, spec := stem, strconv.Quote(importPath)
	for i := 2; slices.Contains(taken, name); i++ {
		name = stem + strconv.Itoa(i)
	}
	if name != path.Base(importPath) {
		spec = name + " " + spec
	}
	d.addImport(spec)
	return name
}

// addImport puts an import after the framework's, or else after all.
func (d *draft) addImport(spec string) {
	var block *ast.GenDecl
	var after *ast.ImportSpec
	for _, decl := range d.syntax.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.IMPORT && decl.Lparen.IsValid() {
			for _, other := range decl.Specs {
				if other := other.(*ast.ImportSpec); after == nil || isFramework(other) || !isFramework(after) {
					block, after = decl, other
				}
			}
		}
	}
	switch {
	case block == nil:
		d.insert(d.syntax.Name.End(), "\n\nimport "+spec)
	case after.Comment != nil:
		d.insert(after.Comment.End(), "\n\t"+spec+"\n")
	default:
		d.insert(after.End(), "\n\t"+spec)
	}
}

func isFramework(spec *ast.ImportSpec) bool {
	return strings.Contains(spec.Path.Value, module.Framework)
}

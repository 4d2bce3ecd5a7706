package module

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// describingMethod matches the method that describes a resource or the like. Its
// group is the receiver's type.
var describingMethod = regexp.MustCompile(`(?m)^\s*func \((?:\w+ )?\*?(\w+)\) (?:\w*Schema|Definition)\([^)]*(?:Schema|Definition)Request`)

// UnimportedTypes names the resources and the like that lie in packages which no
// provider of the module imports, and which are therefore not loaded.
func (m *Module) UnimportedTypes(roots []*Package) (names []string) {
	roots = slices.Clone(roots)
	for _, p := range m.Packages {
		if !p.DepOnly && slices.Contains(p.Imports, Framework+"/provider") {
			roots = append(roots, p)
		}
	}
	others := maps.Clone(m.Packages)
	for _, p := range m.Closure(roots...) {
		delete(others, p.ImportPath)
	}
	for _, p := range others {
		for i := 0; !p.DepOnly && p.importsFramework() && i < len(p.GoFiles); i++ {
			// A file that cannot be read declares nothing.
			code, _ := os.ReadFile(filepath.Join(p.Dir, p.GoFiles[i]))
			for _, match := range describingMethod.FindAllSubmatch(code, -1) {
				names = append(names, p.Name+"."+string(match[1]))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (p *Package) importsFramework() bool {
	return slices.ContainsFunc(p.Imports, func(path string) bool { return strings.HasPrefix(path, Framework+"/") })
}

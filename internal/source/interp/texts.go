package interp

import (
	"regexp"
	"slices"
	"strings"
)

// These hold the standard library's functions that we work out for a constant text.
var (
	textChanges = map[string]func(string) string{"strings.ToLower": strings.ToLower, "strings.ToUpper": strings.ToUpper, "strings.TrimSpace": strings.TrimSpace}
	textTests   = map[string]func(string, string) bool{
		"strings.HasPrefix": strings.HasPrefix, "strings.HasSuffix": strings.HasSuffix, "strings.Contains": strings.Contains, "strings.EqualFold": strings.EqualFold,
	}
)

// parsers holds those that give an error for an empty text, with the position of that.
var parsers = map[string]int{
	"strconv.Atoi": 0, "strconv.ParseInt": 0, "strconv.ParseUint": 0, "strconv.ParseFloat": 0, "strconv.ParseBool": 0, "time.ParseDuration": 0, "time.Parse": 1,
	"net.ParseCIDR": 0, "net.ParseMAC": 0, "net/netip.ParseAddr": 0, "net/netip.ParsePrefix": 0, "net/url.ParseRequestURI": 0, "net/mail.ParseAddress": 0,
}

// onText returns the result of a call to one of those, if its text may be a constant. Otherwise it is nil.
func (m *Machine) onText(c Call) Value {
	if pkg := c.Func.Pkg(); pkg == nil || strings.Contains(pkg.Path(), ".") {
		return nil
	}
	name, at := c.Func.FullName(), 0
	var known func(text string) Value
	switch i, isParser := parsers[name]; {
	case textChanges[name] != nil:
		known = func(text string) Value { return Str(textChanges[name](text)) }
	case textTests[name] != nil:
		if other, ok := c.Args[1].(Str); ok {
			known = func(text string) Value { return Bool(textTests[name](text, string(other))) }
		}
	case name == "(*regexp.Regexp).MatchString":
		if pattern := patternOf(c.Args[0]); pattern != nil {
			at, known = 1, func(text string) Value { return Bool(pattern.MatchString(text)) }
		}
	case isParser:
		at, known = i, func(text string) Value {
			results := FromOutside(c.Result).(*Tuple)
			if text == "" {
				results.Values[len(results.Values)-1] = &Symbol{NonNil: true}
			}
			return results
		}
	}
	if known == nil || !slices.ContainsFunc(m.Alternatives(c.Args[at]), func(v Value) bool { _, ok := v.(Str); return ok }) {
		return nil
	}
	return m.Each(c.Args[at], func(text Value) Value {
		if text, ok := text.(Str); ok {
			return known(string(text))
		}
		return workedOut(opaqueBy(m.deciderOf(text), c.Result, nil), c.Func, []Value{text})
	})
}

// patternOf returns the regular expression that v is, if it was compiled from a constant.
func patternOf(v Value) *regexp.Regexp {
	if s, ok := v.(*Symbol); ok && s.By != nil && s.By.FullName() == "regexp.MustCompile" {
		if text, ok := s.from[0].(Str); ok {
			pattern, _ := regexp.Compile(string(text))
			return pattern
		}
	}
	return nil
}

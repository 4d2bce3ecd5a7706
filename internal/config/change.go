package config

import (
	"bytes"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// Change is an edit to the file's list.
type Change struct {
	Add []Entry
	// Drop holds the indexes of entries, in rising order.
	Drop []int
}

// changed returns the file after a change. That is made in its text, since writing
// the parsed document again would lose its layout and some of its comments.
func (c *Config) changed(change Change) (*Config, error) {
	saving := encodingOf(c.saved)
	decoded, err := saving.NewDecoder().String(string(c.saved))
	if err != nil {
		return nil, err
	}
	after, text := c, newText(decoded)
	steps := []func(){func() { text.drop(after.list, change.Drop) }, func() { text.add(after, change.Add) }}
	for _, step := range steps {
		step()
		saved, err := saving.NewEncoder().Bytes([]byte(text.String()))
		if err != nil {
			return nil, err
		} else if len(saved) > maxSize {
			return nil, errors.New("it would be larger than 16 MiB; cover the findings with a few entries that name only a rule")
		}
		if after, err = parse(c.path, saved); err != nil {
			return nil, errStrangeLayout
		}
		text = newText(text.String())
	}
	expected := slices.Clone(change.Add)
	for i, e := range c.Entries {
		if _, dropped := slices.BinarySearch(change.Drop, i); !dropped {
			expected = append(expected, e)
		}
	}
	if strings.TrimSpace(after.Provider) != strings.TrimSpace(c.Provider) || after.Tags != c.Tags || !maps.Equal(tally(after.Entries), tally(expected)) {
		return nil, errStrangeLayout
	}
	return after, nil
}

var errStrangeLayout = errors.New(`its layout is one that we cannot edit safely; write ignore as a list, with a "-" before each entry`)

// tally counts the entries by what they say.
func tally(entries []Entry) map[Entry]int {
	counts := map[Entry]int{}
	for _, e := range entries {
		e.Reason = strings.TrimSpace(e.Reason)
		counts[e.Content()]++
	}
	return counts
}

// encodingOf returns the encoding whose byte order mark starts a file.
func encodingOf(saved []byte) encoding.Encoding {
	for mark, e := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": unicode.UTF8BOM,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if bytes.HasPrefix(saved, []byte(mark)) {
			return e
		}
	}
	return encoding.Nop
}

// add puts entries in the list of the file c, whose text is t.
func (t *text) add(c *Config, entries []Entry) {
	top, list := c.top, c.list
	switch {
	case len(entries) == 0:
	case list == nil && isFlow(top):
		t.insert(t.offset(top)+1, "ignore: ["+flowItems(entries)+"],")
	case list == nil:
		indent := ""
		if top != nil && isNull(top) {
			t.cut(t.offset(top), t.offset(top)+len(top.Value))
		} else if top != nil {
			indent = strings.Repeat(" ", top.Content[0].Column-1)
		}
		t.insertLines(t.endOfDocument(top), indent+"ignore:\n"+blockItems(entries, indent+"  "))
	case isNull(list) && isFlow(top):
		t.insert(t.offset(list), "["+flowItems(entries)+"]")
		t.cut(t.offset(list), t.offset(list)+len(list.Value))
	case isNull(list) || emptyList.MatchString(t.whole[t.offset(list):]) && !isFlow(top):
		from := t.offset(list)
		t.cut(len(strings.TrimRight(t.whole[:from], " \t")), from+len(list.Value+emptyList.FindString(t.whole[from:])))
		t.insertLines(list.Line, blockItems(entries, strings.Repeat(" ", top.Content[0].Column+1)))
	case isFlow(list):
		from := t.offset(list)
		t.insert(from+strings.Index(t.whole[from:], "[")+1, flowItems(entries))
	default:
		_, last, indent := t.linesOf(list.Content[len(list.Content)-1])
		t.insertLines(last, blockItems(entries, indent))
	}
}

var emptyList = regexp.MustCompile(`^\[ *\]`)

func isFlow(n *yaml.Node) bool { return n != nil && n.Style&yaml.FlowStyle != 0 }

// drop removes some items of a list, and keeps their comments.
func (t *text) drop(list *yaml.Node, indexes []int) {
	for _, i := range indexes {
		item := list.Content[i]
		if isFlow(list) {
			t.cut(t.offset(item), t.endOfFlowItem(item))
			continue
		}
		first, last, indent := t.linesOf(item)
		comments, kept := commentsIn(item), ""
		for n := first; n <= last; n++ {
			line := strings.TrimSpace(t.line(n))
			if i := slices.IndexFunc(comments, func(comment string) bool { return strings.HasSuffix(line, comment) }); i >= 0 {
				kept += indent + comments[i] + "\n"
			} else if strings.HasPrefix(line, "#") {
				kept += indent + line + "\n"
			}
		}
		t.insert(t.starts[first-1], kept)
		t.cut(t.starts[first-1], t.starts[last])
	}
}

// commentsIn returns the lines of the comments at and below n, longest first.
func commentsIn(n *yaml.Node) (comments []string) {
	for line := range strings.Lines(n.HeadComment + "\n" + n.LineComment + "\n" + n.FootComment) {
		if line = strings.TrimSpace(line); line != "" {
			comments = append(comments, line)
		}
	}
	for _, child := range n.Content {
		comments = append(comments, commentsIn(child)...)
	}
	slices.SortFunc(comments, func(a, b string) int { return len(b) - len(a) })
	return comments
}

func blockItems(entries []Entry, indent string) string {
	var b strings.Builder
	for _, e := range entries {
		lead := indent + "- "
		for line := range strings.Lines(e.encode(0)) {
			b.WriteString(lead + line)
			lead = indent + "  "
		}
	}
	return b.String()
}

func flowItems(entries []Entry) string {
	var b strings.Builder
	for _, e := range entries {
		b.WriteString("\n    " + strings.TrimSpace(e.encode(yaml.FlowStyle)) + ",")
	}
	return b.String()
}

// encode writes e as a mapping, with no line break in any value.
func (e Entry) encode(style yaml.Style) string {
	mapping, fields := yaml.Node{Kind: yaml.MappingNode, Style: style}, e.fields()
	for _, key := range keys {
		value := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: *fields[key]}
		if finding.Printable(value.Value) != value.Value {
			value.Style = yaml.DoubleQuotedStyle
		}
		if value.Value != "" {
			mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, value)
		}
	}
	// It cannot fail on strings, and the result is read back before it is saved.
	encoded, _ := yaml.Marshal(&mapping)
	return string(encoded)
}

// Remover returns what gives the edits that remove an entry, by its index. That gives
// none for an entry that others depend on, or in a file that is not UTF-8.
func (c *Config) Remover() func(int) []finding.Edit {
	whole, isUTF8 := strings.TrimPrefix(string(c.saved), "\ufeff"), utf8.Valid(c.saved)
	t := newText(whole)
	point := func(offset int) finding.Point {
		line, _ := slices.BinarySearch(t.starts, offset+1)
		return finding.Point{Position: finding.Position{File: c.path, Line: line, Column: offset - t.starts[line-1] + 1}, Offset: offset + len(c.saved) - len(whole)}
	}
	return func(i int) (edits []finding.Edit) {
		if t.edits = nil; isUTF8 && !c.Entries[i].Shared {
			t.drop(c.list, []int{i})
		}
		for _, e := range t.edits {
			if e.from < e.to || e.with != "" {
				edits = append(edits, finding.Edit{Start: point(e.from), End: point(e.to), Text: e.with})
			}
		}
		return edits
	}
}

// Holding returns the settings that the file would have with the given content, if that is given for it.
func (c *Config) Holding(contents map[string][]byte) (*Config, error) {
	if saved, ok := contents[c.path]; ok {
		return parse(c.path, saved)
	}
	return c, nil
}

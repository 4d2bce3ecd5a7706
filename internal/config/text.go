package config

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// text is a YAML file that is being edited at the positions of its nodes. Those
// stay valid, since the edits are applied only by String.
type text struct {
	whole string
	// starts holds the offset of each line, and then the length of the whole.
	starts []int
	// lineEnd is the one that the file uses.
	lineEnd string
	edits   []edit
}

type edit struct {
	from, to int
	with     string
}

// lineBreak matches what the parser counts as one.
var lineBreak = regexp.MustCompile("\r\n|[\r\n\u0085\u2028\u2029]")

func newText(whole string) *text {
	t := &text{whole: whole, starts: []int{0}, lineEnd: cmp.Or(regexp.MustCompile("\r\n?|\n").FindString(whole), "\n")}
	for _, match := range lineBreak.FindAllStringIndex(whole, -1) {
		t.starts = append(t.starts, match[1])
	}
	t.starts = slices.Compact(append(t.starts, len(whole)))
	return t
}

func (t *text) lines() int { return len(t.starts) - 1 }

// line returns a line, counted from 1, with its end.
func (t *text) line(n int) string {
	if n > t.lines() {
		return ""
	}
	return t.whole[t.starts[n-1]:t.starts[n]]
}

// offset returns where a node starts. Its column counts characters.
func (t *text) offset(n *yaml.Node) int {
	column := 1
	for i := range t.line(n.Line) {
		if column == n.Column {
			return t.starts[n.Line-1] + i
		}
		column++
	}
	return t.starts[min(n.Line, t.lines())]
}

func (t *text) cut(from, to int) { t.edits = append(t.edits, edit{from, to, ""}) }

func (t *text) insert(at int, added string) {
	t.edits = append(t.edits, edit{at, at, strings.ReplaceAll(added, "\n", t.lineEnd)})
}

// insertLines puts whole lines after the given one, which may lack its end.
func (t *text) insertLines(after int, lines string) {
	if after = min(after, t.lines()); after > 0 && !lineBreak.MatchString(t.line(after)) {
		lines = "\n" + lines
	}
	t.insert(t.starts[after], lines)
}

// String returns the text with its edits.
func (t *text) String() string {
	slices.SortStableFunc(t.edits, func(a, b edit) int { return a.from - b.from })
	var b strings.Builder
	done := 0
	for _, e := range t.edits {
		b.WriteString(t.whole[done:max(done, e.from)] + e.with)
		done = max(done, e.to)
	}
	return b.String() + t.whole[done:]
}

var (
	dash           = regexp.MustCompile(`^( *)-(\s|$)`)
	documentMarker = regexp.MustCompile(`^(---|\.\.\.)(\s|$)`)
)

// linesOf returns the lines of an item of a block list, and the indentation of its dash.
func (t *text) linesOf(item *yaml.Node) (first, last int, indent string) {
	for first = item.Line; first > 1 && !dash.MatchString(t.line(first)); {
		first--
	}
	indent, _, _ = strings.Cut(t.line(first), "-")
	last = item.Line
	for n := last + 1; n <= t.lines(); n++ {
		switch content := strings.TrimSpace(t.line(n)); {
		case content == "":
		case strings.HasPrefix(t.line(n), indent+" "):
			last = n
		case content[0] != '#':
			return first, last, indent
		}
	}
	return first, last, indent
}

// endOfDocument returns the last line of the document whose top is given, if it has one.
func (t *text) endOfDocument(top *yaml.Node) int {
	started := false
	for n := 1; top != nil && n <= t.lines(); n++ {
		if documentMarker.MatchString(t.line(n)) {
			if started || n > top.Line {
				return n - 1
			}
			started = true
		}
	}
	return t.lines()
}

var comma = regexp.MustCompile(`^\s*,`)

// endOfFlowItem returns where a mapping in braces ends, with the comma after it.
// That is at the first brace which completes it for the parser.
func (t *text) endOfFlowItem(item *yaml.Node) int {
	const mostBraces = 100
	from := t.offset(item)
	for end, tried := from, 0; tried < mostBraces; tried++ {
		end += strings.Index(t.whole[end:], "}") + 1
		if yaml.Unmarshal([]byte(t.whole[from:end]), new(yaml.Node)) == nil {
			return end + len(comma.FindString(t.whole[end:]))
		}
	}
	return from
}

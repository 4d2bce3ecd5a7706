package release

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// sample is a value that users may write. For a collection it is the number of its elements.
type sample struct {
	text   string
	number float64
}

// limitsOf returns what the stock validators of a schema accept at n.
func limitsOf(s *snapshot.Schema, n *tree.Node) (limits []stock.Limit) {
	for _, l := range s.Limits {
		if leadsTo(s, l.At, n) {
			limits = append(limits, l.Limit)
		}
	}
	return limits
}

func leadsTo(s *snapshot.Schema, r route.Route, n *tree.Node) bool {
	at, rest := route.Follow(s.Root, r.Steps, (*tree.Node).Served)
	return len(rest) == 0 && at == n
}

// isObscure reports whether n has a validator of which we cannot tell what it accepts.
func isObscure(s *snapshot.Schema, n *tree.Node) bool {
	return slices.ContainsFunc(s.Obscure, func(r route.Route) bool { return leadsTo(s, r, n) }) ||
		slices.ContainsFunc(s.Extensions, func(x snapshot.Extension) bool { return !x.Modifier && leadsTo(s, x.At, n) })
}

// mayRefuseMore reports whether the release's own code may have refused a value of n that its validators accept.
func (c *Comparison) mayRefuseMore(s *snapshot.Schema, n *tree.Node) bool {
	if n.Holder() != nil && slices.ContainsFunc(slices.Collect(n.Holder().Lineage()), func(at *tree.Node) bool { return isObscure(s, at) }) {
		return true
	}
	return (s.ValidatesItself || s.ModifiesPlan) && (c.OldCode == nil || c.OldCode(s).MayRefuse(n))
}

// narrowedLimit finds a value that the release's stock validators accepted, and that one refuses now.
func (c *Comparison) narrowedLimit(ch change) {
	kind := ch.now.Served().Kind
	now := limitsOf(ch.after, ch.now)
	isAlike := ch.old.Served().Kind == kind || kind.IsNumber() && ch.old.Served().Kind.IsNumber()
	if now == nil || !isAlike {
		return
	}
	old := limitsOf(ch.before, ch.old)
	isListed := slices.ContainsFunc(old, func(l stock.Limit) bool { return l.Values != nil && !l.Excludes })
	if !isListed && (isObscure(ch.before, ch.old) || ch.old.Decoded().IsCustom() && !kind.HasMembers()) {
		return
	}
	hadPattern := slices.ContainsFunc(old, func(l stock.Limit) bool { return l.Pattern != "" })
	for _, v := range samplesFor(ch.old, old, now) {
		refuses := func(l stock.Limit) bool { return !accepts(l, kind, v) }
		i := slices.IndexFunc(now, func(l stock.Limit) bool { return (l.Pattern == "" || !hadPattern) && refuses(l) })
		if i < 0 || slices.ContainsFunc(old, refuses) {
			continue
		}
		m := finding.Message{
			Case: "narrowed", Variant: now[i].Name,
			Summary: "Validator Refuses What Was Valid",
			Problem: fmt.Sprintf("%s refuses %s for %s, which %s accepted.", say.Subject(ch.after.Owner), v.words(kind), say.Place(ch.now), c.name()),
			Effect:  `A configuration that has such a value fails with "Invalid Attribute Value" or the like.`,
			Fix:     "Accept all that the release did. If the API never took those values, accept this finding." + inMajor,
		}
		unsure := old == nil && c.mayRefuseMore(ch.before, ch.old)
		if unsure {
			m.Effect += " That is unless the release's own checks refused it too."
		}
		c.report(ch, BreakingChange, finding.ErrorUnless(unsure), m, limitsText(old), limitsText(now))
		return
	}
}

// maxExact is the largest whole number that a bound is sure to hold exactly, and maxLength the longest sample.
const maxExact, maxLength = 1 << 53, 1 << 20

// samplesFor returns values of n that lie on each side of some limits, the likeliest first.
func samplesFor(n *tree.Node, old, now []stock.Limit) (all []sample) {
	kind := n.Served().Kind
	numbers, texts := []float64{}, []string{}
	for _, l := range slices.Concat(old, now) {
		for _, value := range slices.Sorted(slices.Values(l.Values)) {
			v := sampleOf(value)
			numbers, texts = append(numbers, v.number), append(texts, v.text)
		}
	}
	for _, l := range now {
		if l.Measure != "" {
			numbers = append(numbers, math.Floor(l.Max)+1, math.Ceil(l.Min)-1)
		}
		if l.Measure == stock.Bytes && 0 < l.Max && l.Max < maxLength {
			texts = append(texts, strings.Repeat("é", int(l.Max)))
		}
	}
	for _, l := range old {
		if l.Measure != "" {
			numbers = append(numbers, l.Max, l.Min)
		}
	}
	for _, number := range slices.Clone(numbers) {
		numbers = append(numbers, number+1)
	}
	numbers = append(numbers, 1, 2, 0, -1)
	switch {
	case kind == tree.Bool:
		return []sample{{text: "true"}, {text: "false"}}
	case kind == tree.String:
		listed := slices.Clone(texts)
		texts = slices.DeleteFunc(texts, func(text string) bool { return strings.HasPrefix(text, "é") })
		for _, length := range numbers {
			if 0 < length && length < maxLength {
				texts = append(texts, strings.Repeat("a", int(length)))
			}
		}
		for _, text := range listed {
			texts = append(texts, text, strings.ToUpper(text), strings.ToLower(text))
		}
		for _, text := range append(texts, "other", "Other", "1", "an other!", "") {
			all = append(all, sample{text: text})
		}
	case kind.IsNumber() || kind.IsCollection():
		// No blocks at all are a null, which a validator of the size lets pass.
		least := map[bool]float64{true: 1}[n.Role == tree.Block]
		isWhole := kind != tree.Float32 && kind != tree.Float64 && kind != tree.Number
		for _, number := range numbers {
			fits := math.Abs(number) < maxExact && (kind != tree.Int32 || math.Abs(number) <= math.MaxInt32)
			if fits && (kind.IsNumber() || number >= least) && (!isWhole || number == math.Trunc(number)) {
				all = append(all, sample{number: number})
			}
		}
	}
	return all
}

// sampleOf reads a value that is given as Go source.
func sampleOf(source string) sample {
	if text, err := strconv.Unquote(source); err == nil {
		return sample{text: text}
	} else if number, err := strconv.ParseFloat(source, 64); err == nil {
		return sample{number: number}
	}
	return sample{text: source}
}

func accepts(l stock.Limit, kind tree.Kind, v sample) bool {
	if l.Values != nil {
		return l.Excludes != slices.ContainsFunc(l.Values, func(source string) bool {
			listed := sampleOf(source)
			return listed == v || l.Folds && strings.EqualFold(listed.text, v.text)
		})
	}
	if l.Pattern != "" {
		matches, err := regexp.MatchString(l.Pattern, v.text)
		return matches || err != nil
	}
	measure := v.number
	if l.Measure == stock.Bytes {
		measure = float64(len(v.text))
	} else if kind == tree.String {
		measure = float64(utf8.RuneCountInString(v.text))
	}
	return l.Min <= measure && measure <= l.Max
}

func (v sample) words(kind tree.Kind) string {
	const longest = 30
	switch length := utf8.RuneCountInString(v.text); {
	case kind.IsCollection():
		return finding.Plural(int(v.number), "element")
	case kind.IsNumber():
		return numberText(v.number)
	case kind == tree.Bool:
		return v.text
	case length > longest && strings.Trim(v.text, "aé") == "":
		return fmt.Sprintf("a string of %d times %q", length, []rune(v.text)[0])
	}
	return say.Quote(v.text)
}

func numberText(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

// limitsText spells limits much as their constructors were called.
func limitsText(limits []stock.Limit) string {
	return cmp.Or(say.Enumerate(len(limits), func(i int) string {
		l := limits[i]
		arguments := slices.Sorted(slices.Values(l.Values))
		for _, bound := range []float64{l.Min, l.Max} {
			if l.Measure != "" && math.Abs(bound) < math.MaxFloat64 {
				arguments = append(arguments, numberText(bound))
			}
		}
		if l.Pattern != "" {
			arguments = []string{say.Quote(l.Pattern)}
		}
		return l.Name + "(" + say.OneLine(say.Enumerate(len(arguments), func(i int) string { return arguments[i] })) + ")"
	}), "no limit")
}

// Package spell finds the name that an author probably meant.
package spell

import (
	"math"
	"strings"
	"unicode"
)

// maxLength is the longest name compared, since a comparison is quadratic.
const maxLength = 200

// Nearest returns the candidate closest to name, or "" if there is none.
// Of equally close candidates, the first wins.
func Nearest(name string, candidates []string) string {
	best, least := "", math.MaxInt
	for _, c := range candidates {
		d := distance(name, c)
		if strings.Contains(c, name) || strings.Contains(name, c) {
			// "host" for "host_name" is a likelier slip than for "port".
			d = min(d, 2)
		}
		if d < least {
			best, least = c, d
		}
	}
	return best
}

// Misspelt returns the index of the candidate that reads as a slip for name,
// or -1.
func Misspelt(name string, candidates []string) int {
	best, least := -1, min(max(1, len(name)/3)+1, len(name))
	for i, c := range candidates {
		if d := distance(name, c); d < least {
			best, least = i, d
		}
	}
	return best
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b. Case and word separators are free.
func distance(a, b string) int {
	if len(a) > maxLength || len(b) > maxLength {
		return len(a) + len(b)
	}
	a, b = fold(a), fold(b)
	var older, last, row [maxLength + 1]int
	for i := range len(a) + 1 {
		older, last = last, row
		for j := range len(b) + 1 {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = last[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(older[j-2], last[j], row[j-1])
			default:
				row[j] = 1 + min(last[j-1], last[j], row[j-1])
			}
		}
	}
	return row[len(b)]
}

// fold never makes a name longer.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r > unicode.MaxASCII {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Near is Nearest, but gives "" unless the candidate reads as a slip for name, or
// one holds the other.
func Near(name string, candidates []string) string {
	if best := Nearest(name, candidates); best != "" && (Misspelt(name, []string{best}) == 0 || len(name) > 2 && len(best) > 2 && (strings.Contains(best, name) || strings.Contains(name, best))) {
		return best
	}
	return ""
}

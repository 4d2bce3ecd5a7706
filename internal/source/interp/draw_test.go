package interp_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// construct is a way to write Go. In its statements, PLACE stands for a variable,
// NEW for a number that no other statement has, IF for a condition and BLOCK for
// more statements.
type construct struct {
	name       string
	statements []string
}

// plain is in every function, and the interpreter loses nothing in it.
var plain = construct{"branches, pointers, structs, closures and known ranges", []string{
	"PLACE = NEW", "PLACE = NEW", "PLACE = PLACE", "s = t", "p = &PLACE", "*p = NEW",
	"if IF { BLOCK }", "if IF { BLOCK } else { BLOCK }", "if IF { return }",
	"func() { BLOCK }()", "for range []int{0, 1} { BLOCK }",
}}

var constructs = []construct{
	plain,
	{"unseen code is given a pointer", []string{"overwrite(&PLACE)"}},
	{"a pointer from a map, by an unknown key", []string{"*map[int]*int{0: &PLACE, 1: &PLACE}[index()] = NEW", "for _, q := range map[int]*int{index(): &PLACE} { *q = NEW }"}},
	{"a closure from a map, by an unknown key", []string{"map[int]func(){0: func() { PLACE = NEW }, 1: func() { PLACE = NEW }}[index()]()"}},
	{"a pointer from a long slice", []string{"*[]*int{&PLACE, &PLACE, p, p, p, p, p, p, p}[index()] = NEW"}},
	{"unseen code keeps a pointer", []string{"keep(&PLACE)", "keep(&PLACE); PLACE = NEW; useKept()", "useKept()"}},
	{"a subslice", []string{"xs[1:][0] = NEW", "xs[index():][0] = NEW", "PLACE = xs[1:][0]", "_ = append(xs[:1], NEW)"}},
	{"a store at an unknown index", []string{"xs[index()] = NEW", "PLACE = xs[index()]", "p = &xs[index()]"}},
	{"defer", []string{"defer func() { BLOCK }()"}},
	{"a loop of unknown length", []string{"for range answers() { BLOCK }", "for flip() { BLOCK }", "for i := 0; i < 3; i++ { BLOCK }", "for first := true; flip(); first = false { if !first { BLOCK } }", "{ q := p; for range answers() { *q = NEW; q = &PLACE } }"}},
	{"a closure that unseen code is given in a struct", []string{"hold(struct{ f func() }{func() { PLACE = PLACE }})", "hold(struct{ f func() }{func() { *p = NEW }})"}},
	{"a callback given to unseen code", []string{"retry(func() { BLOCK })", "register(func() { PLACE = NEW })", "fire()"}},
	{"work done where err != nil", []string{"if try() != nil { BLOCK }", "if func() error { if IF { PLACE = NEW; return try() }; if flip() { PLACE = NEW; return failure{} }; PLACE = NEW; return nil }() != nil { BLOCK }"}},
	{"unseen code gives a pointer back", []string{"*same(&PLACE) = NEW", "{ q := same(&PLACE); PLACE = NEW; *q = NEW }"}},
	{"code too costly to repeat", []string{"for range answers() { for range make([]int, 200) { c = c }; BLOCK }", "retry(func() { for range make([]int, 200) { c = c }; BLOCK })"}},
	{"a flag that one round sets for the next", []string{"{ again := false; retry(func() { if again { BLOCK }; again = true }) }", "{ again := new(bool); for range answers() { if *again { BLOCK }; if flip() { *again = true } } }", "{ o := same(&PLACE); q := &o; for range answers() { **q = NEW; *q = &PLACE } }"}},
}

var (
	places     = []string{"a", "b", "s.x", "t.x", "xs[0]", "xs[1]"}
	conditions = []string{"flip()", "c", "!c", "a == 0", "b != 0", "c && flip()"}
)

// author writes functions.
type author struct {
	*rand.Rand
	statements []string
	numbers    int
}

// function returns one that runs some statements, and then has each place observed.
func (a *author) function(number int, c construct) string {
	a.numbers, a.statements = 0, append(slices.Repeat(c.statements, 1+3/len(c.statements)), plain.statements...)
	text := fmt.Sprintf("func drawn%d() {\nvar a, b int; var s, t pair; xs, p, c := []int{0, 0}, &b, flip(); _, _ = p, c\nfunc() { %s; %s }()\n", number, a.block(2), a.block(2))
	for i, place := range places {
		text += fmt.Sprintf("observe(%d, %d, %s); ", number, i, place)
	}
	return text + "\n}\n"
}

var blanks = regexp.MustCompile(`PLACE|NEW|IF|BLOCK`)

func (a *author) block(depth int) string {
	var statements []string
	for range 1 + a.IntN(3) {
		statement := a.statements[a.IntN(len(a.statements))]
		if depth == 0 && strings.Contains(statement, "BLOCK") {
			statement = "PLACE = NEW"
		}
		statements = append(statements, blanks.ReplaceAllStringFunc(statement, func(blank string) string {
			switch blank {
			case "PLACE":
				return places[a.IntN(len(places))]
			case "IF":
				return conditions[a.IntN(len(conditions))]
			case "BLOCK":
				return a.block(depth - 1)
			}
			a.numbers++
			return fmt.Sprint(a.numbers)
		}))
	}
	return strings.Join(statements, "; ")
}

package repair

import (
	"go/ast"
	"go/token"
	"regexp"
	"strings"
)

var ruleList = regexp.MustCompile(`(?:[\w-]+\s*,\s*)+[\w-]+`)

// dropIgnore takes the stale rules out of the ignore comment that the finding points at, and removes a comment that has no other.
func dropIgnore(r request) *draft {
	var comment *ast.Comment
	for _, group := range r.at.syntax.Comments {
		for _, c := range group.List {
			if c.Pos() == r.at.pos {
				comment = c
			}
		}
	}
	saved, err := r.read(r.at.lines.Name())
	if comment == nil || err != nil || len(saved) != r.at.lines.Size() {
		return nil
	}
	d := r.at.draft("Remove the ignore")
	if len(r.Beside) > 0 {
		at := ruleList.FindStringIndex(comment.Text)
		return d.replace(comment.Pos()+token.Pos(at[0]), comment.Pos()+token.Pos(at[1]), strings.Join(r.Beside, ","))
	}
	start, end := r.at.point(comment.Pos()), r.at.point(comment.End())
	before := string(saved[start.Offset-start.Column+1 : start.Offset])
	after, _, _ := strings.Cut(string(saved[end.Offset:]), "\n")
	from, to := comment.Pos()-token.Pos(len(before)-len(strings.TrimRight(before, " \t"))), comment.End()
	if strings.TrimSpace(before+after) == "" {
		to = min(to+token.Pos(len(after)+1), r.at.syntax.FileEnd)
	}
	return d.replace(from, to, "")
}

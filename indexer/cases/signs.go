package cases

import (
	"math"
	"slices"
	"strings"
	"time"

	"precedent/indexer/cases/pick"
	"precedent/indexer/cases/remark"
)

// This file, commentsigns.go and pullsigns.go measure the signs that the model
// weighs. After a change to any of them it must be trained again, as docs/cases.md says.

func (s *setting) nothing() pick.Option {
	o := pick.Option{Name: pick.Nothing}
	o.Mark("nothing", true)
	o.Mark("nothing, in a maintainer's own task", s.main.ownTask)
	o.Mark("nothing, of a problem", s.problem)
	return o
}

// identifiers counts the words that look like names from a program.
func identifiers(sentence string) (count int) {
	for word := range strings.FieldsSeq(sentence) {
		word = strings.Trim(word, `.,:;?!"'()`)
		if len(word) > 2 && !strings.Contains(word, "://") && (strings.ContainsAny(word, "._`(") || strings.ToLower(word[1:]) != word[1:]) {
			count++
		}
	}
	return count
}

// distance is about 1 for two days either way, and 2 for four months.
func distance(a, b time.Time) float64 { return math.Log1p(a.Sub(b).Abs().Hours()) / 4 }

func logCount(n int) float64 { return math.Log1p(float64(n)) }

// vocabulary returns the words of the sentences that a passage would keep.
func vocabulary(parts []remark.Part) []string {
	var words []string
	for _, p := range parts {
		if isQuotable(p) {
			words = p.AppendWords(words)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func sentences(parts []remark.Part) []remark.Part {
	return slices.DeleteFunc(slices.Clone(parts), func(p remark.Part) bool { return p.Form != remark.Sentence })
}

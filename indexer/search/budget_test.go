package search

import (
	"strings"
	"testing"
)

// counted is a segment that knows only how many documents have each term.
type counted struct {
	Segment
	counts map[string]int
}

func (c counted) Count(_, term string) (int, error) { return c.counts[term], nil }

func TestCommonestWordsGoFirst(t *testing.T) {
	half := part{Segment: counted{counts: map[string]int{"error": 400, "mount": 50, "overlay": 5}}}
	for _, c := range []struct {
		visible, budget int
		want            string
	}{
		{1000, 1000, "error overlay mount"},
		{1000, 100, "overlay mount"},
		{1000, 1, "overlay"},
		{20, 100, "error overlay mount"},
	} {
		v := &view{parts: []part{half, half}, size: c.visible}
		kept, err := v.affordable([]pastedWord{{term: "error"}, {term: "overlay"}, {term: "mount"}}, c.budget)
		var terms []string
		for _, w := range kept {
			terms = append(terms, w.term)
		}
		if got := strings.Join(terms, " "); got != c.want || err != nil {
			t.Errorf("%d threads, budget %d: %q, %v; want %q", c.visible, c.budget, got, err, c.want)
		}
	}
}

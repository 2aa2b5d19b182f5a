package search_test

import (
	"fmt"
	"strings"
	"testing"

	"precedent/indexer/search"
	"precedent/kb"
)

func TestPhrasesAreFoundHoweverTheIndexIsLaidOut(t *testing.T) {
	// So many pairs fill a filter, and give it every byte there is.
	var log strings.Builder
	for i := range 120_000 {
		fmt.Fprintf(&log, "w%d ", i)
	}
	tr := newTracker(t, cluster()...)
	tr.put(t, issue(8, "A long log", log.String()), issue(9, "Blank", ""))
	tr.put(t, issue(3, "Edited", "Now the agent is gone."))
	want := map[string][]int{`"w119000 w119001 w119002"`: {8}, `"w7 w9"`: nil, `"the agent"`: {3, 4, 5}, `"not to be"`: nil}
	for _, layout := range []string{"in several segments", "merged"} {
		for query, numbers := range want {
			same(t, query+" "+layout, tr.find(t, query), numbers)
		}
		check(t, tr.Compact(t.Context()))
	}
}

func TestThreadsWithOnlyThePartsOfAPhraseAreDropped(t *testing.T) {
	var threads []*kb.Thread
	for n := 1; n <= 390; n++ {
		body := "Red green, then green blue."
		if n%3 == 0 {
			body = "Red green blue."
		}
		threads = append(threads, issue(n, "Colours", body))
	}
	results := newTracker(t, threads...).ask(t, search.Request{Query: `"red green blue"`, Sort: search.Oldest, Page: 7})
	same(t, "total", results.Total, 130)
	same(t, "the last page", numbers(results), []int{363, 366, 369, 372, 375, 378, 381, 384, 387, 390})
}

func TestFacetsOfAFewHitsAmongMany(t *testing.T) {
	var threads []*kb.Thread
	for n := 1; n <= 200; n++ {
		threads = append(threads, issue(n, "Upgrade hangs", fmt.Sprint("On rack", n%100), fmt.Sprint("size ", n%2), "bug"))
	}
	tr := newTracker(t, threads[:100]...)
	tr.put(t, threads[100:]...)
	labels := map[string]int{}
	for _, facet := range tr.ask(t, search.Request{Query: "upgrade rack7"}).Facets {
		for _, value := range facet.Values {
			if facet.Name == "label" {
				labels[value.Value] = value.Count
			}
		}
	}
	same(t, "labels", labels, map[string]int{"bug": 2, "size 1": 2})
}

func TestEachHitShowsItsOwnCase(t *testing.T) {
	threads := []*kb.Thread{resolved(issue(1, "Mount fails", ""), "Install nfs-common."), resolved(issue(2, "Mount fails", ""), "Open the port.")}
	for n := 3; n <= 12; n++ {
		repeat := issue(n, "Mount fails", "")
		repeat.ClosedAt = day(n + 1)
		repeat.Comments = []kb.Comment{{
			Body: fmt.Sprint("Duplicate of #", 2-n%2), Author: kb.Person{Login: "maintainer", Association: "MEMBER"}, CreatedAt: repeat.ClosedAt,
		}}
		threads = append(threads, repeat)
	}
	hits := newTracker(t, threads...).ask(t, search.Request{Query: "mount", Sort: search.Newest}).Hits
	same(t, "hits", len(hits), 12)
	for _, hit := range hits {
		same(t, hit.Ref.String(), hit.Resolution.Text, []string{"Open the port.", "Install nfs-common."}[hit.Ref.Number%2])
	}
}

func TestTheExcerptIsFromTheReplyThatMatchesBest(t *testing.T) {
	thread := issue(1, "Slow", "A file is involved.")
	for i, body := range []string{"Which file?", "It   \x1b[31mdies\x1b[0m in ReadFile.", "That file, yes."} {
		thread.Comments = append(thread.Comments, kb.Comment{Body: body, CreatedAt: day(2 + i)})
	}
	same(t, "excerpt", marked(newTracker(t, thread).ask(t, search.Request{Query: "file died"}).Hits[0].Excerpt), "It [dies] in [ReadFile].")
}

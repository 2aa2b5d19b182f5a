package links_test

import (
	"testing"
	"time"

	"precedent/kb"
	"precedent/kb/kbtest"
	"precedent/matcher/links"
)

func TestGraph(t *testing.T) {
	day := func(n int) time.Time { return time.Date(2025, 1, n, 0, 0, 0, 0, time.UTC) }
	maintainer, bot := kb.Person{Login: "m", Association: "MEMBER"}, kb.Person{Login: "precedent[bot]", Bot: true}
	var threads []*kb.Thread
	for i, c := range []kb.Comment{
		{Author: maintainer, Body: "Duplicate of #2"}, // a cycle
		{Author: maintainer, Body: "Duplicate of #1"},
		{Author: maintainer, Body: "Duplicate of #2"},
		{Author: maintainer, Body: "See also #1, and x/y#2"},
		{Author: bot, Body: "This looks like #1"},
		{Author: maintainer, Body: "To do: #1 #2 #3 #4 #5 #7"},
	} {
		c.GitHubID, c.CreatedAt = int64(i+1), day(10+i)
		threads = append(threads, &kb.Thread{
			Ref: kb.Ref{Repo: "a/b", Number: i + 1}, Kind: kb.Issue, Title: "t", CreatedAt: day(i + 1), ClosedAt: c.CreatedAt, Comments: []kb.Comment{c},
		})
	}
	store := kbtest.Open(t)
	if err := store.PutThreads(t.Context(), threads); err != nil {
		t.Fatal(err)
	}
	g, err := links.Read(t.Context(), store, threads[0].RepoID)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		a, b                  int
		horizon               time.Time
		duplicates, connected bool
	}{
		{1, 2, time.Time{}, true, true},
		{3, 1, time.Time{}, true, true},
		{3, 1, day(12), false, false},
		{1, 4, time.Time{}, false, true},
		{1, 4, day(13), false, false},
		{4, 2, time.Time{}, false, false},
		{5, 1, time.Time{}, false, false},
		{6, 1, time.Time{}, false, false},
	} {
		if d, l := g.Duplicates(c.a, c.b, c.horizon), g.Connected(c.a, c.b, c.horizon); d != c.duplicates || l != c.connected {
			t.Errorf("%+v: duplicates %v, connected %v", c, d, l)
		}
	}
}

package search_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"precedent/indexer/search"
	"precedent/kb"
)

func TestQueries(t *testing.T) {
	tr := newTracker(t, cluster()...)
	for query, want := range map[string][]int{
		"":                     {1, 2, 3, 4, 5, 6, 7},
		"disabling agents":     {3, 4, 5},
		"agent unheard":        nil,
		"vxlan":                {1},
		"v1.30.4+k3s1":         {1},
		"subnet.env":           {1},
		"--disable-agent":      {3},
		"crashloopbackoff":     {3},
		"crash loop":           {3},
		`"disable the agent"`:  {4},
		`“Go away”`:            {4},
		`"said go away twice"`: {4},
		`"red green blue"`:     nil,
		`"not to be"`:          {3},
		"无法":                   {4},
		"法无":                   nil,
		`*?:(`:                 nil,
		`"agent`:               {3, 4, 5},

		"label:BUG":                                 {1, 3, 6},
		`label:"help wanted" label:bug`:             {1},
		"agent -label:bug":                          {4, 5},
		"is:closed":                                 {1},
		"state:closed state:merged":                 {1, 7},
		"is:pr":                                     {7},
		"grade:confirmed":                           {1},
		"version:1.30":                              {1},
		"version:v1.29":                             {2},
		"version:1.3":                               nil,
		"version:v1.30.4+k3s1":                      {1},
		"created:2024-01-02..2024-01-03":            {2, 3},
		"created:>2024-01-05 created:<2025":         {6, 7},
		"created:2023":                              nil,
		"repo:ACME/cluster author:reporter flannel": {1, 2},
		"repo:acme/other":                           nil,
	} {
		same(t, query, tr.find(t, query), want)
	}
}

func TestPastes(t *testing.T) {
	tr := newTracker(t, cluster()...)
	otherAddress := strings.Replace(etcdError, "10.0.0.4", "192.168.7.31", 1)
	chatter := strings.Repeat("time=\"2026-05-01T08:00:00Z\" level=info msg=\"Starting the agent\" state:closed label:x\r\n", 500)
	for name, c := range map[string]struct {
		query string
		want  []int
	}{
		"a line at another time":        {"E0930 23:59:58.001 pod.go:77] " + subnetError, []int{1}},
		"a reply's line elsewhere":      {"Mar 30 01:02:03 node-9 k3s[5]: " + otherAddress, []int{6}},
		"a short error elsewhere":       {"dial tcp 172.16.0.9:2380: connect:", []int{6}},
		"a whole log":                   {chatter + `level=fatal msg="` + otherAddress + "\"\r\n" + chatter + "done", []int{6}},
		"a paste with a qualifier":      {subnetError + " state:open", nil},
		"an error that nobody reported": {"panic: the quota ledger is sealed by another writer", nil},
	} {
		same(t, name, tr.find(t, c.query), c.want)
	}
}

func TestLongLogFitsInALink(t *testing.T) {
	tr := newTracker(t, cluster()...)
	chatter := strings.Repeat("I0102 03:04:05.678 sync.go:12] Synced the cache\n", 2000)
	for _, log := range []string{chatter + subnetError + "\n" + chatter, strings.Repeat("é", 9000) + " Load the vxlan kernel module, and flannel will write its file."} {
		results := tr.ask(t, search.Request{Query: "is:issue " + log + " label:bug"})
		if len(results.Query) > 4<<10 || !utf8.ValidString(results.Query) || !strings.HasSuffix(results.Query, "is:issue label:bug") {
			t.Errorf("the query became %q", results.Query)
		}
		same(t, "hits", numbers(results), []int{1})
		same(t, "the results of the link", tr.ask(t, search.Request{Query: results.Query}), results)
	}
}

func TestRefusals(t *testing.T) {
	tr := newTracker(t)
	for want, r := range map[string]search.Request{
		"longer than 256 KiB": {Query: strings.Repeat("a", search.MaxQuery+1)},
		`not "yesterday"`:     {Query: "etcd created:yesterday"},
		"32 qualifiers":       {Query: strings.Repeat("label:a ", 33)},
		`not by "size"`:       {Sort: "size"},
		"from 1":              {Page: -1},
	} {
		_, err := tr.Search(t.Context(), r)
		if refusal, ok := errors.AsType[search.QueryError](err); !ok || !strings.Contains(string(refusal), want) {
			t.Errorf("got %v, want a refusal with %s", err, want)
		}
	}
}

func TestAnyTextIsAQuery(t *testing.T) {
	tr := newTracker(t, cluster()...)
	check(t, flag.Set("rapid.seed", "1"))
	pieces := rapid.SampledFrom(strings.Split("\"|“|”|:|-|label|is|error|agent|flannel|open| | |\n|\\|(|*|/|..|\xff|\x00|法|İ|0x1|"+subnetError, "|"))
	rapid.Check(t, func(rt *rapid.T) {
		query := strings.Join(rapid.SliceOf(pieces).Draw(rt, "query"), "")
		results, err := tr.Search(t.Context(), search.Request{Query: query, Scope: tr.scope})
		if err != nil {
			rt.Fatal(err)
		}
		for _, hit := range results.Hits {
			if hit.Heading.String() != hit.Title || !utf8.ValidString(hit.Excerpt.String()) {
				rt.Fatalf("%s has heading %q and excerpt %q", hit.Ref, hit.Heading, hit.Excerpt)
			}
		}
	})
}

func marked(s search.Snippet) (text string) {
	for _, span := range s {
		if span.Match {
			span.Text = "[" + span.Text + "]"
		}
		text += span.Text
	}
	return text
}

func TestSnippets(t *testing.T) {
	long := issue(9, "A long one", strings.Repeat("Wörter ", 200)+"the needle <b>is</b> here "+strings.Repeat("Wörter ", 200))
	tr := newTracker(t, append(cluster(), long)...)

	hit := tr.ask(t, search.Request{Query: "pod flannel subnet.env"}).Hits[0]
	same(t, "heading", marked(hit.Heading), "[Pods] are stuck")
	same(t, "excerpt", marked(hit.Excerpt),
		"E0101 10:00:01.123 [pod].go:41] failed to load [flannel] config: open /run/[flannel/subnet.env]: no such file or directory")
	same(t, "answer", marked(hit.Answer), "Load the vxlan kernel module, and [flannel] will write its file.")

	tr.put(t, issue(10, "Formatted", "### Describe the bug\n\nThe `widget` is **gone**."))
	same(t, "markup", marked(tr.ask(t, search.Request{Query: "formatted"}).Hits[0].Excerpt), "The widget is gone.")

	excerpt := marked(tr.ask(t, search.Request{Query: "needles"}).Hits[0].Excerpt)
	if !strings.HasPrefix(excerpt, "… Wörter") || !strings.Contains(excerpt, "the [needle] is here") || !strings.HasSuffix(excerpt, "Wörter …") || len(excerpt) > 300 {
		t.Errorf("the excerpt of a long line is %q", excerpt)
	}
}

func TestRanking(t *testing.T) {
	tr := newTracker(t,
		resolved(issue(1, "Trouble", "The snapshot restore is slow."), "Use a faster disk."),
		issue(2, "Snapshot restore", "It is slow."),
		issue(3, "Trouble", "The snapshot restore is slow."),
		issue(4, "Trouble", "The restore snapshot is slow."),
	)
	same(t, "title, then resolved, then word order", numbers(tr.ask(t, search.Request{Query: "snapshot restore"})), []int{2, 1, 3, 4})
}

func TestPagesAndFacets(t *testing.T) {
	var threads []*kb.Thread
	var newestFirst []int
	for n := 130; n > 0; n-- {
		threads, newestFirst = append(threads, issue(n, "Upgrade hangs", "", fmt.Sprint("size ", n%3))), append(newestFirst, n)
	}
	tr := newTracker(t, threads[60:]...)
	tr.put(t, threads[:70]...)

	var paged []int
	for page := 1; page <= 8; page++ {
		results := tr.ask(t, search.Request{Query: "upgrade", Sort: search.Newest, Page: page})
		same(t, "total and pages", []int{results.Total, results.Pages}, []int{130, 7})
		paged = append(paged, numbers(results)...)
	}
	same(t, "all pages", paged, newestFirst)

	facets := tr.ask(t, search.Request{Query: "upgrade"}).Facets
	same(t, "facets", len(facets), 6)
	for _, facet := range facets {
		for _, value := range facet.Values {
			narrowed := tr.ask(t, search.Request{Query: value.Query})
			same(t, value.Query, narrowed.Total, value.Count)
			i := slices.IndexFunc(narrowed.Facets, func(f search.Facet) bool { return f.Name == facet.Name })
			value.Selected, value.Query = true, "upgrade"
			same(t, "the chosen value", narrowed.Facets[i].Values, []search.FacetValue{value})
		}
	}
}

// What is out of scope must not show, even as a count or a change of rank.
func TestScopeHidesEverything(t *testing.T) {
	private := cluster()
	for _, thread := range private {
		thread.Ref.Repo, thread.Labels = "acme/private", []string{"embargoed"}
		thread.Body += " zeppelin"
	}
	// One segment has both repositories, and one only the other.
	alone, shared := newTracker(t, cluster()...), newTracker(t, append(cluster(), private[:4]...)...)
	shared.put(t, private[4:]...)
	shared.scope = kb.Scope{Repos: []kb.RepoID{1}}
	for _, query := range []string{"", "agent", "zeppelin", "label:embargoed", "repo:acme/private", subnetError + " zeppelin"} {
		same(t, query, shared.ask(t, search.Request{Query: query}), alone.ask(t, search.Request{Query: query}))
	}
	shared.scope = kb.Scope{}
	same(t, "the zero scope", shared.ask(t, search.Request{}), &search.Results{Page: 1, Hits: []search.Hit{}, Facets: []search.Facet{}})
}

func TestSearchFollowsTheStore(t *testing.T) {
	tr := newTracker(t, cluster()...)
	same(t, "at first", tr.find(t, "agent"), []int{3, 4, 5})
	check(t, tr.store.DeleteThread(t.Context(), kb.Ref{Repo: "acme/cluster", Number: 3}))
	same(t, "before the index has caught up", tr.find(t, "agent"), []int{4, 5})
	tr.put(t, issue(4, "Never mind", ""), issue(8, "Agent again", ""))
	same(t, "afterwards", tr.find(t, "agent"), []int{5, 8})
	same(t, "total", tr.ask(t, search.Request{}).Total, 7)
}

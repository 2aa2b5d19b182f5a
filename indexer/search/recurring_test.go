package search_test

import (
	"fmt"
	"testing"
	"time"

	"precedent/indexer/search"
	"precedent/kb"
)

func summaries(problems []search.Problem) (list []string) {
	for _, p := range problems {
		list = append(list, fmt.Sprintf("%d reports, %d since %s, latest #%d", p.Reports, p.SinceRelease, p.Release, p.Latest.Ref.Number))
	}
	return list
}

// recurring has an old, answered error, a new one without an answer, and a single one.
func recurring(t *testing.T) *tracker {
	t.Helper()
	tr := newTracker(t,
		resolved(issue(1, "Stuck", fenced(subnetError)), "Load the module."),
		issue(2, "Stuck too", fenced("E0102 09:00:00.000 pod.go:41] "+subnetError)),
		issue(70, "No network", fenced(subnetError)),
		issue(101, "Cannot join", fenced(etcdError)),
		issue(102, "Join fails", fenced("failed to join etcd cluster: dial tcp 10.9.9.9:2380: connect: no route to host")),
		issue(103, "Odd", fenced("panic: the quota ledger is sealed by another writer")),
	)
	check(t, tr.store.PutReleases(t.Context(), 1,
		kb.Release{Tag: "v2.0.0", PublishedAt: day(100)}, kb.Release{Tag: "v2.1.0-rc1", PublishedAt: day(104), Prerelease: true}))
	return tr
}

func TestRecurring(t *testing.T) {
	tr := recurring(t)
	r, err := tr.Recurring(t.Context(), tr.scope, day(110))
	check(t, err)
	old, recent := "3 reports, 0 since v2.0.0, latest #70", "2 reports, 2 since v2.0.0, latest #102"
	same(t, "most reported", summaries(r.MostReported), []string{old, recent})
	same(t, "rising", summaries(r.Rising), []string{recent})
	same(t, "unanswered", summaries(r.Unanswered), []string{recent})

	top := r.MostReported[0]
	same(t, "wording", top.Error, subnetError)
	same(t, "its query", tr.find(t, top.Query), []int{1, 2, 70})
	same(t, "the chart's last months", reports(top.Months[8:]), []int{2, 0, 1, 0})

	r, err = tr.Recurring(t.Context(), tr.scope, day(900))
	check(t, err)
	same(t, "unanswered, years later", summaries(r.Unanswered), nil)
	r, err = tr.Recurring(t.Context(), kb.Scope{Repos: []kb.RepoID{2}}, day(110))
	check(t, err)
	same(t, "out of scope", summaries(r.MostReported), nil)
}

func TestWhatCountsAsTheSameProblem(t *testing.T) {
	crash := func(function string) string {
		return fenced("panic: runtime error: invalid memory address or nil pointer dereference\n\ngoroutine 1 [running]:\n" +
			"example.com/cluster/" + function + "(0x0)\n\t/src/file.go:12 +0x1d")
	}
	tr := newTracker(t,
		issue(1, "Crash", crash("store.Open")), issue(2, "Crash", crash("proxy.Dial")), issue(3, "Crash", crash("store.Open")),
		issue(4, "Stuck", fenced(subnetError)), issue(5, "[Release-1.30] - Stuck", "Backport fix for Stuck\n\n* #4\n"+fenced(subnetError)),
	)
	for i, test := range []string{"TestJoin", "TestLeave", "TestJoin"} {
		tr.put(t, issue(6+i, "Flaky test: "+test, fenced("--- FAIL: "+test+" (3.00s)\n    wait.go:9: failed to see the expected condition in time")))
	}
	r, err := tr.Recurring(t.Context(), tr.scope, day(10))
	check(t, err)
	var groups [][]int
	for _, p := range r.MostReported {
		groups = append(groups, tr.find(t, p.Query))
	}
	same(t, "the reports of each problem", groups, [][]int{{6, 8}, {1, 3}})
}

func reports(months []search.Month) (counts []int) {
	for _, m := range months {
		counts = append(counts, m.Reports)
	}
	return counts
}

func TestRecurrences(t *testing.T) {
	tr := recurring(t)
	duplicate, private := issue(95, "Pods never start", "No log."), issue(96, "Private", fenced(subnetError))
	private.Ref.Repo = "acme/private"
	tr.put(t, duplicate, private)
	first, err := tr.store.ThreadByRef(t.Context(), kb.Ref{Repo: "acme/cluster", Number: 1})
	check(t, err)

	r, err := tr.Recurrences(t.Context(), kb.Scope{Repos: []kb.RepoID{first.RepoID}}, &kb.Case{Thread: first, Duplicates: []kb.Ref{duplicate.Ref}})
	check(t, err)
	same(t, "total", r.Total, 4)
	same(t, "first month", r.Months[0].Start, time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC))
	same(t, "months", reports(r.Months), []int{2, 0, 1, 1})
	same(t, "latest", []any{len(r.Latest), r.Latest[0].Title}, []any{3, "Pods never start"})
}

package search_test

import (
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"precedent/indexer"
	"precedent/indexer/search"
	"precedent/kb"
	"precedent/kb/kbtest"
)

// A tracker is a real store and its index.
type tracker struct {
	*indexer.Index
	store *kb.Store
	scope kb.Scope
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, have, want T) {
	t.Helper()
	if diff := cmp.Diff(want, have); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func newTracker(tb testing.TB, threads ...*kb.Thread) *tracker {
	tb.Helper()
	store := kbtest.Open(tb)
	index, err := indexer.Open(tb.Context(), filepath.Join(tb.TempDir(), "index"), store, slog.New(slog.DiscardHandler))
	check(tb, err)
	tb.Cleanup(func() { check(tb, index.Close()) })
	tr := &tracker{Index: index, store: store, scope: kb.Scope{All: true}}
	tr.put(tb, threads...)
	return tr
}

func (tr *tracker) put(tb testing.TB, threads ...*kb.Thread) {
	tb.Helper()
	check(tb, tr.store.PutThreads(tb.Context(), threads))
	check(tb, tr.Update(tb.Context(), nil))
}

func (tr *tracker) ask(t *testing.T, r search.Request) *search.Results {
	t.Helper()
	r.Scope = tr.scope
	results, err := tr.Search(t.Context(), r)
	check(t, err)
	return results
}

// find returns the numbers of the first page of hits, oldest first.
func (tr *tracker) find(t *testing.T, query string) []int {
	t.Helper()
	return numbers(tr.ask(t, search.Request{Query: query, Sort: search.Oldest}))
}

func numbers(results *search.Results) (list []int) {
	for _, hit := range results.Hits {
		list = append(list, hit.Ref.Number)
	}
	return list
}

func day(n int) time.Time { return time.Date(2024, time.January, n, 12, 0, 0, 0, time.UTC) }

// issue returns an open issue whose number is its day of 2024.
func issue(number int, title, body string, labels ...string) *kb.Thread {
	return &kb.Thread{
		Ref: kb.Ref{Repo: "acme/cluster", Number: number}, Title: title, Body: body, Labels: labels,
		Author: kb.Person{Login: "reporter", Association: "NONE"}, CreatedAt: day(number),
	}
}

func resolved(t *kb.Thread, resolution string) *kb.Thread {
	t.ClosedAt = t.CreatedAt.Add(time.Hour)
	t.Correction = kb.Correction{Resolution: resolution, By: "maintainer", At: t.ClosedAt}
	return t
}

func fenced(log string) string { return "It fails:\n\n```\n" + log + "\n```\n" }

const (
	subnetError = `failed to load flannel config: open /run/flannel/subnet.env: no such file or directory`
	etcdError   = `failed to join etcd cluster: dial tcp 10.0.0.4:2380: connect: no route to host`
)

func cluster() []*kb.Thread {
	reply := issue(6, "Second server never joins", "Nothing in particular.", "bug")
	reply.Comments = []kb.Comment{{Body: fenced("Jan 06 10:11:12 two k3s[811]: " + etcdError), CreatedAt: day(7)}}
	fix := issue(7, "Wait for the network", "Start later.")
	fix.Kind, fix.ClosedAt, fix.MergedAt = kb.Pull, day(8), day(8)
	return []*kb.Thread{
		resolved(issue(1, "Pods are stuck", "k3s version v1.30.4+k3s1\n"+fenced("E0101 10:00:01.123 pod.go:41] "+subnetError), "bug", "help wanted"),
			"Load the vxlan kernel module, and flannel will write its file."),
		issue(2, "Env for each subnet", "k3s version v1.29.4+k3s1. No such config exists: I want to open a directory, load a file and run flannel. 30 of them failed.", "feature"),
		issue(3, "Servers without an agent", "With `--disable-agent` the pod goes into CrashLoopBackOff. It is not to be.", "bug"),
		issue(4, "How to disable the agent", "<pre>It said &quot;go away&quot; \x1b[31mtwice\x1b[0m.</pre> 节点无法启动"),
		issue(5, "Away we go", "The disable flag, the agent flag, and a disable switch with an agent. Red green, then green blue."),
		reply, fix,
	}
}

package labels

import (
	"fmt"
	"testing"
)

func shown(labels ...string) Query {
	return Query{Neighbours: []Neighbour{{Labels: labels, Confidence: 0.85, Shown: true}}}
}

func TestPolicyHasTheLastWord(t *testing.T) {
	tr := open(t)
	tr.file(100, func(i int) issue {
		if i%2 == 0 {
			return tr.crash("kind/bug", "priority/high")
		}
		return tr.usual(i)
	}).learn()

	got := tr.suggest(tr.crash(), Query{})
	wantAdded(t, got, "kind/bug")
	if got.confidence("priority/high") < 0.8 {
		t.Errorf("the scores lack the workflow label: %v", got.Scores)
	}
	under := func(p Policy) Result { return tr.suggest(tr.crash(), Query{Policy: p}) }
	wantAdded(t, under(Policy{Allow: []string{"priority/*"}}), "priority/high")
	wantAdded(t, under(Policy{Exempt: []string{"kind/bug"}}))
	wantAdded(t, under(Policy{Existing: []string{}}))
	wantAdded(t, under(Policy{Existing: []string{"Kind/Bug"}}), "Kind/Bug")

	wantAdded(t, tr.suggest(tr.crash("KIND/BUG"), Query{}))
	removed := tr.crash()
	removed.own = []string{"kind/bug"}
	wantAdded(t, tr.suggest(removed, Query{}))
}

func TestSmallTrackerBorrowsFromAMatchedCase(t *testing.T) {
	tr := open(t)
	tr.file(20, func(int) issue { return tr.vague() })
	tr.file(1, func(int) issue { return tr.vague("area/storage", "status/stale") }).learn()

	q := shown("area/storage", "status/stale", "area/elsewhere")
	wantAdded(t, tr.suggest(tr.vague(), q), "area/storage")

	q.Policy.Allow = []string{"area/*", "status/*"}
	wantAdded(t, tr.suggest(tr.vague(), q), "area/storage")

	q.Neighbours[0].Shown = false
	wantAdded(t, tr.suggest(tr.vague(), q))
}

func TestOnlyASkilledClassifierOverrulesACue(t *testing.T) {
	tr := open(t)
	tr.file(300, func(i int) issue {
		post := tr.usual(i)
		if i%5 == 0 { // now and then, with nothing in the text to show why
			post.labels = append(post.labels, "area/storage")
		}
		return post
	}).learn()

	wantAdded(t, tr.suggest(tr.crash(), shown("area/storage")), "kind/bug", "area/storage")
	wantAdded(t, tr.suggest(tr.crash(), Query{Hints: []string{"storage"}}), "kind/bug", "area/storage")
	onlyBugs := shown("kind/bug")
	onlyBugs.Policy.Deny = []string{"kind/feature"}
	wantAdded(t, tr.suggest(tr.wish(), onlyBugs))
}

func TestHintsAndEnvironmentNameExistingLabels(t *testing.T) {
	policy := Policy{Existing: []string{
		"OS-Darwin", "os/windows", "non-windows", "arch: aarch64", "area/etcd", "A-network", "status/windows",
	}}
	for _, c := range []struct {
		body  string
		hints []string
		want  []string
	}{
		{body: "OS: Windows 11", want: []string{"os/windows"}},
		{body: "OS: macOS 14.2\nArchitecture: arm64", want: []string{"OS-Darwin", "arch: aarch64"}},
		{hints: []string{"etcd", "area/networking", "area/absent"}, want: []string{"area/etcd", "A-network"}},
		{body: "Nothing in particular."},
	} {
		tr := open(t)
		wantAdded(t, tr.suggest(issue{title: "It fails", body: c.body}, Query{Hints: c.hints, Policy: policy}), c.want...)
	}
}

func TestEnvironmentYieldsToHistory(t *testing.T) {
	onWindows := func(i issue) issue {
		i.body = "OS: Windows 11\n" + i.body
		return i
	}
	q := Query{Policy: Policy{Existing: []string{"os/windows"}}}

	unlabelled := open(t)
	unlabelled.file(40, func(int) issue { return onWindows(unlabelled.vague()) }).learn()
	wantAdded(t, unlabelled.suggest(onWindows(unlabelled.vague()), q), "os/windows")

	// Here everyone runs Windows, and those who label never think it worth saying.
	labelled := open(t)
	labelled.file(40, func(i int) issue { return onWindows(labelled.usual(i)) }).learn()
	wantAdded(t, labelled.suggest(onWindows(labelled.vague()), q))
}

func BenchmarkSuggest(b *testing.B) {
	tr := open(b)
	var existing []string
	for i := range 40 {
		existing = append(existing, fmt.Sprintf("area/part%d", i))
	}
	long := func(labels ...string) issue {
		return issue{title: tr.filler(8), body: "OS: Windows 11\n" + tr.filler(300), labels: labels}
	}
	tr.file(2000, func(i int) issue { return long(existing[i%len(existing)]) }).learn()
	q := tr.query(long(), Query{Policy: Policy{Existing: existing}})

	run := func(b *testing.B, labeler func() *Labeler) {
		b.Helper()
		for b.Loop() {
			if _, err := labeler().Suggest(b.Context(), q); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.Run("cached", func(b *testing.B) { run(b, func() *Labeler { return tr.labeler }) })
	b.Run("cold", func(b *testing.B) { run(b, func() *Labeler { return New(tr.store, reader) }) })
}

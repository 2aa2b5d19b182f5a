package labels

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/indexer/report"
	"precedent/kb"
	"precedent/kb/product"
)

// An issue is a generated post, with the labels that people gave it.
type issue struct {
	title, body, author string
	labels, own         []string
}

// A tracker is a repository of generated issues, with a Labeler for it.
type tracker struct {
	t       testing.TB
	store   *kb.Store
	repo    kb.Repo
	labeler *Labeler
	random  *rand.Rand
	count   int
}

var reader = report.NewReader(product.Builtin())

func newTracker(t testing.TB, store *kb.Store, name string) *tracker {
	t.Helper()
	repo, err := store.EnsureRepo(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return &tracker{t: t, store: store, repo: repo, labeler: New(store, reader), random: rand.New(rand.NewPCG(1, 2))}
}

// filler returns words that say nothing about any label.
func (tr *tracker) filler(n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = fmt.Sprintf("w%d", tr.random.IntN(1+tr.random.IntN(2000)))
	}
	return strings.Join(words, " ")
}

func (tr *tracker) crash(labels ...string) issue {
	return issue{title: "Crash in " + tr.filler(3), body: "### What happened\nIt stops with a panic. " + tr.filler(30), labels: labels}
}

func (tr *tracker) wish(labels ...string) issue {
	return issue{title: "Add support for " + tr.filler(3), body: "### Motivation\nIt would be nice. " + tr.filler(30), labels: labels}
}

func (tr *tracker) vague(labels ...string) issue {
	return issue{title: tr.filler(5), body: tr.filler(30), labels: labels}
}

// usual makes the ith issue of a tracker where bugs and features are labelled without fail.
func (tr *tracker) usual(i int) issue {
	if i%2 == 0 {
		return tr.crash("kind/bug")
	}
	return tr.wish("kind/feature")
}

func (tr *tracker) thread(i issue) *kb.Thread {
	tr.count++
	created := time.Date(2024, 1, 1, tr.count, 0, 0, 0, time.UTC)
	return &kb.Thread{
		Ref: kb.Ref{Repo: tr.repo.Name, Number: tr.count}, Kind: kb.Issue, Title: i.title, Body: i.body,
		Author: kb.Person{Login: i.author}, Labels: i.labels, OwnLabels: i.own, CreatedAt: created, UpdatedAt: created,
	}
}

// file stores n more issues.
func (tr *tracker) file(n int, generate func(i int) issue) *tracker {
	tr.t.Helper()
	threads := make([]*kb.Thread, n)
	for i := range threads {
		threads[i] = tr.thread(generate(i))
	}
	if err := tr.store.PutThreads(tr.t.Context(), threads); err != nil {
		tr.t.Fatal(err)
	}
	return tr
}

func (tr *tracker) learn() *tracker {
	tr.t.Helper()
	if err := tr.labeler.Learn(tr.t.Context(), tr.repo); err != nil {
		tr.t.Fatal(err)
	}
	return tr
}

func (tr *tracker) stored() kb.Learned {
	tr.t.Helper()
	learned, err := tr.store.Learned(tr.t.Context(), tr.repo.ID, learnedName)
	if err != nil {
		tr.t.Fatal(err)
	}
	return learned
}

// query completes q with the issue.
func (tr *tracker) query(i issue, q Query) Query {
	q.Repo, q.Thread = tr.repo.ID, tr.thread(i)
	q.Report = reader.Read(report.Post{Title: i.title, Body: i.body}, report.Template{})
	return q
}

func (tr *tracker) suggest(i issue, q Query) Result {
	tr.t.Helper()
	result, err := tr.labeler.Suggest(tr.t.Context(), tr.query(i, q))
	if err != nil {
		tr.t.Fatal(err)
	}
	return result
}

// confidence returns the label's score, or -1 if it was not considered.
func (r Result) confidence(name string) float64 {
	for _, s := range r.Scores {
		if s.Name == name {
			return s.Confidence
		}
	}
	return -1
}

func wantAdded(t *testing.T, got Result, want ...string) {
	t.Helper()
	if !slices.Equal(slices.Sorted(slices.Values(got.Add)), slices.Sorted(slices.Values(want))) {
		t.Errorf("added %q, want %q; scores %v", got.Add, want, got.Scores)
	}
}

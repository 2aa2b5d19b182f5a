package cases_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"precedent/indexer/cases"
	"precedent/kb"
	"precedent/kb/kbtest"
)

const home = "acme/relay"

var epoch = time.Date(2024, 3, 4, 9, 0, 0, 0, time.UTC)

func day(n int) time.Time { return epoch.AddDate(0, 0, n) }

// The cast: rita reports, mona and milo maintain, cora has contributed, and
// anyone else is a stranger.
func person(login string) kb.Person {
	switch login {
	case "mona", "milo":
		return kb.Person{Login: login, Association: "MEMBER"}
	case "cora":
		return kb.Person{Login: login, Association: "CONTRIBUTOR"}
	}
	return kb.Person{Login: login, Association: "NONE", Bot: strings.HasSuffix(login, "[bot]")}
}

// open returns rita's issue, opened on the day of its number. Each turn is
// "login: words", an hour after the one before.
func open(number int, turns ...string) *kb.Thread {
	t := &kb.Thread{
		Ref: kb.Ref{Repo: home, Number: number}, Kind: kb.Issue, Title: "The relay does not start", Body: "I run relay v2.3.1.",
		URL: fmt.Sprintf("https://github.com/%s/issues/%d", home, number), Author: person("rita"), CreatedAt: day(number),
	}
	for i, turn := range turns {
		login, words, _ := strings.Cut(turn, ": ")
		t.Comments = append(t.Comments, kb.Comment{
			GitHubID: int64(number*100 + i), Author: person(login), Body: words, CreatedAt: t.CreatedAt.Add(time.Duration(i+1) * time.Hour),
		})
	}
	return t
}

// closed is open, and closed as completed an hour after the last turn.
func closed(number int, turns ...string) *kb.Thread {
	t := open(number, turns...)
	t.ClosedAt, t.StateReason = t.CreatedAt.Add(time.Duration(len(turns)+1)*time.Hour), "completed"
	return t
}

// merged returns mona's pull request, merged on the day of its number.
func merged(number int, base, title, body string) *kb.Thread {
	t := closed(number)
	t.Kind, t.Base, t.Title, t.Body, t.Author, t.MergedAt = kb.Pull, base, title, body, person("mona"), t.ClosedAt
	return t
}

func with(t *kb.Thread, change func(*kb.Thread)) *kb.Thread {
	change(t)
	return t
}

type tracker struct {
	*testing.T
	store *kb.Store
	miner *cases.Miner
}

func newTracker(t *testing.T, threads ...*kb.Thread) tracker {
	t.Helper()
	store := kbtest.Open(t)
	if err := store.PutThreads(t.Context(), threads); err != nil {
		t.Fatal(err)
	}
	return tracker{t, store, cases.NewMiner(store)}
}

func (tr tracker) thread(number int) *kb.Thread {
	tr.Helper()
	t, err := tr.store.ThreadByRef(tr.Context(), kb.Ref{Repo: home, Number: number})
	if err != nil {
		tr.Fatal(err)
	}
	return t
}

func (tr tracker) caseAt(number int, horizon time.Time) *kb.Case {
	tr.Helper()
	c, err := tr.miner.Case(tr.Context(), tr.thread(number), horizon)
	if err != nil {
		tr.Fatal(err)
	}
	return c
}

func (tr tracker) caseOf(number int) *kb.Case {
	tr.Helper()
	return tr.caseAt(number, time.Time{})
}

func (tr tracker) publish(releases ...kb.Release) {
	tr.Helper()
	if err := tr.store.PutReleases(tr.Context(), tr.thread(1).RepoID, releases...); err != nil {
		tr.Fatal(err)
	}
}

func numbers(refs []kb.Ref) []int {
	var ns []int
	for _, ref := range refs {
		ns = append(ns, ref.Number)
	}
	return ns
}

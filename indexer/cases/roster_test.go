package cases_test

import (
	"fmt"
	"slices"
	"testing"

	"precedent/indexer/cases"
	"precedent/kb"
)

// stewardship returns threads of different reporters, on the given days, that
// login answered and closed. GitHub gives no associations in them.
func stewardship(login string, days ...int) []*kb.Thread {
	var threads []*kb.Thread
	for _, n := range days {
		t := closed(n, advice)
		t.Author, t.Comments[0].Author = kb.Person{Login: fmt.Sprint("reporter", n)}, kb.Person{Login: login}
		t.ClosedAt = t.Comments[0].CreatedAt
		threads = append(threads, t)
	}
	return threads
}

func each(threads []*kb.Thread, change func(*kb.Thread)) []*kb.Thread {
	for _, t := range threads {
		change(t)
	}
	return threads
}

func (tr tracker) isMaintainer(p kb.Person) bool {
	tr.Helper()
	is, err := tr.miner.IsMaintainer(tr.Context(), tr.thread(1).RepoID, p)
	if err != nil {
		tr.Fatal(err)
	}
	return is
}

func TestMaintainersAreKnownByTheirDeeds(t *testing.T) {
	leftOpen := func(t *kb.Thread) { t.ClosedAt = open(0).ClosedAt }
	var pulls []*kb.Thread
	for n := range 5 {
		pulls = append(pulls, with(merged(200+n, "main", "Tidy", ""), func(t *kb.Thread) { t.Author.Login = "coder" }))
	}
	tr := newTracker(t, slices.Concat(
		stewardship("steward", 1, 10, 20, 30),
		stewardship("hasty", 42, 43, 44, 45, 46),
		each(stewardship("puppet", 50, 60, 70, 80, 90, 100), func(t *kb.Thread) { t.Author.Login = "puppeteer" }),
		each(stewardship("helpful", 51, 61, 71, 81, 91, 101), leftOpen),
		each(stewardship("coder", 52, 62, 72, 82, 92), leftOpen), pulls,
		each(stewardship("sweeper", 53, 63, 73, 83), func(t *kb.Thread) { t.Comments[0].Body = "This issue was automatically closed due to inactivity." }),
	)...)
	for login, want := range map[string]bool{"steward": true, "Coder": true, "hasty": false, "puppet": false, "puppeteer": false, "helpful": false, "sweeper": false} {
		if got := tr.isMaintainer(kb.Person{Login: login}); got != want {
			t.Errorf("%s is a maintainer: %t, want %t", login, got, want)
		}
	}
	if !tr.isMaintainer(person("mona")) {
		t.Error("GitHub's word should be enough")
	}
}

func TestTrustIsStricterWithAssociations(t *testing.T) {
	for association, want := range map[string]bool{"": true, "CONTRIBUTOR": true, "NONE": false} {
		threads := each(stewardship("una", 1, 10, 20, 30), func(t *kb.Thread) { t.Comments[0].Author.Association = association })
		if r := newTracker(t, threads...).caseOf(1).Resolution; r.Grade != kb.Suggested || r.Trusted != want {
			t.Errorf("as %q: got %s, trusted %t", association, r.Grade, r.Trusted)
		}
	}
}

func TestRosterIsStoredUntilTheTrackerGrows(t *testing.T) {
	una := kb.Person{Login: "una"}
	tr := newTracker(t, stewardship("una", 1, 10, 20)...)
	if tr.isMaintainer(una) {
		t.Fatal("three threads made a maintainer")
	}
	if err := tr.store.PutThreads(t.Context(), stewardship("una", 30)); err != nil {
		t.Fatal(err)
	}
	if tr.miner = cases.NewMiner(tr.store); tr.isMaintainer(una) {
		t.Error("a new miner learned again instead of loading the stored roster")
	}
	if err := tr.miner.Learn(t.Context(), tr.thread(1).RepoID); err != nil {
		t.Fatal(err)
	}
	if !tr.isMaintainer(una) {
		t.Error("Learn missed the tracker's growth")
	}
}

package matcher_test

import (
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/blevesearch/bleve/v2"

	"precedent/indexer"
	"precedent/indexer/indextest"
	"precedent/kb"
	"precedent/kb/kbtest"
	"precedent/matcher"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectNo fails if the diagnosis has the text anywhere.
func expectNo(t *testing.T, d *matcher.Diagnosis, text string) {
	t.Helper()
	out, err := json.Marshal(d)
	if err != nil || strings.Contains(string(out), text) {
		t.Errorf("want no %q: %v %s", text, err, out)
	}
}

func TestTheStoreOutranksAnIndexThatIsBehind(t *testing.T) {
	const title = "Scheduler spins"
	ref := kb.Ref{Repo: home, Number: 9}
	for name, c := range map[string]struct {
		change func(*kb.Store) error
		secret string
	}{
		"deleted": {func(s *kb.Store) error { return s.DeleteThread(t.Context(), ref) }, title},
		"hidden":  {func(s *kb.Store) error { return s.Correct(t.Context(), ref, kb.Correction{Hidden: true, At: now}) }, title},
		"folded into a muted case": {func(s *kb.Store) error {
			return s.PutThreads(t.Context(), []*kb.Thread{closed(say(history()[9], maintainer, "Duplicate of #1"))})
		}, "after the update"},
	} {
		t.Run(name, func(t *testing.T) {
			store := kbtest.Open(t)
			m := matcher.New(store, indextest.Open(t, store, history()...))
			check(t, c.change(store))
			report := post(50, 0, "High CPU", logged("scheduler wheel overflowed its tick counter"))
			expectNo(t, diagnose(t, m, matcher.Query{Thread: report, Muted: []string{home + "#1"}}), c.secret)
		})
	}
}

func TestARestoredDatabaseLeadsToNoOtherRepository(t *testing.T) {
	live, backup, dir := kbtest.Open(t), t.TempDir(), filepath.Join(t.TempDir(), "index")
	repo, err := live.EnsureRepo(t.Context(), home)
	check(t, err)
	check(t, live.Backup(t.Context(), filepath.Join(backup, kb.SQLiteFile)))
	check(t, live.PutThreads(t.Context(), history()[:1]))
	x, err := indexer.Open(t.Context(), dir, live, slog.Default())
	check(t, err)
	check(t, x.Update(t.Context(), nil))
	check(t, x.Close())

	restored, err := kb.Open(t.Context(), kb.Location{Dir: backup})
	check(t, err)
	defer restored.Close()
	private := solved(post(1, 5, "Takeover plans", "Not for the public."), "Set `takeover: true` and restart.")
	private.Ref.Repo = "acme/private"
	check(t, restored.PutThreads(t.Context(), []*kb.Thread{private}))
	x, err = indexer.Open(t.Context(), dir, restored, slog.Default())
	check(t, err)
	defer x.Close()
	q := matcher.Query{Thread: post(50, 0, "Broken", logged(ledgerError)), Scope: kb.Scope{Repos: []kb.RepoID{repo.ID}}}
	expectNo(t, diagnose(t, matcher.New(restored, x), q), "akeover")
}

func TestThePastHasNoLaterCorrection(t *testing.T) {
	threads := history()
	threads[0].Correction = kb.Correction{Hidden: true, By: "keeper", At: now}
	report := post(50, 1, "Broken", logged(ledgerError))
	m := open(t, append(threads, report)...)
	if got := outcome(diagnose(t, m, matcher.AsOpened(report, nil))); got != "diagnose #1" {
		t.Errorf("%s, though #1 was hidden a day later", got)
	}
}

func TestAThreadWithoutADateHasNoPast(t *testing.T) {
	report := post(50, 0, "Broken", logged(ledgerError))
	report.CreatedAt = time.Time{}
	m := open(t, append(history(), report)...)
	expectNo(t, diagnose(t, m, matcher.AsOpened(report, nil)), home+"#")
}

func TestDiagnosesWhileTheIndexIsUpdatedAndClosed(t *testing.T) {
	store := kbtest.Open(t)
	x := indextest.Open(t, store, history()...)
	m := matcher.New(store, x)
	var readers sync.WaitGroup
	defer readers.Wait()
	defer x.Close()
	for range 3 {
		readers.Go(func() {
			for {
				d, err := m.Diagnose(t.Context(), matcher.Query{Thread: post(500, 0, "Broken", logged(ledgerError)), Scope: kb.Scope{All: true}})
				if errors.Is(err, bleve.ErrorIndexClosed) {
					return
				}
				if err != nil || outcome(d) != "diagnose #1" {
					t.Errorf("%v: %+v", err, d)
					return
				}
			}
		})
	}
	for number := 20; number < 30; number++ {
		indextest.Put(t, store, x, post(number, 5, "Add a dark theme", "It would be nice."))
	}
}

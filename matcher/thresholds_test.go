package matcher

import (
	"testing"
	"time"

	"precedent/indexer/indextest"
	"precedent/kb"
	"precedent/kb/kbtest"
	"precedent/matcher/links"
)

func TestFitThresholds(t *testing.T) {
	store, linkedAt := kbtest.Open(t), time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
	thread := &kb.Thread{Ref: kb.Ref{Repo: "a/b", Number: 2}, Kind: kb.Issue, Title: "t", Body: "See #1", CreatedAt: linkedAt}
	if err := store.PutThreads(t.Context(), []*kb.Thread{thread}); err != nil {
		t.Fatal(err)
	}
	graph, err := links.Read(t.Context(), store, thread.RepoID)
	if err != nil {
		t.Fatal(err)
	}
	// leads returns n leads on each footing.
	leads := func(n int, linked float64, confirmed bool) (history [][]Lead) {
		for i := range n * int(numFootings) {
			lead := Lead{Report: 3, Case: 1, Footing: Footing(i) % numFootings, Linked: linked}
			if confirmed {
				lead.Report = 2
			}
			history = append(history, []Lead{lead})
		}
		return history
	}
	var lowest, highest Thresholds
	for f, b := range bars {
		lowest[f], highest[f] = b.lowest, b.highest
	}
	unproven := Thresholds{onError: lowest[onError], onWording: lowest[onWording], onRanking: highest[onRanking]}
	for why, c := range map[string]struct {
		history [][]Lead
		horizon time.Time
		want    Thresholds
	}{
		"no history":            {nil, time.Time{}, unproven},
		"a few misses":          {leads(3, 0.01, false), time.Time{}, unproven},
		"always confirmed":      {leads(50, lowest[onRanking], true), time.Time{}, lowest},
		"confirmed only later":  {leads(50, lowest[onRanking], true), linkedAt, highest},
		"nobody links anything": {leads(50, 0.5, false), time.Time{}, highest},
		"right only when sure":  {append(leads(20, 0.15, true), leads(200, 0.13, false)...), time.Time{}, Thresholds{highest[onError], 0.15, 0.15}},
	} {
		if got := FitThresholds(c.history, graph, c.horizon); got != c.want {
			t.Errorf("%s: %v, want %v", why, got, c.want)
		}
	}
}

func TestLearnFitsThresholdsForEveryProcess(t *testing.T) {
	store, threads := kbtest.Open(t), kbtest.Tracker("a/b", 3, 150)
	index := indextest.Open(t, store, threads...)
	if err := New(store, index).Learn(t.Context(), kb.Repo{ID: threads[0].RepoID}); err != nil {
		t.Fatal(err)
	}
	f, err := New(store, index).fitted(t.Context(), threads[0].RepoID)
	if err != nil || f.Posts != len(threads) || f.Thresholds[onRanking] >= bars[onRanking].highest {
		t.Errorf("a tracker that marks its duplicates has %+v, %v", f, err)
	}
}

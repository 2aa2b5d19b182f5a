package labels

import (
	"context"
	"errors"
	"testing"

	"precedent/kb"
	"precedent/kb/kbtest"
)

func TestLearnWaitsForEnoughChange(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		tr := newTracker(t, store, "acme/widgets")
		first := tr.file(100, tr.usual).learn().stored().Seq

		busy := newTracker(t, store, "acme/busy")
		busy.file(50, busy.usual)
		if got := tr.file(2, tr.usual).learn().stored().Seq; got != first {
			t.Errorf("learned again after two issues here and many elsewhere")
		}

		dashboard := func(labels ...string) issue {
			return issue{title: "Dashboard " + tr.filler(3), body: "The chart is blank.", labels: labels}
		}
		tr.file(20, func(int) issue { return dashboard("area/ui") }).learn()
		wantAdded(t, tr.suggest(dashboard(), Query{}), "area/ui")
	})
}

func TestAnotherReplicasModelIsPickedUp(t *testing.T) {
	tr := open(t)
	replica := *tr
	replica.labeler = New(tr.store, reader)
	wantAdded(t, replica.suggest(tr.crash(), Query{}))

	tr.file(100, tr.usual).learn()
	s, _ := replica.labeler.cache.get(tr.repo.ID)
	s.loaded = s.loaded.Add(-recheckAfter)
	replica.labeler.cache.put(tr.repo.ID, s)
	wantAdded(t, replica.suggest(tr.crash(), Query{}), "kind/bug")
}

func TestUnusableModelIsLearnedAgain(t *testing.T) {
	for name, spoil := range map[string]func(*kb.Learned){
		"outdated":  func(l *kb.Learned) { l.Version-- },
		"truncated": func(l *kb.Learned) { l.Data = l.Data[:len(l.Data)/2] },
	} {
		t.Run(name, func(t *testing.T) {
			tr := open(t)
			learned := tr.file(60, tr.usual).learn().stored()
			spoil(&learned)
			if err := tr.store.PutLearned(t.Context(), tr.repo.ID, learnedName, learned); err != nil {
				t.Fatal(err)
			}
			tr.labeler = New(tr.store, reader)
			wantAdded(t, tr.suggest(tr.crash(), Query{}))
			wantAdded(t, tr.learn().suggest(tr.crash(), Query{}), "kind/bug")
		})
	}
}

func TestRepositoriesLearnApart(t *testing.T) {
	tr := open(t)
	tr.file(60, tr.usual).learn()
	other := newTracker(t, tr.store, "acme/other")
	other.labeler = tr.labeler
	if got := other.learn().suggest(tr.crash(), Query{}); len(got.Scores) > 0 {
		t.Errorf("an empty repository has the scores %v", got.Scores)
	}
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	tr := open(t)
	var h history
	for i := range 10 {
		h.add(tr.thread(tr.usual(i)))
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := train(ctx, h.examples(reader)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestCacheDropsTheLeastRecentlyUsed(t *testing.T) {
	const size = 10_000
	c := cache{limit: 2 * (size + entryBytes)}
	c.put(1, snapshot{bytes: size})
	c.put(2, snapshot{bytes: size})
	c.put(2, snapshot{bytes: size})
	c.get(1)
	c.put(3, snapshot{bytes: size})
	for repo, want := range map[kb.RepoID]bool{1: true, 2: false, 3: true} {
		if _, got := c.get(repo); got != want {
			t.Errorf("repository %d cached: %t, want %t", repo, got, want)
		}
	}
}

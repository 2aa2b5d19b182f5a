package indexer_test

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/indexer"
	"precedent/indexer/indextest"
	"precedent/indexer/profile"
	"precedent/indexer/report"
	"precedent/kb"
	"precedent/kb/kbtest"
)

func day(n int) time.Time { return time.Date(2025, 1, n, 0, 0, 0, 0, time.UTC) }

func issue(repo string, number int, title string) *kb.Thread {
	return &kb.Thread{Ref: kb.Ref{Repo: repo, Number: number}, Kind: kb.Issue, Title: title, CreatedAt: day(number), UpdatedAt: day(number)}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// found returns the candidates for a title, in order of name.
func found(t *testing.T, x *indexer.Index, title string, scope kb.Scope, horizon time.Time) string {
	t.Helper()
	tracker, err := x.Tracker(t.Context(), 0, scope)
	check(t, err)
	candidates, err := x.Candidates(indexer.Lookup{
		Report: profile.New(&kb.Thread{CreatedAt: day(30)}, &report.Report{Title: title}),
		Stats:  tracker.Stats, Scope: scope, Horizon: horizon, Limit: 10,
	})
	check(t, err)
	var refs []string
	for _, p := range candidates {
		refs = append(refs, p.Ref.String())
	}
	slices.Sort(refs)
	return strings.Join(refs, " ")
}

func expect(t *testing.T, x *indexer.Index, title, want string) {
	t.Helper()
	if got := found(t, x, title, kb.Scope{All: true}, time.Time{}); got != want {
		t.Errorf("candidates for %q: %q, want %q", title, got, want)
	}
}

func TestFollowsTheStore(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		pull := issue("a/b", 3, "Fix the walrus")
		pull.Kind = kb.Pull
		x := indextest.Open(t, store, issue("a/b", 1, "Walrus leaks"), issue("a/b", 2, "Heron hangs"), pull)
		expect(t, x, "walrus", "a/b#1")

		indextest.Put(t, store, x, issue("a/b", 1, "Otter leaks"))
		expect(t, x, "walrus", "")
		expect(t, x, "otter", "a/b#1")

		check(t, store.DeleteThread(t.Context(), kb.Ref{Repo: "a/b", Number: 2}))
		if lag, err := x.Lag(t.Context()); lag == 0 || err != nil {
			t.Errorf("Lag = %d, %v after a deletion", lag, err)
		}
		indextest.Put(t, store, x)
		expect(t, x, "heron", "")

		repo, err := store.RepoByName(t.Context(), "a/b")
		check(t, err)
		check(t, store.DeleteRepo(t.Context(), repo.ID))
		indextest.Put(t, store, x)
		expect(t, x, "otter", "")
	})
}

func TestScopeAndHorizon(t *testing.T) {
	early, other := issue("a/b", 1, "Slow start"), issue("c/d", 2, "Walrus leaks")
	early.Comments = []kb.Comment{{GitHubID: 1, Author: kb.Person{Login: "x"}, Body: "It is the walrus.", CreatedAt: day(8)}}
	x := indextest.Open(t, kbtest.Open(t), early, other, issue("a/b", 5, "Walrus hangs"))
	home := kb.Scope{Repos: []kb.RepoID{early.RepoID}}
	for _, c := range []struct {
		scope   kb.Scope
		horizon time.Time
		want    string
	}{
		{kb.Scope{All: true}, time.Time{}, "a/b#1 a/b#5 c/d#2"},
		{kb.Scope{}, time.Time{}, ""},
		{home, time.Time{}, "a/b#1 a/b#5"},
		{home, day(8), "a/b#5"},
		{home, day(5), ""},
	} {
		if got := found(t, x, "walrus", c.scope, c.horizon); got != c.want {
			t.Errorf("in %v before %v: %q, want %q", c.scope, c.horizon, got, c.want)
		}
	}
}

func openAt(t *testing.T, dir string, store *kb.Store) (x *indexer.Index, logged string) {
	t.Helper()
	var log bytes.Buffer
	x, err := indexer.Open(t.Context(), dir, store, slog.New(slog.NewTextHandler(&log, nil)))
	check(t, err)
	check(t, x.Update(t.Context(), nil))
	return x, log.String()
}

// spoil rewrites the files that match the pattern.
func spoil(pattern string, change func([]byte) []byte) func(*testing.T, string) {
	return func(t *testing.T, dir string) {
		t.Helper()
		paths, err := filepath.Glob(filepath.Join(dir, pattern))
		if len(paths) == 0 {
			t.Fatalf("no %s: %v", pattern, err)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			check(t, err)
			check(t, os.WriteFile(path, change(data), 0o600))
		}
	}
}

func TestRebuildsWhatIsDamaged(t *testing.T) {
	garbage := func(data []byte) []byte { return bytes.Repeat([]byte("x"), len(data)) }
	for name, damage := range map[string]func(*testing.T, string){
		"a flipped bit":       spoil("store/*.zap", func(data []byte) []byte { data[len(data)/8] ^= 1; return data }),
		"a segment cut short": spoil("store/*.zap", func(data []byte) []byte { return data[:10] }),
		"a bad root":          spoil("store/root.bolt", garbage),
		"bad settings":        spoil("index_meta.json", garbage),
	} {
		t.Run(name, func(t *testing.T) {
			dir, store := filepath.Join(t.TempDir(), "index"), kbtest.Open(t)
			check(t, store.PutThreads(t.Context(), []*kb.Thread{issue("a/b", 1, "Walrus leaks")}))
			x, _ := openAt(t, dir, store)
			check(t, x.Close())
			damage(t, dir)
			x, _ = openAt(t, dir, store)
			defer x.Close()
			expect(t, x, "walrus", "a/b#1")
		})
	}
}

func TestReopensOnlyItsOwnStore(t *testing.T) {
	dir, store := filepath.Join(t.TempDir(), "index"), kbtest.Open(t)
	check(t, store.PutThreads(t.Context(), []*kb.Thread{issue("a/b", 1, "Walrus leaks")}))
	x, _ := openAt(t, dir, store)
	if _, err := indexer.Open(t.Context(), dir, store, slog.Default()); !errors.Is(err, indexer.ErrLocked) {
		t.Errorf("a second Open: %v, want ErrLocked", err)
	}
	check(t, x.Close())

	x, logged := openAt(t, dir, store)
	if logged != "" {
		t.Errorf("reopening logged %q", logged)
	}
	check(t, x.Close())

	x, logged = openAt(t, dir, kbtest.Open(t))
	defer x.Close()
	if !strings.Contains(logged, "another database") {
		t.Errorf("opening for another store logged %q", logged)
	}
	expect(t, x, "walrus", "")
}

func TestCompactRemovesDeletedText(t *testing.T) {
	const title = "qzxjkwv"
	dir, store := filepath.Join(t.TempDir(), "index"), kbtest.Open(t)
	onDisk := func() (found bool) {
		check(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			data, _ := os.ReadFile(path) // a directory has no text
			found = found || bytes.Contains(data, []byte(title))
			return err
		}))
		return found
	}
	check(t, store.PutThreads(t.Context(), []*kb.Thread{issue("a/b", 1, title), issue("a/b", 2, "Heron"), issue("a/b", 3, "Otter")}))
	x, _ := openAt(t, dir, store)
	if !onDisk() {
		t.Fatal("the title is not in the index to begin with")
	}
	check(t, store.DeleteThread(t.Context(), kb.Ref{Repo: "a/b", Number: 1}))
	check(t, x.Update(t.Context(), nil))
	check(t, x.Compact(t.Context()))
	check(t, x.Close())
	x, _ = openAt(t, dir, store)
	defer x.Close()
	// Bleve removes old files in the background after each write, so a second write shows that it has.
	for _, name := range []string{"c/d", "e/f"} {
		check(t, store.PutThreads(t.Context(), []*kb.Thread{issue(name, 1, "Walrus")}))
		check(t, store.DeleteThread(t.Context(), kb.Ref{Repo: name, Number: 1}))
		check(t, x.Update(t.Context(), nil))
	}
	if onDisk() {
		t.Error("the deleted title is still on disk")
	}
}

func TestTrackerFollowsGrowth(t *testing.T) {
	store, threads := kbtest.Open(t), kbtest.Tracker("a/b", 1, 120)
	x := indextest.Open(t, store, threads[:3]...)
	small := issue("c/d", 1, "Walrus")
	indextest.Put(t, store, x, append(threads[3:], small)...)
	for _, c := range []struct {
		scope kb.Scope
		want  int
	}{
		{kb.Scope{All: true}, 120}, // the larger one stands in
		{kb.Scope{Repos: []kb.RepoID{small.RepoID}}, 1},
	} {
		tracker, err := x.Tracker(t.Context(), small.RepoID, c.scope)
		check(t, err)
		if got := tracker.Stats.Threads(); got != c.want {
			t.Errorf("in %v the statistics are of %d threads, want %d", c.scope, got, c.want)
		}
	}
}

func TestADeletedRepositoryStandsInUntilTheNextUpdate(t *testing.T) {
	dir, store, thread := filepath.Join(t.TempDir(), "index"), kbtest.Open(t), issue("a/b", 1, "Walrus leaks")
	check(t, store.PutThreads(t.Context(), []*kb.Thread{thread}))
	x, _ := openAt(t, dir, store)
	check(t, x.Close())
	check(t, store.DeleteRepo(t.Context(), thread.RepoID))
	x, err := indexer.Open(t.Context(), dir, store, slog.Default())
	check(t, err)
	defer x.Close()
	_, err = x.Tracker(t.Context(), 0, kb.Scope{All: true})
	check(t, err)
}

package queue

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/riverqueue/river"

	"precedent/kb"
	"precedent/kb/kbtest"
)

type chore struct {
	Origin
	Number int `json:"number"`
}

func (chore) Kind() string { return "chore" }

type singleChore struct{ Origin }

func (singleChore) Kind() string                 { return "single" }
func (singleChore) InsertOpts() river.InsertOpts { return Single(Backfill) }

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// open returns a queue, not yet started, that does chores with work.
func open(tb testing.TB, store *kb.Store, work func(context.Context, chore) error) *Queue {
	tb.Helper()
	q, err := New(tb.Context(), store, Timing{Timeout: time.Minute, Retry: time.Hour, Poll: 20 * time.Millisecond}, slog.New(slog.DiscardHandler))
	must(tb, err)
	Handle(q, 0, func(ctx context.Context, c chore, _ *slog.Logger) error { return work(ctx, c) })
	Handle(q, 0, func(context.Context, singleChore, *slog.Logger) error { return nil })
	return q
}

func start(tb testing.TB, q *Queue) {
	tb.Helper()
	must(tb, q.Start(tb.Context()))
	tb.Cleanup(func() { must(tb, q.Stop(context.WithoutCancel(tb.Context()))) })
}

func TestReplicasMigrateTogether(t *testing.T) {
	store := kbtest.OpenAt(t, kbtest.Postgres(t))
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() {
			if _, err := New(t.Context(), store, Timing{Timeout: time.Minute, Poll: time.Second}, slog.New(slog.DiscardHandler)); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
}

func TestAFloodOfJobsThatHangDelaysNoOtherInstallation(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		var served atomic.Bool
		q := open(t, store, func(_ context.Context, c chore) error {
			if c.Installation == 1 {
				<-t.Context().Done()
			}
			served.Store(true)
			return nil
		})
		flood := make([]Job, 500)
		for i := range flood {
			flood[i] = chore{Origin{Installation: 1}, i}
		}
		must(t, q.Add(t.Context(), append(flood, chore{Origin: Origin{Installation: 2}})...))
		start(t, q)
		kbtest.Until(t, "the other installation is served", served.Load)
		if ages, err := q.Ages(t.Context()); err != nil || ages[Flood] <= 0 || ages[Backfill] != 0 {
			t.Errorf("the lanes' ages are %v, %v", ages, err)
		}
	})
}

func TestSingleJobsAreOneARepository(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		q := open(t, store, nil)
		for _, origin := range []Origin{{Repo: 1}, {Repo: 2}, {Repo: 1, Installation: 5}} {
			must(t, q.Add(t.Context(), singleChore{origin}))
		}
		if n := kbtest.Count(t, store, "river_job"); n != 2 {
			t.Errorf("two repositories have %d jobs", n)
		}
	})
}

func TestAJobThatAdvancesOutlivesItsFailures(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		q, err := New(t.Context(), store, Timing{Timeout: time.Minute, Retry: time.Millisecond, Poll: 5 * time.Millisecond}, slog.New(slog.DiscardHandler))
		must(t, err)
		var turns atomic.Int64
		Handle(q, 0, func(context.Context, singleChore, *slog.Logger) error {
			if turns.Add(1)%2 == 0 {
				return ErrMore
			}
			return errors.New("GitHub stumbled")
		})
		must(t, q.Add(t.Context(), singleChore{}))
		start(t, q)
		kbtest.Until(t, "it has failed more often than one job may", func() bool { return turns.Load() > 2*river.MaxAttemptsDefault+2 })
	})
}

func TestALockIsHeldUntilReleasedOrExpired(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		q := open(t, store, nil)
		free := func(name string) bool {
			err := q.Exclusively(t.Context(), name, func(context.Context) error { return nil })
			if _, later := errors.AsType[*river.JobSnoozeError](err); !later {
				must(t, err)
			}
			return err == nil
		}
		must(t, q.Exclusively(t.Context(), "a", func(context.Context) error {
			if free("a") || !free("b") {
				t.Error("while a is held, b alone should be free")
			}
			return nil
		}))
		if !free("a") {
			t.Error("a was not released")
		}
		_, err := store.DB().ExecContext(t.Context(), `INSERT INTO locks VALUES ('a', 'killed', $1)`, time.Now().Add(-time.Second).UnixMicro())
		if must(t, err); !free("a") {
			t.Error("a killed process's lock did not expire")
		}
	})
}

func TestTurnsFollowOneAnother(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		const turns, gap = 5, 40 * time.Millisecond
		q, began := open(t, store, nil), time.Now()
		var waiting sync.WaitGroup
		for range turns {
			waiting.Go(func() {
				if err := q.Turn(t.Context(), "a", gap); err != nil {
					t.Error(err)
				}
			})
		}
		waiting.Wait()
		if took := time.Since(began); took < (turns-1)*gap-time.Millisecond {
			t.Errorf("%d turns came within %v", turns, took)
		}
	})
}

func TestFailuresAreListedAndRetriedByRepository(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		var mended, done atomic.Bool
		q := open(t, store, func(context.Context, chore) error {
			if !mended.Load() {
				return GiveUp(errors.New("no way"))
			}
			done.Store(true)
			return nil
		})
		must(t, q.Add(t.Context(), chore{Origin{Repo: 7}, 12}))
		start(t, q)
		var failures []Failure
		kbtest.Until(t, "the job has failed", func() bool {
			var err error
			failures, err = q.Failures(t.Context(), Selection{Repos: []int64{6, 7}})
			must(t, err)
			return len(failures) > 0
		})
		f := failures[0]
		if f.Error != "no way" || f.Number != 12 || !f.GivenUp {
			t.Errorf("the failure is %+v", f)
		}
		if err := q.Retry(t.Context(), Selection{Repos: []int64{0, 6}}, f.ID); !errors.Is(err, kb.ErrNotFound) {
			t.Errorf("retrying another repository's job: %v", err)
		}
		mended.Store(true)
		must(t, q.Retry(t.Context(), Selection{Repos: []int64{7}}, f.ID))
		kbtest.Until(t, "it has run again", done.Load)
	})
}

package queue

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"precedent/kb"
	"precedent/kb/kbtest"
)

func delivered(number int) chore {
	return chore{Origin{Delivery: strconv.Itoa(number), Installation: 3, Repo: 5}, number}
}

func idle(context.Context, chore) error { return nil }

func wantAccepted(t *testing.T, q *Queue, delivery string, want bool) {
	t.Helper()
	if accepted, err := q.Accepted(t.Context(), delivery); accepted != want || err != nil {
		t.Errorf("delivery %s is known: %v, %v; want %v", delivery, accepted, err, want)
	}
}

// wantWorked starts a queue on the store, and expects it to be given the job.
func wantWorked(t *testing.T, store *kb.Store, want chore) {
	t.Helper()
	var worked atomic.Pointer[chore]
	start(t, open(t, store, func(_ context.Context, c chore) error { worked.Store(&c); return nil }))
	kbtest.Until(t, "a job has run", func() bool { return worked.Load() != nil })
	if got := *worked.Load(); got != want {
		t.Errorf("the job is %+v, want %+v", got, want)
	}
}

func TestReplicasAcceptEachDeliveryOnce(t *testing.T) {
	kbtest.EachLocation(t, func(t *testing.T, at kb.Location) {
		store := kbtest.OpenAt(t, at)
		replicas := []*Queue{open(t, store, idle), open(t, kbtest.OpenAt(t, at), idle)}
		// The first round waits for the start, and is more than one batch. The second comes again.
		for round := range 2 {
			var wg sync.WaitGroup
			for i := range 3 * 200 {
				wg.Go(func() {
					if err := replicas[i%2].Accept(t.Context(), delivered(i/3)); err != nil {
						t.Error(err)
					}
				})
			}
			if wg.Wait(); round == 0 {
				start(t, replicas[0])
				start(t, replicas[1])
			}
			kbtest.Until(t, "the inbox is empty", func() bool { return kbtest.Count(t, store, "inbox") == 0 })
			if n := kbtest.Count(t, store, "river_job"); n != 200 {
				t.Errorf("200 deliveries, many times each, made %d jobs", n)
			}
		}
		for age, want := range []bool{true, false} {
			must(t, replicas[0].Prune(t.Context(), time.Now().Add(time.Duration(age)*keepDeliveries)))
			wantAccepted(t, replicas[1], "7", want)
		}
	})
}

func TestWhatOneReplicaLeftInTheInboxIsSeenAndWorked(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		q := open(t, store, nil)
		must(t, q.Accept(t.Context(), delivered(7)))
		must(t, q.Prune(t.Context(), time.Now().Add(2*keepDeliveries)))
		wantAccepted(t, q, "7", true)
		wantAccepted(t, q, "8", false)
		if ages, err := q.Ages(t.Context()); err != nil || ages[Live] <= 0 {
			t.Errorf("the lanes' ages are %v, %v", ages, err)
		}
		wantWorked(t, store, delivered(7))
	})
}

func TestAStalledReplicaHoldsUpOnlyWhatItTook(t *testing.T) {
	store := kbtest.OpenAt(t, kbtest.Postgres(t))
	q := open(t, store, nil)
	must(t, q.Accept(t.Context(), delivered(1)))
	stalled, err := store.DB().BeginTx(t.Context(), nil)
	must(t, err)
	defer stalled.Rollback()
	_, err = q.take(t.Context(), stalled)
	must(t, err)
	must(t, q.Accept(t.Context(), delivered(2)))
	wantWorked(t, store, delivered(2))
}

func TestTheInboxIsMoved(t *testing.T) {
	from, to := kbtest.Open(t), kbtest.OpenAt(t, kbtest.Postgres(t))
	must(t, open(t, from, nil).Accept(t.Context(), delivered(7)))
	if jobs, err := Move(t.Context(), from, to, slog.New(slog.DiscardHandler)); jobs != 1 || err != nil {
		t.Fatalf("moved %d jobs: %v", jobs, err)
	}
	must(t, open(t, to, nil).Accept(t.Context(), delivered(7))) // its row needs an id that is free
	wantWorked(t, to, delivered(7))
}

func TestADeliveryIsNotLostToADatabaseThatRefuses(t *testing.T) {
	store := kbtest.Open(t)
	q := open(t, store, nil)
	exec := func(statement string) {
		_, err := store.DB().ExecContext(t.Context(), statement)
		must(t, err)
	}
	exec(`PRAGMA query_only = 1`)
	if err := q.Accept(t.Context(), delivered(7)); err == nil {
		t.Fatal("accepted by a database that cannot be written")
	}
	exec(`PRAGMA query_only = 0`)
	must(t, q.Accept(t.Context(), delivered(7)))

	exec(`CREATE TRIGGER full_disk BEFORE INSERT ON river_job BEGIN SELECT RAISE(ABORT, 'the disk is full'); END`)
	if _, err := q.admit(t.Context()); err == nil {
		t.Fatal("admitted without a job")
	}
	exec(`DROP TRIGGER full_disk`)
	wantWorked(t, store, delivered(7))
}

// BenchmarkAccept compares Accept with inserting one row as durably.
func BenchmarkAccept(b *testing.B) {
	for _, senders := range []int{1, 8, 64} {
		for _, way := range []string{"row", "accept"} {
			b.Run(fmt.Sprint(senders, "/", way), func(b *testing.B) {
				store := kbtest.Open(b)
				q := open(b, store, idle)
				start(b, q)
				var next atomic.Int64
				var wg sync.WaitGroup
				b.ResetTimer()
				for range senders {
					wg.Go(func() {
						for n := next.Add(1); n <= int64(b.N); n = next.Add(1) {
							var err error
							if id := strconv.FormatInt(n, 10); way == "row" {
								_, err = store.DB().ExecContext(b.Context(), `INSERT INTO deliveries VALUES ($1, 0)`, id)
							} else {
								err = q.Accept(b.Context(), chore{Origin: Origin{Delivery: id}})
							}
							if err != nil {
								b.Error(err)
							}
						}
					})
				}
				wg.Wait()
			})
		}
	}
}

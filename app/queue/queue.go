// Package queue runs the App's work on River, in the store's own database. It
// adds what River leaves to its users: webhooks accepted once and in groups,
// fairness between installations, and locks that hold across replicas.
package queue

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"
	"golang.org/x/time/rate"

	"precedent/kb"
)

// The lanes are River's queues. Each has workers of its own, so that no amount of
// one kind of work delays another.
const (
	Live     = "live"     // what someone is waiting for
	Flood    = "flood"    // live work past its installation's share
	Backfill = "backfill" // history, polling, and learning from small histories
	Learning = "learning" // from large histories, which needs much memory: one at a time
)

var workersPerLane = map[string]int{Live: 16, Flood: 8, Backfill: 4, Learning: 1}

// Timing is the queue's pace.
type Timing struct {
	Timeout time.Duration // of one job; a killed process's jobs are rescued after twice this
	Retry   time.Duration // the first wait after a failure; each later one is twice the last
	Poll    time.Duration // how often each lane looks for work
}

// A Queue holds jobs durably and works them.
type Queue struct {
	db      *sql.DB
	river   *river.Client[*sql.Tx]
	workers *river.Workers
	timing  Timing
	log     *slog.Logger
	inbox   inbox
	shares  shares

	postgres      bool
	stopAdmitting func()
}

// New brings River's tables up to date and returns a queue that accepts jobs. It
// works them, with what was given to [Handle], between Start and Stop.
func New(ctx context.Context, store *kb.Store, timing Timing, log *slog.Logger) (*Queue, error) {
	q := &Queue{db: store.DB(), workers: river.NewWorkers(), timing: timing, log: log, postgres: store.Postgres(), stopAdmitting: func() {}}
	q.inbox.arrived = make(chan struct{}, 1)
	q.shares.queued, q.shares.running = map[share]*rate.Limiter{}, map[int64]int{}
	if err := migrate(ctx, store, log); err != nil {
		return nil, fmt.Errorf("migrating the job queue: %w", err)
	}
	lanes := map[string]river.QueueConfig{}
	for lane, workers := range workersPerLane {
		lanes[lane] = river.QueueConfig{MaxWorkers: workers}
	}
	var err error
	q.river, err = river.NewClient(driver(store), &river.Config{
		Queues:                      lanes,
		Workers:                     q.workers,
		SkipUnknownJobCheck:         true, // a newer release's job must not hold up the inbox
		Logger:                      riverLog(log),
		JobTimeout:                  timing.Timeout,
		RescueStuckJobsAfter:        2 * timing.Timeout,
		RetryPolicy:                 backoff(timing.Retry),
		FetchPollInterval:           timing.Poll,
		FetchCooldown:               min(timing.Poll, fetchCooldown),
		SoftStopTimeout:             softStop,
		CompletedJobRetentionPeriod: keepCompleted,
		CancelledJobRetentionPeriod: keepFailed,
		DiscardedJobRetentionPeriod: keepFailed,
	})
	if err != nil {
		return nil, fmt.Errorf("creating the job queue: %w", err)
	}
	return q, nil
}

const (
	fetchCooldown = 25 * time.Millisecond
	softStop      = 5 * time.Second // for running jobs to finish before they are cancelled
	keepCompleted = time.Hour
	keepFailed    = 7 * 24 * time.Hour
)

func driver(store *kb.Store) riverdriver.Driver[*sql.Tx] {
	if store.Postgres() {
		return riverdatabasesql.New(store.DB())
	}
	return riversqlite.New(store.DB())
}

func migrate(ctx context.Context, store *kb.Store, log *slog.Logger) error {
	if store.Postgres() {
		// River's migrator takes no lock, and replicas start together.
		tx, err := store.DB().BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer tx.Rollback() // which releases the lock
		if _, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock(hashtext('river ' || current_schema()))`); err != nil {
			return err
		}
	}
	migrator, err := rivermigrate.New(driver(store), &rivermigrate.Config{Logger: riverLog(log)})
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

// Start begins to work jobs. Only Stop ends that, whatever becomes of ctx.
func (q *Queue) Start(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	if err := q.river.Start(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	var admitting sync.WaitGroup
	admitting.Go(func() { q.admitAll(ctx) })
	q.stopAdmitting = func() { cancel(); admitting.Wait() }
	return nil
}

// Stop gives running jobs a moment to finish, then cancels them. They run again
// at the next start.
func (q *Queue) Stop(ctx context.Context) error {
	q.stopAdmitting()
	return q.river.Stop(ctx)
}

// Add queues jobs.
func (q *Queue) Add(ctx context.Context, jobs ...Job) error {
	if len(jobs) == 0 {
		return nil
	}
	if _, err := q.river.InsertMany(ctx, q.place(jobs)); err != nil {
		return fmt.Errorf("queueing jobs: %w", err)
	}
	return nil
}

// Every queues a job at each interval, on one replica alone.
func (q *Queue) Every(interval time.Duration, job Job) {
	q.river.PeriodicJobs().Add(river.NewPeriodicJob(river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) { return job, nil }, nil))
}

// backoff is a retry policy that begins with its own duration and doubles.
type backoff time.Duration

// maxDoublings stops a wait that begins at half a second at about 17 minutes.
const maxDoublings = 11

func (b backoff) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(time.Duration(b) << min(len(job.Errors), maxDoublings))
}

func riverLog(log *slog.Logger) *slog.Logger { return slog.New(warningsOnly{log.Handler()}) }

// warningsOnly keeps River's account of its routine out of the log.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}

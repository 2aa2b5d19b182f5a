package queue

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivertype"
)

// A Job is a struct that embeds [Origin] and names its kind. It runs in the
// [Live] lane unless its InsertOpts method says otherwise.
type Job interface {
	river.JobArgs
	origin() Origin
}

// Origin says on whose account a job runs. The ids are GitHub's.
type Origin struct {
	Delivery     string `json:"delivery,omitempty"`
	Installation int64  `json:"installation,omitempty"`
	Repo         int64  `json:"repo,omitempty" river:"unique"`
}

func (o Origin) origin() Origin { return o }

// Single returns the options of a job that is not queued again while one for the
// same repository waits or runs. Only work that recurs anyway may use them: a
// request that comes while the job runs is dropped.
func Single(lane string) river.InsertOpts {
	return river.InsertOpts{Queue: lane, UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: unfinished}}
}

var unfinished = []rivertype.JobState{
	rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable,
	rivertype.JobStateRunning, rivertype.JobStateScheduled,
}

// Later is the error with which a job asks to run again after a while, without
// that counting as a failure.
func Later(wait time.Duration) error { return river.JobSnooze(max(wait, 0)) }

// ErrMore is the error with which a long job says that it has advanced, and goes to
// the back of its lane. Its earlier failures then no longer count against it.
var ErrMore = errors.New("there is more to do")

// GiveUp marks a failure that trying again will not mend until someone acts.
func GiveUp(err error) error { return river.JobCancel(err) }

// Handle has the queue work jobs of one kind with a function, whose logger names
// the job and its delivery. A zero timeout is the queue's own.
func Handle[J Job](q *Queue, timeout time.Duration, work func(context.Context, J, *slog.Logger) error) {
	river.AddWorker(q.workers, &worker[J]{queue: q, timeout: timeout, work: work})
}

type worker[J Job] struct {
	river.WorkerDefaults[J]
	queue   *Queue
	timeout time.Duration
	work    func(context.Context, J, *slog.Logger) error
}

func (w *worker[J]) Timeout(*river.Job[J]) time.Duration { return w.timeout }

func (w *worker[J]) Work(ctx context.Context, job *river.Job[J]) error {
	origin := job.Args.origin()
	switch job.Queue {
	case Flood:
		w.queue.giveWay(ctx)
	case Live:
		if !w.queue.shares.enter(origin.Installation) {
			return Later(w.queue.timing.Poll)
		}
		defer w.queue.shares.leave(origin.Installation)
	}
	log := w.queue.log.With("job", fmt.Sprint(job.Kind, "/", job.ID))
	if origin.Delivery != "" {
		log = log.With("delivery", origin.Delivery)
	}
	err := w.work(ctx, job.Args, log)
	if errors.Is(err, ErrMore) {
		err = w.renew(ctx, job)
	}
	if _, later := errors.AsType[*river.JobSnoozeError](err); err != nil && !later {
		log.Warn("job failed", "attempt", job.Attempt, "error", err)
	}
	return err
}

// renew queues a job again, with a clean record.
func (w *worker[J]) renew(ctx context.Context, job *river.Job[J]) error {
	if len(job.Errors) == 0 {
		return Later(0)
	}
	tx, err := w.queue.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	// It ends first, since a [Single] job cannot be queued while it runs.
	if _, err := river.JobCompleteTx[riverdriver.Driver[*sql.Tx]](ctx, tx, job); err != nil {
		return err
	}
	if _, err := w.queue.river.InsertTx(ctx, tx, job.Args, nil); err != nil {
		return err
	}
	return tx.Commit()
}

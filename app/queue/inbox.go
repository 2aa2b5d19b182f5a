package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxGroup = 500
	// commitTimeout ends a commit before GitHub gives up on the reply.
	commitTimeout = 8 * time.Second
	// keepDeliveries outlasts the week in which GitHub can send one again.
	keepDeliveries = 8 * 24 * time.Hour
)

// The inbox is a table in which a delivery is one row, so that it costs one small
// commit; admit.go turns the rows into jobs. Deliveries that arrive during one
// commit share the next, and so one wait for the disk. None waits for company.
type inbox struct {
	arrived chan struct{} // holds a token after a commit

	mu         sync.Mutex
	open       *group // that new deliveries join
	committing sync.Mutex
	busyAt     atomic.Int64 // when a commit last began or ended, in Unix nanoseconds
}

type group struct {
	jobs []Job
	done chan struct{}
	err  error
}

// Accept stores a delivery's job, which runs as live work unless that delivery was
// accepted before. Once it has returned nil, the job survives a crash.
func (q *Queue) Accept(ctx context.Context, job Job) error {
	g, first := q.inbox.join(job)
	if first {
		// The others depend on this commit, even if this caller hangs up.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), commitTimeout)
		defer cancel()
		q.inbox.committing.Lock()
		q.inbox.seal(g)
		q.inbox.busyAt.Store(time.Now().UnixNano())
		g.err = q.commit(ctx, g.jobs)
		q.inbox.busyAt.Store(time.Now().UnixNano())
		q.inbox.committing.Unlock()
		close(g.done)
	}
	<-g.done
	if g.err != nil {
		return fmt.Errorf("storing the delivery: %w", g.err)
	}
	return nil
}

func (in *inbox) join(job Job) (g *group, first bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if first = in.open == nil || len(in.open.jobs) >= maxGroup; first {
		in.open = &group{done: make(chan struct{})}
	}
	in.open.jobs = append(in.open.jobs, job)
	return in.open, first
}

func (in *inbox) seal(g *group) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.open == g {
		in.open = nil
	}
}

// lull is how long a gap between deliveries shows that a burst has ended.
const lull = 50 * time.Millisecond

// giveWay waits for a lull, up to a tenth of a job's time. Jobs write often, on SQLite
// through the one connection that deliveries need, and only those have a deadline.
func (q *Queue) giveWay(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, q.timing.Timeout/10)
	defer cancel()
	for ctx.Err() == nil && time.Since(time.Unix(0, q.inbox.busyAt.Load())) < lull {
		time.Sleep(lull)
	}
}

func (q *Queue) commit(ctx context.Context, jobs []Job) error {
	args, values := []any{time.Now().UnixMicro()}, make([]string, len(jobs))
	for i, job := range jobs {
		encoded, err := json.Marshal(job)
		if err != nil {
			return err
		}
		n := len(args)
		args = append(args, job.origin().Delivery, job.origin().Installation, job.Kind(), string(encoded))
		values[i] = fmt.Sprintf("($1, $%d, $%d, $%d, $%d)", n+1, n+2, n+3, n+4)
	}
	_, err := q.db.ExecContext(ctx, `INSERT INTO inbox (received_at, delivery, installation, kind, args) VALUES `+ //nolint:gosec // placeholders only
		strings.Join(values, ","), args...)
	select {
	case q.inbox.arrived <- struct{}{}:
	default:
	}
	return err
}

// Accepted reports whether a delivery has been accepted.
func (q *Queue) Accepted(ctx context.Context, delivery string) (bool, error) {
	var found bool
	err := q.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM deliveries WHERE id = $1)
		OR EXISTS (SELECT 1 FROM inbox WHERE delivery = $1)`, delivery).Scan(&found)
	return found, err
}

// Prune forgets old deliveries and the locks of dead processes. River prunes
// finished jobs itself.
func (q *Queue) Prune(ctx context.Context, now time.Time) error {
	_, deliveries := q.db.ExecContext(ctx, `DELETE FROM deliveries WHERE received_at < $1`, now.Add(-keepDeliveries).UnixMicro())
	_, locks := q.db.ExecContext(ctx, `DELETE FROM locks WHERE expires_at < $1`, now.UnixMicro())
	return errors.Join(deliveries, locks)
}

package queue

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// admitAll turns the inbox's rows into jobs until ctx ends: this replica's at once,
// and at each poll those that another, or an earlier process, has left.
func (q *Queue) admitAll(ctx context.Context) {
	for failures := 0; ctx.Err() == nil; {
		n, err := q.admit(ctx)
		switch {
		case err != nil && ctx.Err() == nil:
			q.log.Warn("deliveries wait in the inbox", "error", err)
			pause(ctx, min(q.timing.Retry<<min(failures, maxDoublings), commitTimeout), nil)
			failures++
		case n < maxGroup:
			failures = 0
			if n > 0 {
				q.giveWay(ctx) // so the rest of a burst is admitted in a few large batches
			}
			pause(ctx, q.timing.Poll, q.inbox.arrived)
		}
	}
}

// pause waits for so long, or until it is woken.
func pause(ctx context.Context, d time.Duration, wake <-chan struct{}) {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(d):
	}
}

// admit takes the oldest rows out of the inbox, and in the same transaction queues
// the jobs of those whose delivery is new. It returns how many it took.
func (q *Queue) admit(ctx context.Context) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, q.timing.Timeout)
	defer cancel()
	// Even an empty transaction would wait for SQLite's lock.
	if since, err := q.waitingSince(ctx); since.IsZero() || err != nil {
		return 0, err
	}
	tx, err := q.db.BeginTx(ctx, nil)
	if err != nil {
		return 0, err
	}
	defer tx.Rollback()
	taken, err := q.take(ctx, tx)
	if len(taken) == 0 || err != nil {
		return 0, err
	}
	fresh, err := record(ctx, tx, taken)
	if err == nil && len(fresh) > 0 {
		_, err = q.river.InsertManyFastTx(ctx, tx, q.place(fresh))
	}
	if err != nil {
		return 0, err
	}
	return len(taken), tx.Commit()
}

// waitingSince returns when the inbox's oldest row came, or zero if it is empty.
func (q *Queue) waitingSince(ctx context.Context) (time.Time, error) {
	var micros int64
	switch err := q.db.QueryRowContext(ctx, `SELECT received_at FROM inbox ORDER BY id LIMIT 1`).Scan(&micros); {
	case errors.Is(err, sql.ErrNoRows):
		return time.Time{}, nil
	case err != nil:
		return time.Time{}, fmt.Errorf("reading the inbox: %w", err)
	}
	return time.UnixMicro(micros), nil
}

// An arrival is a row of the inbox.
type arrival struct {
	storedJob
	id   int64
	from Origin
}

func (a arrival) origin() Origin { return a.from }

// take deletes the inbox's oldest rows, and returns them in order.
func (q *Queue) take(ctx context.Context, tx *sql.Tx) (taken []arrival, _ error) {
	oldest := `SELECT id FROM inbox ORDER BY id LIMIT $1`
	if q.postgres {
		oldest += ` FOR UPDATE SKIP LOCKED` // or a stalled replica would stall the others
	}
	rows, err := tx.QueryContext(ctx, `DELETE FROM inbox WHERE id IN (`+oldest+`) RETURNING id, delivery, installation, kind, args`, maxGroup) //nolint:gosec // constants only
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var a arrival
		if err := rows.Scan(&a.id, &a.from.Delivery, &a.from.Installation, &a.kind, (*[]byte)(&a.RawMessage)); err != nil {
			return nil, err
		}
		taken = append(taken, a)
	}
	slices.SortFunc(taken, func(a, b arrival) int { return cmp.Compare(a.id, b.id) })
	return taken, rows.Err()
}

// record notes the deliveries, and returns the jobs of those that are new.
func record(ctx context.Context, tx *sql.Tx, taken []arrival) (fresh []Job, _ error) {
	ids := make([]string, len(taken))
	for i, a := range taken {
		ids[i] = a.from.Delivery
	}
	slices.Sort(ids) // or two replicas with the same deliveries could deadlock
	args, values := []any{time.Now().UnixMicro()}, make([]string, len(ids))
	for i, id := range ids {
		args = append(args, id)
		values[i] = fmt.Sprintf("($%d, $1)", len(args))
	}
	rows, err := tx.QueryContext(ctx, `INSERT INTO deliveries (id, received_at) VALUES `+ //nolint:gosec // placeholders only
		strings.Join(values, ",")+` ON CONFLICT DO NOTHING RETURNING id`, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	isNew := map[string]bool{}
	for rows.Next() {
		var id string
		if err := rows.Scan(&id); err != nil {
			return nil, err
		}
		isNew[id] = true
	}
	for _, a := range taken {
		if isNew[a.from.Delivery] {
			fresh, isNew[a.from.Delivery] = append(fresh, a), false
		}
	}
	return fresh, rows.Err()
}

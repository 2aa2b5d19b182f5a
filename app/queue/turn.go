package queue

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// Turn waits until the gap has passed since the last turn of that name, on any
// replica. Turns are given in the order asked for. It returns [Later], and takes
// none, when the wait would use up half the time that ctx has left.
func (q *Queue) Turn(ctx context.Context, name string, gap time.Duration) error {
	now, patience := time.Now(), q.timing.Timeout/2
	if deadline, ok := ctx.Deadline(); ok {
		patience = deadline.Sub(now) / 2
	}
	// The row expires when the last turn that has been given out ends.
	var ends int64
	err := q.db.QueryRowContext(ctx, `
		INSERT INTO locks (name, holder, expires_at) VALUES ($1, '', $2)
		ON CONFLICT (name) DO UPDATE SET expires_at = CASE WHEN locks.expires_at + $3 > $2 THEN locks.expires_at + $3 ELSE $2 END
		WHERE locks.expires_at < $4 RETURNING expires_at`,
		name, now.Add(gap).UnixMicro(), gap.Microseconds(), now.Add(patience).UnixMicro()).Scan(&ends)
	if errors.Is(err, sql.ErrNoRows) {
		return Later(max(patience, gap))
	}
	if err != nil {
		return fmt.Errorf("taking a turn at %s: %w", name, err)
	}
	select {
	case <-time.After(time.Until(time.UnixMicro(ends).Add(-gap))):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

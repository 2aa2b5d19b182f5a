package queue

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"
)

// Exclusively calls work while no other job, on any replica, holds the same name.
// If one does, it returns [Later] instead.
//
// The lock is a lease, so that a killed process frees it. The context that work
// gets ends well before the lease does, which keeps a stalled holder from writing
// after the next has begun.
func (q *Queue) Exclusively(ctx context.Context, name string, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, q.timing.Timeout)
	defer cancel()
	holder, now := rand.Text(), time.Now()
	result, err := q.db.ExecContext(ctx, `
		INSERT INTO locks (name, holder, expires_at) VALUES ($1, $2, $3)
		ON CONFLICT (name) DO UPDATE SET holder = $2, expires_at = $3 WHERE locks.expires_at < $4`,
		name, holder, now.Add(q.timing.Timeout*3/2).UnixMicro(), now.UnixMicro())
	if err != nil {
		return fmt.Errorf("locking %s: %w", name, err)
	}
	if taken, err := result.RowsAffected(); err != nil || taken == 0 {
		return Later(q.timing.Poll)
	}
	defer q.unlock(context.WithoutCancel(ctx), name, holder)
	return work(ctx)
}

func (q *Queue) unlock(ctx context.Context, name, holder string) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	if _, err := q.db.ExecContext(ctx, `DELETE FROM locks WHERE name = $1 AND holder = $2`, name, holder); err != nil {
		q.log.Warn("a lock is held until it expires", "lock", name, "error", err)
	}
}

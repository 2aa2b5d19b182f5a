package queue

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"log/slog"

	"github.com/riverqueue/river"

	"precedent/kb"
)

// Move copies a SQLite store into an empty PostgreSQL one, with the jobs that
// wait in it, and returns their number. Their deliveries have been acknowledged,
// so GitHub would not send them again.
func Move(ctx context.Context, from, to *kb.Store, log *slog.Logger) (jobs int, err error) {
	if err := migrate(ctx, from, log); err != nil {
		return 0, err
	}
	if err := migrate(ctx, to, log); err != nil {
		return 0, err
	}
	target, err := river.NewClient(driver(to), &river.Config{Logger: riverLog(log)})
	if err != nil {
		return 0, err
	}
	err = from.CopyTo(ctx, to, func(tx *sql.Tx) error {
		// The inbox has been copied with the store's tables.
		if err := tx.QueryRowContext(ctx, `SELECT count(*) FROM inbox`).Scan(&jobs); err != nil {
			return err
		}
		waiting, err := waitingJobs(ctx, from.DB())
		if jobs += len(waiting); len(waiting) == 0 || err != nil {
			return err
		}
		_, err = target.InsertManyTx(ctx, tx, waiting)
		return err
	})
	return jobs, err
}

// waitingJobs leaves out the [Single] ones, which recur anyway.
func waitingJobs(ctx context.Context, sqlite *sql.DB) (jobs []river.InsertManyParams, err error) {
	rows, err := sqlite.QueryContext(ctx,
		`SELECT kind, json(args), queue FROM river_job WHERE finalized_at IS NULL AND unique_key IS NULL ORDER BY id`)
	if err != nil {
		return nil, fmt.Errorf("listing jobs: %w", err)
	}
	defer rows.Close()
	for rows.Next() {
		var job storedJob
		var opts river.InsertOpts
		if err := rows.Scan(&job.kind, (*[]byte)(&job.RawMessage), &opts.Queue); err != nil {
			return nil, fmt.Errorf("listing jobs: %w", err)
		}
		jobs = append(jobs, river.InsertManyParams{Args: job, InsertOpts: &opts})
	}
	return jobs, rows.Err()
}

// A storedJob is a job of any kind, which encodes as it was read.
type storedJob struct {
	json.RawMessage
	kind string
}

func (j storedJob) Kind() string { return j.kind }

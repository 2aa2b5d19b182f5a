package kb

import (
	"context"
	"errors"
	"time"
)

// ErrStale is returned, wrapped, for a decision that has changed since it was read.
var ErrStale = errors.New("the decision has changed meanwhile")

// PutDecision stores a new decision, or a change to one that was read, and brings
// its ID and Revision up to date.
func (s *Store) PutDecision(ctx context.Context, d *Decision) error {
	return s.putDecision(ctx, d, func(*txn) error { return nil })
}

// Caps bound how many comments may be due in a repository.
type Caps struct {
	Repo   int // in an hour
	Author int // on one person's reports, in a day
}

// What [Store.PutCapped] returns, wrapped, for a decision past a cap.
var (
	ErrRepoCap   = errors.New("the repository has had its comments for this hour")
	ErrAuthorCap = errors.New("the author has had their comments for this day")
)

// PutCapped is like [Store.PutDecision] for a decision whose comment has just
// become due, but stores nothing if that comment would be one too many.
func (s *Store) PutCapped(ctx context.Context, d *Decision, caps Caps) error {
	return s.putDecision(ctx, d, func(tx *txn) error {
		// The row is a lock, which has a wave's decisions counted one at a time.
		if err := tx.exec(ctx, `UPDATE watches SET ready = ready WHERE repo_id = $1`, d.RepoID); err != nil {
			return err
		}
		const recent = `SELECT count(*) FROM decisions d WHERE d.repo_id = $1 AND due_at > $2`
		n, err := one(ctx, tx, scanValue[int], recent, d.RepoID, instant(d.DueAt.Add(-time.Hour)))
		if err != nil {
			return err
		}
		if n >= caps.Repo {
			return ErrRepoCap
		}
		n, err = one(ctx, tx, scanValue[int],
			recent+` AND (SELECT author FROM threads WHERE id = d.thread_id) = (SELECT author FROM threads WHERE id = $3)`,
			d.RepoID, instant(d.DueAt.Add(-24*time.Hour)), d.ThreadID)
		if err == nil && n >= caps.Author {
			return ErrAuthorCap
		}
		return err
	})
}

func (s *Store) putDecision(ctx context.Context, d *Decision, allowed func(*txn) error) error {
	apply(masked, &d.Comment, &d.Reason, &d.Note)
	var id int64
	err := s.write(ctx, func(tx *txn) (err error) {
		if err := allowed(tx); err != nil {
			return err
		}
		if id, err = upsertDecision(ctx, tx, d); err != nil {
			return err
		}
		return cite(ctx, tx, id, d)
	})
	if err == nil {
		d.ID, d.Revision = id, d.Revision+1
	}
	return wrap(err, "storing the decision on thread %d", d.ThreadID)
}

const decisionValues = `$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23`

func upsertDecision(ctx context.Context, tx *txn, d *Decision) (int64, error) {
	id, err := one(ctx, tx, scanValue[int64], `
		INSERT INTO decisions (`+decisionColumns+`, verdict, revision, thread_id, repo_id, created_at)
		VALUES (`+decisionValues+`, $24, $25, $26)
		ON CONFLICT (thread_id) DO UPDATE SET (`+decisionColumns+`, verdict, revision) = (`+decisionValues+`)
		WHERE decisions.revision + 1 = $23 RETURNING id`,
		append(d.columns(), string(d.Outcome.Verdict()), d.Revision+1, d.ThreadID, d.RepoID, instant(d.CreatedAt))...)
	if errors.Is(err, ErrNotFound) {
		return 0, ErrStale
	}
	return id, err
}

func cite(ctx context.Context, tx *txn, id int64, d *Decision) error {
	if err := tx.exec(ctx, `DELETE FROM citations WHERE decision_id = $1`, id); err != nil {
		return err
	}
	for _, c := range d.Citations {
		err := tx.exec(ctx, `INSERT INTO citations (decision_id, source, number, entry) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
			id, c.Source, c.Number, c.Entry)
		if err != nil {
			return err
		}
	}
	if !d.Outcome.Wrong {
		return nil
	}
	return tx.exec(ctx, `INSERT INTO wrong_citations SELECT * FROM citations WHERE decision_id = $1 ON CONFLICT DO NOTHING`, id)
}

// retract takes the quoted text out of decisions. One that was yet to be carried
// out loses its evidence too, and so is made again.
const retract = `UPDATE decisions SET revision = revision + 1, comment = '', cases = '',
		reason = 'it cited text that has since been removed or made private',
		evidence = CASE WHEN status IN ('pending', 'due', 'failed') THEN '' ELSE evidence END,
		status = CASE WHEN status IN ('pending', 'due', 'failed') THEN 'held' ELSE status END
	WHERE comment <> ''`

// Retract takes a thread's text out of the decisions that quote it.
func (s *Store) Retract(ctx context.Context, gitHubRepo int64, number int) error {
	err := s.exec(ctx, retract+` AND id IN (SELECT decision_id FROM citations WHERE source = $1 AND number = $2)`, gitHubRepo, number)
	return wrap(err, "retracting quotations of thread %d", number)
}

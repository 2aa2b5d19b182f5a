package kb

import (
	"context"
	"database/sql"
	"errors"
)

// A Change is the latest news of one thread.
type Change struct {
	Seq    Seq
	ID     ThreadID
	RepoID RepoID
	Thread *Thread // as it now is, with its comments; nil once deleted
}

// Seq returns the number of the latest change.
func (s *Store) Seq(ctx context.Context) (Seq, error) {
	seq, err := one(ctx, s, scanValue[Seq], `SELECT COALESCE(MAX(seq), 0) FROM changes`)
	return seq, wrap(err, "reading the change counter")
}

// Changes returns up to limit changes after the given one, in order. A follower
// that asks again from the last Seq that it saw misses nothing. Only a thread's
// latest change is kept, so the numbers have gaps.
func (s *Store) Changes(ctx context.Context, after Seq, limit int) ([]Change, error) {
	changes, err := all(ctx, s, scanChange,
		`SELECT seq, thread_id, repo_id FROM changes WHERE seq > $1 ORDER BY seq LIMIT $2`, after, limit)
	if err != nil {
		return nil, wrap(err, "reading changes")
	}
	// A thread that changes meanwhile is read as it then is, and comes again
	// under its new number.
	for i := range changes {
		c := &changes[i]
		if c.Thread, err = s.Thread(ctx, c.ID); err != nil && !errors.Is(err, ErrNotFound) {
			return nil, err
		}
	}
	return changes, nil
}

func scanChange(rows *sql.Rows) (c Change, err error) {
	err = rows.Scan(&c.Seq, &c.ID, &c.RepoID)
	return c, err
}

// An edit is a transaction that changes what followers know.
type edit struct {
	*txn
	seq    Seq            // the last number taken
	posts  map[RepoID]int // the repositories changed, and the posts that each gained
	erased bool           // some text was deleted
}

// edit runs do with the counter's row locked until the commit. So edits commit
// in the order of their numbers, which a PostgreSQL sequence would not promise,
// and each sees all that came before it.
func (s *Store) edit(ctx context.Context, do func(*edit) error) error {
	e := &edit{posts: map[RepoID]int{}}
	err := s.write(ctx, func(tx *txn) (err error) {
		e.txn = tx
		if e.seq, err = one(ctx, tx, scanValue[Seq], `UPDATE store SET seq = seq RETURNING seq`); err != nil {
			return err
		}
		if err := do(e); err != nil || len(e.posts) == 0 {
			return err
		}
		return e.saveCounters(ctx)
	})
	if err == nil && e.erased {
		return s.scrub(ctx)
	}
	return err
}

func (e *edit) saveCounters(ctx context.Context) error {
	for repo, gained := range e.posts {
		if err := e.exec(ctx, `UPDATE repos SET seq = $1, posts = posts + $2 WHERE id = $3`, e.seq, gained, repo); err != nil {
			return err
		}
	}
	return e.exec(ctx, `UPDATE store SET seq = $1`, e.seq)
}

// next takes a number for a change in the repository.
func (e *edit) next(repo RepoID) Seq {
	e.posts[repo] += 0 // enters it
	e.seq++
	return e.seq
}

// touch records that the threads have changed, or their cases have.
func (e *edit) touch(ctx context.Context, repo RepoID, ids ...ThreadID) error {
	for _, id := range ids {
		err := e.exec(ctx, `INSERT INTO changes (seq, thread_id, repo_id) VALUES ($1, $2, $3)
			ON CONFLICT (thread_id) DO UPDATE SET seq = excluded.seq`, e.next(repo), id, repo)
		if err != nil {
			return err
		}
	}
	return nil
}

// CountChanged returns how many of a repository's threads were added, changed
// or deleted after a value of the counter. The counter itself cannot say,
// because all repositories share it.
func (s *Store) CountChanged(ctx context.Context, repo RepoID, after Seq) (int, error) {
	count, err := one(ctx, s, scanValue[int], `SELECT COUNT(*) FROM changes WHERE seq > $1 AND repo_id = $2`, after, repo)
	return count, wrap(err, "counting the changes to repository %d", repo)
}

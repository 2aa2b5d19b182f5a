package kb

import (
	"context"
	"database/sql"
	"time"
)

// An Action is a row of the action log: a write to GitHub, or a command, under a
// name that makes it happen once in its thread. The row comes before the write.
type Action struct {
	Name    string
	BegunAt time.Time // of the latest attempt
	Done    bool      // until then, that attempt may or may not have taken effect
}

// Actions returns the thread's actions by name.
func (s *Store) Actions(ctx context.Context, id ThreadID) (map[string]Action, error) {
	actions, err := all(ctx, s, func(rows *sql.Rows) (a Action, err error) {
		err = rows.Scan(&a.Name, (*instant)(&a.BegunAt), &a.Done)
		return a, err
	}, `SELECT name, begun_at, done FROM actions WHERE thread_id = $1`, id)
	byName := make(map[string]Action, len(actions))
	for _, a := range actions {
		byName[a.Name] = a
	}
	return byName, wrap(err, "listing the actions on thread %d", id)
}

// PutActions adds or replaces actions. One that is done stays done.
func (s *Store) PutActions(ctx context.Context, id ThreadID, actions ...Action) error {
	err := s.write(ctx, func(tx *txn) error {
		for _, a := range actions {
			err := tx.exec(ctx, `INSERT INTO actions (thread_id, name, begun_at, done) VALUES ($1, $2, $3, $4)
				ON CONFLICT (thread_id, name) DO UPDATE SET begun_at = $3, done = $4 WHERE NOT actions.done`,
				id, storable(a.Name), instant(a.BegunAt), a.Done)
			if err != nil {
				return err
			}
		}
		return nil
	})
	return wrap(err, "logging actions on thread %d", id)
}

// DeleteAction forgets an action that is known to have had no effect.
func (s *Store) DeleteAction(ctx context.Context, id ThreadID, name string) error {
	err := s.exec(ctx, `DELETE FROM actions WHERE thread_id = $1 AND name = $2 AND NOT done`, id, name)
	return wrap(err, "forgetting action %s on thread %d", name, id)
}

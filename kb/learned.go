package kb

import (
	"context"
	"database/sql"
)

// Learned is something that was learned from a repository's history.
type Learned struct {
	Version int // of the code that learned it, and so of Data's format
	Seq     Seq // how far the history went
	Data    []byte
}

// PutLearned stores what was learned, replacing what had that name.
func (s *Store) PutLearned(ctx context.Context, repo RepoID, name string, l Learned) error {
	err := s.exec(ctx, `INSERT INTO learned (repo_id, name, version, seq, data) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (repo_id, name) DO UPDATE SET version = excluded.version, seq = excluded.seq, data = excluded.data`,
		repo, name, l.Version, l.Seq, l.Data)
	return wrap(err, "storing the learned %s", name)
}

// Learned returns what was stored under the name, or [ErrNotFound].
func (s *Store) Learned(ctx context.Context, repo RepoID, name string) (Learned, error) {
	learned, err := one(ctx, s, func(rows *sql.Rows) (l Learned, err error) {
		err = rows.Scan(&l.Version, &l.Seq, &l.Data)
		return l, err
	}, `SELECT version, seq, data FROM learned WHERE repo_id = $1 AND name = $2`, repo, name)
	return learned, wrap(err, "the learned %s", name)
}

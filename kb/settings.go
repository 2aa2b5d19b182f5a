package kb

import (
	"context"
	"database/sql"
	"time"
)

// Settings are what was last read of a repository's configuration.
type Settings struct {
	// Text is the last good file, and Holder the repository that it came from, of
	// which Name, GitHubID and Public are set. Both are zero when there is none.
	Text   string
	Holder Repo
	// Error says what is wrong with the file as it now is.
	Error string

	Sources  []string  // those of the file that are public, as GitHub now names them
	Exempt   []string  // the labels that the repository's stale rules exempt
	ExemptAt time.Time // when those were read
}

// Settings returns the repository's settings, or ErrNotFound until they have been read.
func (s *Store) Settings(ctx context.Context, id RepoID) (Settings, error) {
	settings, err := one(ctx, s, func(rows *sql.Rows) (v Settings, err error) {
		err = rows.Scan(&v.Text, &v.Holder.Name, &v.Holder.GitHubID, &v.Holder.Public, &v.Error,
			(*list)(&v.Sources), (*list)(&v.Exempt), (*instant)(&v.ExemptAt))
		return v, err
	}, `SELECT text, holder, holder_id, holder_public, error, sources, exempt, exempt_at FROM settings WHERE repo_id = $1`, id)
	return settings, wrap(err, "the settings of repository %d", id)
}

// PutSettings replaces the repository's settings.
func (s *Store) PutSettings(ctx context.Context, id RepoID, v Settings) error {
	err := s.exec(ctx, `INSERT INTO settings (repo_id, text, holder, holder_id, holder_public, error, sources, exempt, exempt_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (repo_id) DO UPDATE SET
		text = $2, holder = $3, holder_id = $4, holder_public = $5, error = $6, sources = $7, exempt = $8, exempt_at = $9`,
		id, storable(v.Text), v.Holder.Name, v.Holder.GitHubID, v.Holder.Public, masked(v.Error),
		list(v.Sources), list(v.Exempt), instant(v.ExemptAt))
	return wrap(err, "storing the settings of repository %d", id)
}

// Seclude records that the repository with GitHub's id is not public, and takes
// its text out of every other repository's decisions.
func (s *Store) Seclude(ctx context.Context, gitHubID int64) error {
	err := s.write(ctx, func(tx *txn) error {
		for _, query := range []string{
			`UPDATE repos SET public = FALSE WHERE github_id = $1 AND public`,
			`UPDATE settings SET holder_public = FALSE WHERE holder_id = $1 AND holder_public`,
			retract + ` AND repo_id NOT IN (SELECT id FROM repos WHERE github_id = $1)
				AND id IN (SELECT decision_id FROM citations WHERE source = $1)`,
		} {
			if err := tx.exec(ctx, query, gitHubID); err != nil {
				return err
			}
		}
		return nil
	})
	return wrap(err, "secluding GitHub's repository %d", gitHubID)
}

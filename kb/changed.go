package kb

import (
	"context"
	"database/sql"
)

// CountChanged returns how many of a repository's threads were added, changed
// or deleted after a value of the counter. The counter itself cannot say,
// because all repositories share it.
func (s *Store) CountChanged(ctx context.Context, repo RepoID, after Seq) (int, error) {
	count, err := one(ctx, s, func(rows *sql.Rows) (n int, err error) {
		err = rows.Scan(&n)
		return n, err
	}, `SELECT COUNT(*) FROM changes WHERE seq > $1 AND repo_id = $2`, after, repo)
	return count, wrap(err, "counting the changes to repository %d", repo)
}

package kb

import (
	"context"
	"database/sql"
	"time"
)

// An Installation is the App on one GitHub account.
type Installation struct {
	ID        int64 // GitHub's
	Account   string
	URL       string // its settings page
	Suspended bool
	Missing   []string // the permissions that it has yet to accept, as in "issues: write"
}

const selectInstallations = `SELECT id, account, url, suspended, missing FROM installations`

func scanInstallation(rows *sql.Rows) (i Installation, err error) {
	err = rows.Scan(&i.ID, &i.Account, &i.URL, &i.Suspended, (*list)(&i.Missing))
	return i, err
}

// Installation returns the installation with GitHub's id.
func (s *Store) Installation(ctx context.Context, id int64) (Installation, error) {
	i, err := one(ctx, s, scanInstallation, selectInstallations+` WHERE id = $1`, id)
	return i, wrap(err, "installation %d", id)
}

// Installations returns every installation.
func (s *Store) Installations(ctx context.Context) ([]Installation, error) {
	installations, err := all(ctx, s, scanInstallation, selectInstallations+` ORDER BY id`)
	return installations, wrap(err, "listing installations")
}

// PutInstallation adds or replaces an installation.
func (s *Store) PutInstallation(ctx context.Context, i Installation) error {
	err := s.exec(ctx, `INSERT INTO installations (id, account, url, suspended, missing) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (id) DO UPDATE SET account = $2, url = $3, suspended = $4, missing = $5`,
		i.ID, i.Account, i.URL, i.Suspended, list(i.Missing))
	return wrap(err, "storing installation %d", i.ID)
}

// DeleteInstallation forgets an installation, but not its repositories.
func (s *Store) DeleteInstallation(ctx context.Context, id int64) error {
	return wrap(s.exec(ctx, `DELETE FROM installations WHERE id = $1`, id), "deleting installation %d", id)
}

// A Watch is a repository that the App keeps up to date: one that it is installed
// on, or a source that one of those names.
type Watch struct {
	Repo
	Since    time.Time // what was opened before this is the backlog
	Borrowed bool      // it is stored only because it is a source
	Ready    bool      // its history has been fetched and learned from
}

const selectWatches = `SELECT id, name, github_id, installation, public, since, borrowed, ready
	FROM repos JOIN watches ON repo_id = id`

func scanWatch(rows *sql.Rows) (w Watch, err error) {
	err = rows.Scan(&w.ID, &w.Name, &w.GitHubID, &w.Installation, &w.Public, (*instant)(&w.Since), &w.Borrowed, &w.Ready)
	return w, err
}

// Watch returns the watched repository with GitHub's id.
func (s *Store) Watch(ctx context.Context, gitHubID int64) (Watch, error) {
	w, err := one(ctx, s, scanWatch, selectWatches+` WHERE github_id = $1 AND github_id <> 0`, gitHubID)
	return w, wrap(err, "GitHub's repository %d", gitHubID)
}

// Watches returns every watched repository, by name.
func (s *Store) Watches(ctx context.Context) ([]Watch, error) {
	watches, err := all(ctx, s, scanWatch, selectWatches+` ORDER BY folded_name`)
	return watches, wrap(err, "listing watched repositories")
}

// PutWatch begins to watch a stored repository. If it is watched already, it
// begins anew only when its installation has changed, and stays ready if it was.
func (s *Store) PutWatch(ctx context.Context, w Watch) error {
	err := s.exec(ctx, `INSERT INTO watches (repo_id, begun_for, since, borrowed) VALUES ($1, $2, $3, $4)
		ON CONFLICT (repo_id) DO UPDATE SET begun_for = $2, since = $3, borrowed = $4 WHERE watches.begun_for <> $2`,
		w.ID, w.Installation, instant(w.Since), w.Borrowed)
	return wrap(err, "watching %s", w.Name)
}

// MarkReady records that a watched repository's history can be relied on.
func (s *Store) MarkReady(ctx context.Context, id RepoID) error {
	return wrap(s.exec(ctx, `UPDATE watches SET ready = TRUE WHERE repo_id = $1 AND NOT ready`, id), "marking repository %d ready", id)
}

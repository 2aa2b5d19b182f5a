package kb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
)

const selectRepos = `SELECT id, name, github_id, installation, public FROM repos`

func scanRepo(rows *sql.Rows) (r Repo, err error) {
	err = rows.Scan(&r.ID, &r.Name, &r.GitHubID, &r.Installation, &r.Public)
	return r, err
}

// fold is the spelling by which a name is looked up: GitHub ignores case.
func fold(name string) string { return strings.ToLower(storable(name)) }

// Repo returns the repository with the id.
func (s *Store) Repo(ctx context.Context, id RepoID) (Repo, error) {
	return repoByID(ctx, s, id)
}

func repoByID(ctx context.Context, q querier, id RepoID) (Repo, error) {
	repo, err := one(ctx, q, scanRepo, selectRepos+` WHERE id = $1`, id)
	return repo, wrap(err, "repository %d", id)
}

// RepoByName returns the repository owner/name.
func (s *Store) RepoByName(ctx context.Context, name string) (Repo, error) {
	repo, err := repoByName(ctx, s, name)
	return repo, wrap(err, "repository %s", name)
}

func repoByName(ctx context.Context, q querier, name string) (Repo, error) {
	return one(ctx, q, scanRepo, selectRepos+` WHERE folded_name = $1`, fold(name))
}

// Repos returns every repository, by name.
func (s *Store) Repos(ctx context.Context) ([]Repo, error) {
	repos, err := all(ctx, s, scanRepo, selectRepos+` ORDER BY folded_name`)
	return repos, wrap(err, "listing repositories")
}

// EnsureRepo returns the repository owner/name, adding it, as private, if it is new.
func (s *Store) EnsureRepo(ctx context.Context, name string) (Repo, error) {
	repo, err := repoByName(ctx, s, name)
	if errors.Is(err, ErrNotFound) {
		err = s.edit(ctx, func(e *edit) (err error) {
			repo, err = e.ensureRepo(ctx, name)
			return err
		})
	}
	return repo, wrap(err, "adding repository %s", name)
}

func (e *edit) ensureRepo(ctx context.Context, name string) (Repo, error) {
	repo, err := repoByName(ctx, e, name)
	if !errors.Is(err, ErrNotFound) {
		return repo, err
	}
	if owner, rest, _ := strings.Cut(name, "/"); owner == "" || rest == "" || strings.Contains(rest, "/") {
		return Repo{}, fmt.Errorf("%q is not of the form owner/name", name)
	}
	repo = Repo{Name: storable(name)}
	repo.ID, err = one(ctx, e, scanValue[RepoID],
		`INSERT INTO repos (name, folded_name) VALUES ($1, $2) RETURNING id`, repo.Name, fold(name))
	return repo, err
}

// PutRepo records what GitHub says of a repository, and returns it with its ID.
// It is found by its GitHubID, so that a rename keeps its threads, or else by
// its name, so that an imported repository becomes the installed one.
func (s *Store) PutRepo(ctx context.Context, repo Repo) (Repo, error) {
	err := s.edit(ctx, func(e *edit) error {
		stored, err := e.claimRepo(ctx, repo)
		if err != nil {
			return err
		}
		if repo.ID = stored.ID; repo.GitHubID == 0 {
			repo.GitHubID = stored.GitHubID
		}
		if err := e.rename(ctx, stored, repo.Name); err != nil {
			return err
		}
		return e.exec(ctx, `UPDATE repos SET github_id = $1, installation = $2, public = $3 WHERE id = $4`,
			repo.GitHubID, repo.Installation, repo.Public, repo.ID)
	})
	return repo, wrap(err, "storing repository %s", repo.Name)
}

// claimRepo finds or adds the row of a repository, and frees its name.
func (e *edit) claimRepo(ctx context.Context, repo Repo) (Repo, error) {
	same, err := one(ctx, e, scanRepo, selectRepos+` WHERE github_id = $1 AND github_id <> 0`, repo.GitHubID)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return Repo{}, err
	}
	namesake, err := repoByName(ctx, e, repo.Name)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return Repo{}, err
	}
	adopted := same.ID == 0 && (namesake.GitHubID == 0 || repo.GitHubID == 0)
	if namesake.ID != 0 && namesake.ID != same.ID && !adopted {
		// Another repository once had this name. Its threads, which may be
		// private, must not pass to the new holder.
		if err := e.rename(ctx, namesake, fmt.Sprintf("%s~%d", namesake.Name, namesake.ID)); err != nil {
			return Repo{}, err
		}
	}
	if same.ID != 0 {
		return same, nil
	}
	return e.ensureRepo(ctx, repo.Name)
}

func (e *edit) rename(ctx context.Context, repo Repo, name string) error {
	if name == repo.Name {
		return nil
	}
	if err := e.exec(ctx, `UPDATE repos SET name = $1, folded_name = $2 WHERE id = $3`, name, fold(name), repo.ID); err != nil {
		return err
	}
	for _, query := range []string{
		`UPDATE threads SET url = REPLACE(url, $1, $2) WHERE repo_id = $3`,
		`UPDATE releases SET url = REPLACE(url, $1, $2) WHERE repo_id = $3`,
	} {
		if err := e.exec(ctx, query, "/"+repo.Name+"/", "/"+name+"/", repo.ID); err != nil {
			return err
		}
	}
	if err := e.redirectLinks(ctx, repo.Name, name); err != nil {
		return err
	}
	return e.touchRepo(ctx, repo.ID)
}

func (e *edit) touchRepo(ctx context.Context, id RepoID) error {
	threads, err := all(ctx, e, scanValue[ThreadID], `SELECT id FROM threads WHERE repo_id = $1 ORDER BY id`, id)
	if err != nil {
		return err
	}
	return e.touch(ctx, id, threads...)
}

// DeleteRepo forgets a repository and all that belongs to it, if it is there.
func (s *Store) DeleteRepo(ctx context.Context, id RepoID) error {
	err := s.edit(ctx, func(e *edit) error {
		if err := e.touchRepo(ctx, id); err != nil {
			return err
		}
		e.erased = true
		return e.exec(ctx, `DELETE FROM repos WHERE id = $1`, id)
	})
	return wrap(err, "deleting repository %d", id)
}

// RepoStats tell, at the cost of one row, whether a repository has moved on.
type RepoStats struct {
	Posts int // issues and discussions
	Seq   Seq // the counter at the latest change to its threads or releases
}

// RepoStats returns the repository's size and latest change.
func (s *Store) RepoStats(ctx context.Context, id RepoID) (RepoStats, error) {
	stats, err := one(ctx, s, func(rows *sql.Rows) (r RepoStats, err error) {
		err = rows.Scan(&r.Posts, &r.Seq)
		return r, err
	}, `SELECT posts, seq FROM repos WHERE id = $1`, id)
	return stats, wrap(err, "repository %d", id)
}

package kb

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
)

const selectReleases = `SELECT tag, name, url, prerelease, published_at, body FROM releases WHERE repo_id = $1`

func scanRelease(rows *sql.Rows) (r Release, err error) {
	err = rows.Scan(&r.Tag, &r.Name, &r.URL, &r.Prerelease, (*instant)(&r.PublishedAt), &r.Body)
	return r, err
}

// Releases returns the repository's releases, oldest first.
func (s *Store) Releases(ctx context.Context, repo RepoID) ([]Release, error) {
	releases, err := all(ctx, s, scanRelease, selectReleases+` ORDER BY published_at, tag`, repo)
	return releases, wrap(err, "listing the releases of repository %d", repo)
}

// PutReleases stores the releases, replacing those with the same tags.
func (s *Store) PutReleases(ctx context.Context, repo RepoID, releases ...Release) error {
	releases = slices.Clone(releases)
	for i := range releases {
		releases[i].clean()
	}
	return s.edit(ctx, func(e *edit) error {
		for _, r := range releases {
			if err := e.putRelease(ctx, repo, r); err != nil {
				return wrap(err, "storing release %s", r.Tag)
			}
		}
		return nil
	})
}

func (e *edit) putRelease(ctx context.Context, repo RepoID, r Release) error {
	stored, err := one(ctx, e, scanRelease, selectReleases+` AND tag = $2`, repo, r.Tag)
	if stored == r || (err != nil && !errors.Is(err, ErrNotFound)) {
		return err
	}
	err = e.exec(ctx, `INSERT INTO releases (repo_id, tag, name, url, prerelease, published_at, body)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (repo_id, tag) DO UPDATE SET name = excluded.name, url = excluded.url,
		prerelease = excluded.prerelease, published_at = excluded.published_at, body = excluded.body`,
		repo, r.Tag, r.Name, r.URL, r.Prerelease, instant(r.PublishedAt), r.Body)
	if err != nil {
		return err
	}
	return e.touchReleased(ctx, repo, r.Tag, stored.Body, r.Body)
}

// DeleteRelease forgets a release, if it is there.
func (s *Store) DeleteRelease(ctx context.Context, repo RepoID, tag string) error {
	err := s.edit(ctx, func(e *edit) error {
		notes, err := all(ctx, e, scanValue[string], `DELETE FROM releases WHERE repo_id = $1 AND tag = $2 RETURNING body`, repo, tag)
		if err != nil || len(notes) == 0 {
			return err
		}
		e.erased = true
		return e.touchReleased(ctx, repo, tag, notes...)
	})
	return wrap(err, "deleting release %s", tag)
}

// touchReleased touches the threads whose cases a release may alter: those in
// its milestone or its notes, and the posts that these mention.
func (e *edit) touchReleased(ctx context.Context, id RepoID, tag string, notes ...string) error {
	e.next(id) // for RepoStats, even if no thread is touched
	repo, err := repoByID(ctx, e, id)
	if err != nil {
		return err
	}
	released, err := all(ctx, e, scanValue[ThreadID],
		`SELECT id FROM threads WHERE repo_id = $1 AND milestone <> '' AND milestone IN ($2, $3)`, id, tag, strings.TrimPrefix(tag, "v"))
	if err != nil {
		return err
	}
	for _, ref := range Mentions(strings.Join(notes, "\n"), repo.Name) {
		noted, err := all(ctx, e, scanValue[ThreadID], `SELECT id FROM threads`+whereRef+` AND repo_id = $3`, fold(ref.Repo), ref.Number, id)
		if err != nil {
			return err
		}
		released = append(released, noted...)
	}
	for _, thread := range released {
		if err := e.touchMentioned(ctx, id, thread); err != nil {
			return err
		}
	}
	return e.touch(ctx, id, released...)
}

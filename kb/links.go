package kb

import (
	"cmp"
	"context"
	"slices"
)

// Mentioning returns the other threads whose title, body or comments mention
// ref, oldest first. They may be in any repository, private ones included.
func (s *Store) Mentioning(ctx context.Context, ref Ref) ([]*Thread, error) {
	threads, err := all(ctx, s, scanThread,
		selectThreads+` WHERE id IN (SELECT thread_id FROM links WHERE number = $1 AND folded_name = $2)`,
		ref.Number, fold(ref.Repo))
	// Sorting in SQL would copy every text once more.
	slices.SortFunc(threads, func(a, b *Thread) int {
		return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID))
	})
	return threads, wrap(err, "finding mentions of %s", ref)
}

// link records what t mentions.
func (e *edit) link(ctx context.Context, t *Thread) error {
	refs := append(Mentions(t.Title, t.Ref.Repo), Mentions(t.Body, t.Ref.Repo)...)
	for _, c := range t.Comments {
		refs = append(refs, Mentions(c.Body, t.Ref.Repo)...)
	}
	for _, ref := range refs {
		if ref.Is(t.Ref) {
			continue
		}
		err := e.exec(ctx, `INSERT INTO links (number, folded_name, thread_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			ref.Number, fold(ref.Repo), t.ID)
		if err != nil {
			return err
		}
	}
	return nil
}

// touchMentioned touches the posts of its own repository that a thread mentions, itself
// or by way of two pull requests: a revert may name only a backport, and that only the fix.
func (e *edit) touchMentioned(ctx context.Context, repo RepoID, id ThreadID) error {
	return e.touchAll(ctx, repo, `WITH RECURSIVE reached (id, kind, hops) AS (
			SELECT id, CAST('pull' AS TEXT), 0 FROM threads WHERE id = $2
		UNION
			SELECT t.id, t.kind, hops + 1 FROM reached r CROSS JOIN links l CROSS JOIN threads t
			WHERE r.kind = 'pull' AND hops < 3 AND l.thread_id = r.id AND t.repo_id = $1 AND t.number = l.number
				AND l.folded_name = (SELECT folded_name FROM repos WHERE id = $1)
		) SELECT DISTINCT id FROM reached WHERE kind <> 'pull'`, id)
}

// redirectLinks makes links follow a repository to its new name.
func (e *edit) redirectLinks(ctx context.Context, from, to string) error {
	if fold(from) == fold(to) {
		return nil
	}
	err := e.exec(ctx, `INSERT INTO links (number, folded_name, thread_id)
		SELECT number, CAST($1 AS TEXT), thread_id FROM links WHERE folded_name = $2 ON CONFLICT DO NOTHING`, fold(to), fold(from))
	if err != nil {
		return err
	}
	return e.exec(ctx, `DELETE FROM links WHERE folded_name = $1`, fold(from))
}
